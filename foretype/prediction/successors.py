"""What followed a context in the writer's own text, as a distribution."""

from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HEAD = 6
_DISCOUNT = 0.6  # a repeat says far more than a single use

Vector = NDArray[np.float32]
Ids = NDArray[np.intp]


class Successors(NamedTuple):
    head: list[tuple[int, float]]
    """The likeliest ids and their probabilities: all that extending a phrase looks at."""
    tail: tuple[Ids, Vector] | None
    log_total: float
    log_types: float

    @classmethod
    def of(cls, counts: dict[int, float]) -> "Successors":
        """Equal counts keep their order, so the result never depends on how words were numbered."""
        if len(counts) == 1:
            ((number, count),) = counts.items()
            return cls([(number, 1.0)], None, log1p(count), log1p(1))
        if len(counts) <= 2 * HEAD:
            kept = [(id_, n - _DISCOUNT * (n if n < 1 else 1)) for id_, n in counts.items()]
            total = sum([n for _, n in kept])
            head, tail = [(number, n / total) for number, n in kept], None
        else:
            shares = np.fromiter(counts.values(), np.float32)
            shares -= _DISCOUNT * np.minimum(shares, 1)
            order = (-shares).argsort(kind="stable")
            ids, shares = np.fromiter(counts, np.intp)[order], shares[order] / shares.sum()
            head = list(zip(ids[:HEAD].tolist(), shares[:HEAD].tolist(), strict=True))
            tail = ids[HEAD:], shares[HEAD:]
        return cls(head, tail, log1p(sum(counts.values())), log1p(len(counts)))

    def probability(self, number: int) -> float:
        for other, probability in self.head:
            if other == number:
                return probability
        return float(self.tail[1][self.tail[0] == number].sum()) if self.tail else 0.0
