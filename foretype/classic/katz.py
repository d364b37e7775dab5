"""Back-off after Katz (1987), with a fixed discount, which unlike Good-Turing suits tiny texts."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from foretype.classic.corpus import NgramCounts, best
from foretype.classic.method import ClassicMethod

ORDER = 5
DISCOUNT = 0.5


class Katz(ClassicMethod):
    def __init__(self, sentences: Iterable[str]) -> None:
        super().__init__(sentences)
        self._counts = NgramCounts(self.corpus, ORDER)

    def distribution(self, context: list[int]) -> NDArray[np.float64]:
        """The probability of each token of the vocabulary, punctuation included."""
        unigrams = self._counts.after([])
        probabilities = unigrams / max(unigrams.sum(), 1)
        for length in range(1, min(len(context) + 1, ORDER)):
            counts = self._counts.after(context[-length:])
            seen = np.flatnonzero(counts)
            if not len(seen):
                break
            probabilities[seen] = 0
            unseen_mass, total = probabilities.sum(), counts.sum()
            discount = DISCOUNT if unseen_mass else 0  # there may be no word to give mass to
            if unseen_mass:
                probabilities *= discount * len(seen) / total / unseen_mass
            probabilities[seen] = (counts[seen] - discount) / total
        return probabilities

    def _rank(self, context: list[int], words: slice, count: int) -> list[tuple[int, float]]:
        probabilities = self.distribution(context)
        return [(word, probabilities[word]) for word in best(probabilities, words, count)]
