"""Stupid Backoff: the longest context that matches comes first, and shorter ones fill the list."""

from collections.abc import Iterable

from foretype.classic.corpus import NgramCounts, best
from foretype.classic.method import ClassicMethod

ORDER = 5
BACKOFF = 0.4
MAX_MIN_COUNT = 4
TOKENS_PER_MIN_COUNT = 250_000


class StupidBackoff(ClassicMethod):
    def __init__(self, sentences: Iterable[str]) -> None:
        super().__init__(sentences)
        self._counts = NgramCounts(self.corpus, ORDER)
        self.min_count = min(1 + len(self.corpus.text) // TOKENS_PER_MIN_COUNT, MAX_MIN_COUNT)
        """Rarer n-grams are pruned. A minimum of 4 would leave nothing of a short text."""

    def _rank(self, context: list[int], words: slice, count: int) -> list[tuple[int, float]]:
        context = context[1 - ORDER :]
        scores: dict[int, float] = {}
        for dropped in range(len(context) + 1):
            counts = self._counts.after(context[dropped:])
            for word in best(counts, words, count):
                if counts[word] >= self.min_count:
                    scores.setdefault(word, BACKOFF**dropped * counts[word] / counts.sum())
            if len(scores) >= count:
                break
        return list(scores.items())[:count]
