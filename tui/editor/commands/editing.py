"""The selection, the clipboard, and whole lines and paragraphs."""

import asyncio

from foretype.files import with_plain_line_ends
from foretype.formats.cells import MARK, unmarked
from foretype.session.paragraphs import line_at
from tui.editor.commands.base import CommandGroup
from tui.editor.tables import at_cell_edge, clear_cells
from tui.terminal import clipboard
from tui.widgets.dialogs import Prompt


class Editing(CommandGroup):
    def delete_word(self) -> None:
        if at_cell_edge(self.session, forward=False) or clear_cells(self.session):
            return
        start, end = self.page.selected
        if start == end:
            start = self.page.document.position(self.page.get_cursor_word_left_location())
        self.session.delete(start, end)

    def select(self) -> None:
        self.view.selecting = not self.view.selecting

    def select_all(self) -> None:
        self.page.select_all()

    def go_to_start(self) -> None:
        self.page.move_cursor((0, 0))

    def go_to_end(self) -> None:
        self.page.move_cursor(self.page.document.end)

    async def go_to_line(self) -> None:
        now, count = self.page.cursor_location[0] + 1, self.page.document.line_count
        question = f"This is line {now:,} of {count:,}. Go to line:"
        answer = await self.ask(Prompt(question, title="Go to a line")) or ""
        if (number := answer.strip().replace(",", "")).isdecimal():
            self.page.go_to_line(int(number[:18]))
            self.session.moved()
        elif number:
            self.say("Give the line's number, in digits.")

    def move_line_up(self) -> None:
        self._move_lines(down=False)

    def move_line_down(self) -> None:
        self._move_lines(down=True)

    def reflow(self) -> None:
        with self.page.holding_still():
            if not self.session.reflow():
                self.say("Only paragraphs, lists and quotations in a text file are reflowed.")

    async def cut(self) -> None:
        """With nothing selected, the cursor's line. In a table, its cell stays."""
        if is_line := self.page.selection.is_empty:
            start, end = self.session.selected_lines()
            self.page.select(start, end + (not MARK.search(self.page.read(start, end + 2))))
        selected = self.page.selected_text
        if clear_cells(self.session):
            await self._copy(selected)
        else:
            await self._copy(self.session.cut())
        if is_line and selected:  # in nano this key quits
            self.say(f"Cut the line. {self.key('undo')} brings it back; {self.key('quit')} quits.")

    async def copy(self) -> None:
        await self._copy(self.page.selected_text)

    async def copy_all(self) -> None:
        await self._copy(self.page.text)

    def paste(self, text: str | None = None) -> None:
        if text is None and not self.app.clipboard:
            self.say("Nothing was copied here. Your terminal's own key pastes from other programs.")
        elif text := text or self.app.clipboard:
            text = with_plain_line_ends(unmarked(text))
            self.page.check_room(text)
            clear_cells(self.session, for_typing=True)
            self.session.paste(text)

    def _move_lines(self, *, down: bool) -> None:
        start, end = self.session.selected_lines()
        if not down and start:
            start = line_at(self.page, start - 1).start
        if MARK.search(self.page.read(start, end + 2 * down)):
            self.say("A line cannot be moved past the edge of a table's cell.")
        else:
            self.session.move_lines(down=down)

    async def _copy(self, text: str) -> None:
        if not (text := unmarked(text)):
            self.say(f"Nothing is selected. {self.key('quit')} quits.")
            return
        self.app.copy_to_clipboard(text)
        if await asyncio.to_thread(clipboard.copy, text):
            self.say("Copied.")
        else:
            self.say("Copied here and to the terminal, which may ignore it: no clipboard answered.")
