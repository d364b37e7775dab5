"""The text being written: its file, its recovery copy and what it teaches."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from foretype.documents import ChangedOnDiskError, Document
from foretype.documents.recovery import Recovery
from foretype.learning.editing import DocumentLearning
from foretype.learning.memory import Memory
from foretype.users import User
from store.errors import ForetypeError


class OpenText:
    """With no `document` it is the scratch page, which lives in its recovery copy.

    A private session has a blank page in its place, which is kept only until it is closed.
    `source` is the file that a document without one was copied from.
    """

    def __init__(
        self, user: User, memory: Memory, document: Document | None, source: Path | None = None
    ) -> None:
        self.is_scratch = document is None and not memory.private
        self.document = document or Document()
        self.problems: list[str] = []
        self.is_safe = True
        """False while the recovery copy cannot be written."""
        self._user = user
        self._source = source
        self._keeper = ThreadPoolExecutor(1, "recovery")
        self._recovery = self._open_recovery()
        self._base = _fingerprint(self.document.text)
        self.recovered = self._recover()
        """Unsaved text from an editor that did not close properly."""
        if self.is_scratch:
            self.document.text, self.recovered = self.recovered or "", None
        self.learning = DocumentLearning(memory, self.document.path or source, self.document.text)
        if self.recovered is not None:
            self.learning.recovered(self.recovered)

    @property
    def title(self) -> str:
        if self.document.path:
            return self.document.path.name
        if self._source:
            return f"Copy of {self._source.name}"
        return "Scratch page" if self.is_scratch else "Blank page"

    def keep(self, text: str) -> None:
        """Bring the recovery copy up to date, in the background."""
        self._keeper.submit(self._noting_problems, lambda: self._keep(text))

    def keep_now(self, text: str) -> None:
        self._keeper.submit(self._keep, text).result()

    def save(self, text: str, path: Path | None, *, overwrite: bool, utf8: bool) -> None:
        """Save under a new `path`, or else in place. Raises the errors of `Document.save`."""
        old = self.document
        if not overwrite and self._base != _fingerprint(old.text) and path in (None, old.path):
            raise ChangedOnDiskError(f"{self.title} was changed after this text was written.")
        with suppress(ForetypeError):  # or a kill just after the save would bring back older text
            self.keep_now(text)
        self.learning.saving(text)
        if path:
            self.document = old.save_as(path, text, overwrite=overwrite, utf8=utf8)
        else:
            old.save(text, overwrite=overwrite, utf8=utf8)
        self._discard()
        self._base = _fingerprint(text)
        if self.document is old or not self.document.path:
            self.learning.saved(text)
        else:
            self.is_scratch, self._source = False, None
            self._recovery = self._open_recovery()
            self.learning.saved_as(self.document.path, text)

    def close(self, text: str, *, drop: bool) -> None:
        """Unsaved text is left for the next start, unless the writer chose to `drop` it."""
        if drop:
            self._discard()
        else:
            self.keep(text)
        self._keeper.shutdown()
        self._recovery.close()
        if self.is_scratch and not drop:
            self.learning.saved(text)
        if drop or self.is_scratch or text == self.document.text:
            self.learning.close()  # left open, it lets the recovered text be learnt
        self.document.close()

    def _open_recovery(self) -> Recovery:
        path = self.document.path or self._source
        return Recovery(self._user, path.resolve() if path else self.title.lower())

    def _recover(self) -> str | None:
        try:
            kept = self._recovery.recover()
        except ForetypeError as error:
            self.problems.append(str(error))
            return None
        if kept is None or self.is_scratch:
            return kept and self._with_other_pages(kept)
        base, _, text = kept.partition("\n")
        if text == self.document.text:
            self._discard()
            return None
        self._base = base
        return text

    def _with_other_pages(self, text: str) -> str:
        """Two editors at once each have a scratch page. The next one joins them."""
        with suppress(ForetypeError):
            while (page := (other := self._open_recovery()).recover()) is not None:
                self._recovery.keep(joined := f"{page}\n\n{text}")
                text = joined
                other.discard()
        return text

    def _keep(self, text: str) -> None:
        if text == ("" if self.is_scratch else self.document.text):
            self._recovery.discard()
        else:
            # The first line names the version that was edited, in case the file moves on.
            self._recovery.keep(text if self.is_scratch else f"{self._base}\n{text}")

    def _discard(self) -> None:
        self._keeper.submit(self._noting_problems, self._recovery.discard).result()

    def _noting_problems(self, job: Callable[[], None]) -> None:
        try:
            job()
            self.is_safe = True
        except ForetypeError as error:
            if self.is_safe:
                self.problems.append(f"Unsaved text is not safe: save it elsewhere. {error}")
            self.is_safe = False


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
