"""Works out how many more keys the suggestions on screen would have saved."""

from collections.abc import Iterable

from foretype.session.buffer import Buffer
from foretype.stats.tally import Tally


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
