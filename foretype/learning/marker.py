"""The file that tells the next start what may be learnt, if this one ends in a crash."""

import hashlib
import threading
from contextlib import suppress
from pathlib import Path


class Marker:
    """While it exists, all of a text's unsaved words may be learnt.

    While the file and what was learnt differ, it also holds the version that was learnt last:
    nothing else would tell which words are the writer's. The profile reports an unwritable folder.
    """

    def __init__(self, folder: Path | None, name: str, loaded_text: str) -> None:
        self._path = folder and folder / f"learning-{_digest(name)}"
        self._earlier = loaded_text
        self._unlearnt_saves: list[str] = []
        self._lock = threading.Lock()

    def exists(self) -> bool:
        return bool(self._path and self._path.exists())

    def set(self, present: bool) -> None:
        with suppress(OSError):
            if self._path and present:
                self._path.touch(mode=0o600)
            elif self._path:
                self._path.unlink(missing_ok=True)

    def version_before(self, saved: str) -> str | None:
        """What `saved` replaced, if an earlier session saved it and did not get to learn it."""
        with suppress(OSError):
            note = self._path.read_bytes().decode(errors="replace") if self._path else ""
            saves, _, earlier = note.partition("\n")
            if note and (digest := _digest(saved)) in saves.split():
                self._earlier, self._unlearnt_saves = earlier, [digest]
                return earlier
        return None

    def saving(self, text: str) -> None:
        with self._lock:
            self._unlearnt_saves.append(_digest(text))
            self._write()

    def learnt(self, text: str) -> None:
        with self._lock:
            self._earlier, saves = text, self._unlearnt_saves
            if saves and (digest := _digest(text)) in saves:
                del saves[: saves.index(digest) + 1]
            self._write()

    def _write(self) -> None:
        saves = " ".join(self._unlearnt_saves)
        if self._path:
            with suppress(OSError), self._path.open("r+b") as file:  # there is none after a pause
                file.write(f"{saves}\n{self._earlier}".encode(errors="replace") if saves else b"")
                file.truncate()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
