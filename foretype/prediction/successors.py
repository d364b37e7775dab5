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
        kept = [(number, n - _DISCOUNT * (n if n < 1 else 1)) for number, n in counts.items()]
        total = sum([n for _, n in kept])
        tail = None
        if len(kept) > HEAD:
            kept.sort(key=lambda pair: -pair[1])
            ids, rest = zip(*kept[HEAD:], strict=True)
            tail = np.array(ids), np.array(rest, np.float32) / np.float32(total)
        head = [(number, n / total) for number, n in kept[:HEAD]]
        return cls(head, tail, log1p(sum(counts.values())), log1p(len(kept)))

    def probability(self, number: int) -> float:
        for other, probability in self.head:
            if other == number:
                return probability
        return float(self.tail[1][self.tail[0] == number].sum()) if self.tail else 0.0
