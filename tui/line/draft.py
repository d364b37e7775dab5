"""Keeps the unfinished message on disk, off the typing path."""

import threading
from concurrent.futures import ThreadPoolExecutor

from foretype.documents.recovery import Recovery
from foretype.users import User
from store.errors import ForetypeError

_GATHER_SECONDS = 0.3
_NOT_TO_LEARN = "[written while learning was off]\n"


class KeptDraft:
    def __init__(self, user: User, problems: list[str], key: str = "line mode") -> None:
        self._recovery = Recovery(user, key)
        self._problems = problems
        self._thread = ThreadPoolExecutor(1, "draft")
        self._text = ""
        self._is_due = False
        self._closing = threading.Event()
        self.is_safe = True

    def recover(self) -> tuple[str, bool]:
        """The text left by an earlier session, and whether it may be learnt."""
        try:
            self._text = self._recovery.recover() or ""
        except ForetypeError as error:
            self._problems.append(str(error))
        return self._text.removeprefix(_NOT_TO_LEARN), not self._text.startswith(_NOT_TO_LEARN)

    def keep(self, text: str, may_learn: bool) -> None:
        """The thread does the waiting, since a stalled terminal can hold up the caller's."""
        marked = text if may_learn or not text else _NOT_TO_LEARN + text
        if marked != self._text or not self.is_safe:
            self._text = marked
            if not self._is_due:
                self._is_due = True
                self._thread.submit(self._write)

    def close(self) -> None:
        self._closing.set()
        self._thread.submit(self._recovery.close)
        self._thread.shutdown()

    def _write(self) -> None:
        self._closing.wait(_GATHER_SECONDS)
        self._is_due = False
        try:
            if text := self._text:
                self._recovery.keep(text)
            else:
                self._recovery.discard()
            self.is_safe = True
        except ForetypeError as error:
            if self.is_safe:
                self._problems.append(f"The unfinished message is not being kept. {error}")
            self.is_safe = False
