"""Saving, opening and leaving. No text is dropped or written over without a question."""

from pathlib import Path

from foretype.errors import DoesNotFitError, ForetypeError, ReadBackError, SaveConflictError
from foretype.formats.document import Document, open_document
from tui.editor.commands.base import CommandGroup
from tui.screens.working import typed_path
from tui.widgets.dialogs import Ask, Prompt

_UNSAVED_CHOICES = [("s", "Save"), ("d", "Don't save"), ("c", "Keep writing")]
_LEFT_CHOICES = [("b", "Bring it back, at the cursor"), ("d", "Delete it"), ("n", "Not now")]
_CONFLICT_CHOICES = [("a", "Save under another name"), ("o", "Overwrite it")]


class Files(CommandGroup):
    async def save(self) -> bool:
        draft = self.workspace.draft
        if draft.is_scratch:
            with self.page.holding_still():
                draft.save()
            self.say(f"The scratch page is kept. {self.key('save_as')} saves it as a file.")
            return True
        return await (self._write(None) if draft.document.path else self.save_as())

    async def save_as(self) -> bool:
        path = await self._ask_path("Save as", "The file's name (.docx for Word):")
        return path is not None and await self._write(path)

    async def open(self) -> None:
        if await self._offer_left_copies():
            return
        path = await self._ask_path("Open", "The file's name:")
        if path is None:
            return
        current = self.workspace.draft.document.path
        reopening = current is not None and path.exists() and current.resolve() == path.resolve()
        document = open_document(path)  # first, so that a wrong name costs nothing
        if not await self.may_leave():
            document.close()
        elif reopening:
            document.close()
            self.workspace.draft.document.close()
            self._go_to(path, open_document(path))
        else:
            self._go_to(path, document)

    async def new(self) -> None:
        """Go to the scratch page, or empty it."""
        if not self.workspace.draft.is_scratch:
            if await self.may_leave():
                self._go_to(None, None)
        elif self.page.text:
            self.workspace.draft.end_message()
            self.page.select_all()
            self.session.cut()
            self.say(f"The scratch page is empty. {self.key('undo')} brings the text back.")

    async def quit(self) -> None:
        if await self.may_leave():
            self.app.exit()

    async def may_leave(self) -> bool:
        """Make the text safe, or have the writer give it up."""
        with self.page.holding_still():
            self.session.drop_trailing_spaces()
        question = f"{self.workspace.draft.title} has changes that are not saved."
        if self.workspace.draft.is_scratch:
            try:
                self.workspace.draft.keep_now()
                return True
            except ForetypeError as error:
                question = f"The scratch page cannot be kept. {error}"
        elif not self.workspace.draft.is_unsaved:
            return True
        answer = await self.ask(Ask(question, _UNSAVED_CHOICES, "Save your text?"))
        if answer == "s":
            return await (self.save_as() if self.workspace.draft.is_scratch else self.save())
        # What an earlier day left on the scratch page is not dropped with today's changes.
        self.workspace.drop_unsaved = answer == "d" and not self.workspace.draft.is_scratch
        return answer == "d"

    def _go_to(self, path: Path | None, document: Document | None) -> None:
        self.workspace.open(path, document)
        self.view.present_text()

    async def _offer_left_copies(self) -> bool:
        """False if there is none, or the writer wants to open a file."""
        for copy in self.workspace.left_copies():
            opening = " ".join(copy.text.split())[:200]
            question = f"Unsaved text is left from {copy.name}:\n\n{opening}"
            answer = await self.ask(Ask(question, _LEFT_CHOICES, "Bring it back?"))
            if answer == "d":
                copy.remove()
            elif answer == "b":
                self.workspace.bring_back(copy)
            if answer != "n":
                return True
        return False

    async def _ask_path(self, title: str, question: str) -> Path | None:
        current = self.workspace.draft.document.path
        folder = current.parent if current else Path.cwd()
        name = await self.ask(Prompt(f"In {folder}\n{question}", title=title))
        return folder / typed_path(name) if name and name.strip() else None

    async def _write(self, path: Path | None) -> bool:
        overwrite = utf8 = False
        while True:
            try:
                with self.page.holding_still():
                    self.workspace.draft.save(path, overwrite=overwrite, utf8=utf8)
            except SaveConflictError as error:
                choices = _CONFLICT_CHOICES[: 1 if isinstance(error, ReadBackError) else None]
                answer = await self.ask(Ask(str(error), choices, "Not saved yet"))
                if not (overwrite := answer == "o"):
                    return answer == "a" and await self.save_as()
            except DoesNotFitError as error:
                choices = [("u", "Save it as UTF-8")]
                if not (utf8 := bool(await self.ask(Ask(str(error), choices, "Not saved yet")))):
                    return False
            else:
                self.say(f"Saved {self.workspace.draft.title}.")
                return True
