"""Counts keys and savings, by remembering where each character of the text came from."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from foretype.session.buffer import Buffer
from foretype.stats.tally import KeyKind, Tally
from foretype.text.origins import SUGGESTED, UNCOUNTED, authorship, counting

_WORD_START = re.compile(r"(?<=\s)\S")


class Change(NamedTuple):
    """One range replaced, with the origins of what went and what came."""

    start: int
    removed: str
    inserted: str
    removed_origins: bytes
    inserted_origins: bytes

    def reversed(self) -> "Change":
        return Change(
            self.start, self.inserted, self.removed, self.inserted_origins, self.removed_origins
        )

    @property
    def suggested_gain(self) -> int:
        inserted, removed = counting(self.inserted_origins), counting(self.removed_origins)
        return inserted.count(SUGGESTED) - removed.count(SUGGESTED)


class KeyCounter:
    """Keeps the tally, and the origin of each character."""

    def __init__(self, buffer: Buffer, clock: Callable[[], float]) -> None:
        self.tally = Tally()
        self.word_gain = 0
        """How many more words the text has than it began with, pasted ones included."""
        self._buffer = buffer
        self._clock = clock
        self._last_key_at: float | None = None
        self._origins = bytearray()  # one a character; the loaded text at the end is left off

    def start_over(self) -> None:
        self._origins.clear()
        self.word_gain = 0

    def settle(self) -> None:
        """Treat the text so far as loaded, so that deleting it takes nothing from later figures."""
        self._origins[:] = authorship(bytes(self._origins))
        self._last_key_at = None

    def origins(self, start: int, end: int) -> bytes:
        return bytes(self._origins[start:end]).ljust(end - start, b"\0")

    def set_origins(self, start: int, end: int, origins: bytes) -> None:
        self._origins += bytes(max(0, start - len(self._origins)))
        self._origins[start:end] = origins

    def count_change(self, change: Change) -> None:
        """Call just before the buffer changes."""
        start, end = change.start, change.start + len(change.removed)
        previous = self._buffer.read(start - 1, start) if start else " "
        following, its_origin = self._buffer.read(end, end + 1), self.origins(end, end + 1)
        for sign, text, origins in (
            (-1, change.removed, change.removed_origins),
            (1, change.inserted, change.inserted_origins),
        ):
            window = previous + text + following
            window_origins = counting(b"\0" + origins + its_origin)
            self.word_gain += sign * len(window.split())
            self.tally.characters += sign * (len(origins) - counting(origins).count(UNCOUNTED))
            word_starts = _WORD_START.finditer(window, 0, len(window_origins.rstrip(b"\0")))
            self.tally.words += sign * sum(window_origins[m.start()] > 0 for m in word_starts)
        self.tally.keys_saved += change.suggested_gain
        self.set_origins(start, end, change.inserted_origins)

    def count_key(self, *, spent: bool = False, corrects: bool = False) -> None:
        """A key is `spent` if it would not have been pressed but for the suggestions."""
        self.tally.keys += 1
        self.tally.keys_saved -= spent
        self.tally.corrections += corrects

    def count_time(self, kind: KeyKind, list_length: int, idle_seconds: int) -> float | None:
        """Returns the gap before this key, if it counts."""
        now, last = self._clock(), self._last_key_at
        self._last_key_at = now
        if last is None or now - last > idle_seconds:
            return None
        self.tally.count_time(now - last, kind, list_length)
        return now - last


class MissedSavings:
    """Watches each suggestion shown until the text has either matched it or gone past it.

    Overlapping suggestions are not counted twice: the total is that of the best way through.
    """

    def __init__(self, buffer: Buffer, tally: Tally) -> None:
        self._buffer = buffer
        self._tally = tally
        self._best_keys: dict[tuple[int, str], int] = {}
        """For each (position, text), the session's fewest possible keys on taking it."""

    def shown(self, start: int, texts: Iterable[str]) -> None:
        fewest_keys = self._tally.keys - self._tally.missed_keys + 1
        for text in texts:
            self._best_keys.setdefault((start, text.lower()), fewest_keys)

    def wrote(self) -> None:
        cursor = self._buffer.selected[1]
        for start, text in list(self._best_keys):
            end = start + len(text)
            if start <= cursor <= end:
                continue
            keys = self._best_keys.pop((start, text))
            written, ending = self._buffer.read(start, end), self._buffer.read(end, end + 1)
            if cursor > end and written.lower() == text and not (ending.isalnum() or ending == "'"):
                keys += ending != " "  # only a space comes free with a suggestion
                self._tally.missed_keys = max(self._tally.missed_keys, self._tally.keys - keys)

    def forget(self) -> None:
        self._best_keys.clear()
