"""Keeps the unfinished message on disk, off the typing path."""

from concurrent.futures import ThreadPoolExecutor

from foretype.documents.recovery import Recovery
from foretype.users import User
from store.errors import ForetypeError

_NOT_TO_LEARN = "[written while learning was off]\n"


class KeptDraft:
    def __init__(self, user: User, problems: list[str]) -> None:
        self._recovery = Recovery(user, "line mode")
        self._problems = problems
        self._thread = ThreadPoolExecutor(1, "draft")
        self._kept = ""
        self._failing = False

    def recover(self) -> tuple[str, bool]:
        """The text left by an earlier session, and whether it may be learnt."""
        try:
            self._kept = self._recovery.recover() or ""
        except ForetypeError as error:
            self._problems.append(str(error))
        return self._kept.removeprefix(_NOT_TO_LEARN), not self._kept.startswith(_NOT_TO_LEARN)

    def keep(self, text: str, may_learn: bool) -> None:
        marked = text if may_learn or not text else _NOT_TO_LEARN + text
        if marked != self._kept or self._failing:
            self._kept = marked
            self._thread.submit(self._write, marked)

    def close(self) -> None:
        self._thread.submit(self._recovery.close)
        self._thread.shutdown()

    def _write(self, text: str) -> None:
        try:
            if text:
                self._recovery.keep(text)
            else:
                self._recovery.discard()
            self._failing = False
        except ForetypeError as error:
            if not self._failing:
                self._problems.append(f"The unfinished message is not being kept. {error}")
            self._failing = True
