"""Unsaved text, kept in the user's folder so that it outlives the process."""

import itertools
from pathlib import Path

from foretype.documents.locks import Claim, digest
from foretype.files import write_atomically
from foretype.users import User
from store.errors import ForetypeError


class Recovery:
    """The kept text of one document, named by `key`: its resolved path, or any label.

    Each editor holds a numbered file of its own, so two with the same key never meet.
    """

    def __init__(self, user: User, key: object) -> None:
        self._user = user
        self._folder = user.folder / "recovery"
        self._stem = digest(key)
        self._held: tuple[Path, Claim] | None = None

    def recover(self) -> str | None:
        """The newest text that no running editor holds. Its file becomes this editor's."""
        try:
            if self._held is None:
                for path in sorted(self._folder.glob(f"{self._stem}.*.txt"), key=_age):
                    if self._hold(path, existing=True):
                        break
            return self._held[0].read_bytes().decode(errors="replace") if self._held else None
        except OSError as error:
            self.close()  # so that keep() does not write over what could not be read
            raise ForetypeError(f"Cannot read {error.filename}: {error.strerror}.") from error

    def keep(self, text: str) -> None:
        """Store `text` in place of what this editor kept or recovered before."""
        self._user.create()
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            numbers = itertools.count()
            while self._held is None:
                self._hold(self._folder / f"{self._stem}.{next(numbers)}.txt", existing=False)
        except OSError as error:
            raise ForetypeError(f"Cannot write in {self._folder}: {error.strerror}.") from error
        write_atomically(self._held[0], text.encode(errors="replace"), private=True)

    def discard(self) -> None:
        """Remove this editor's text, once it is saved or dropped."""
        if self._held:
            path = self._held[0]
            try:
                for leftover in [path, *self._folder.glob(f".{path.name}.*.tmp")]:
                    leftover.unlink(missing_ok=True)
            except OSError as error:
                raise ForetypeError(f"Cannot remove {path}: {error.strerror}.") from error
        self.close()

    def close(self) -> None:
        """Leave the kept text for the next editor."""
        if self._held:
            self._held[1].release()
            self._held = None

    def _hold(self, path: Path, *, existing: bool) -> bool:
        claim = Claim(path)
        if claim.take() and path.exists() == existing:
            self._held = path, claim
        else:
            claim.release()
        return self._held is not None


def _age(path: Path) -> int:
    try:
        return -path.stat().st_mtime_ns
    except FileNotFoundError:  # its editor has just discarded it
        return 0
