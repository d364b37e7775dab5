"""The weighted sum of the best bigram and trigram continuations."""

from collections import defaultdict
from collections.abc import Iterable

from foretype.classic.corpus import NgramCounts, best
from foretype.classic.method import ClassicMethod
from foretype.text.tokens import START

ORDER = 3
LIST_LENGTH = 5


class WeightedSum(ClassicMethod):
    def __init__(self, sentences: Iterable[str]) -> None:
        super().__init__(sentences)
        self._counts = NgramCounts(self.corpus, ORDER)

    def _normalised(self, tokens: list[str]) -> list[str]:
        return [t.lower() for t in tokens if t == START or t.replace("'", "").isalpha()]

    def _rank(self, context: list[int], words: slice, count: int) -> list[tuple[int, float]]:
        sums: dict[int, float] = defaultdict(float)
        total = 0
        for length in range(1, min(len(context) + 1, ORDER)):
            counts = self._counts.after(context[-length:])
            for word in best(counts, words, LIST_LENGTH):
                sums[word] += counts[word] * (counts[word] / counts.sum())
                total += counts[word]
        ranked = sorted(sums, key=lambda word: (-sums[word], word))
        return [(word, sums[word] / total) for word in ranked[:count]]
