"""The base model's predictions, in a general and an everyday register."""

from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np

from foretype.prediction.successors import HEAD, Ids, Vector
from foretype.prediction.vocabulary import GAP_ID, Vocabulary
from foretype.text.tokens import START
from store.base_model import ID_BITS

LONGEST_CONTEXT = 3


class Row(NamedTuple):
    """One context's successors. Each register's probabilities add up to `own`."""

    head: list[tuple[int, float, float]]
    tail: tuple[Ids, Vector] | None
    own: tuple[float, float]
    log_own: tuple[float, float]
    log_left_over: tuple[float, float]
    log_seen: float

    def probabilities(self, number: int) -> list[float]:
        for other, *pair in self.head:
            if other == number:
                return pair
        if self.tail and len(found := np.flatnonzero(self.tail[0] == number)):
            return list(self.tail[1][:, found[0]].tolist())
        return [0.0, 0.0]


class Bundled:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._row = lru_cache(maxsize=1500)(self._read_row)

    def rows(self, trail: tuple[str, ...]) -> list[Row | None]:
        """The rows of the last one, two and three of these lower-cased tokens."""
        rows: list[Row | None] = [None] * LONGEST_CONTEXT
        key = 0
        for length, token in enumerate(trail[: -LONGEST_CONTEXT - 1 : -1]):
            number = self._vocabulary.context_id(token)
            key |= (GAP_ID + 1 if number is None else number + 1) << ID_BITS * length
            rows[length] = self._row(key)
            if token == START:
                break
        return rows

    def _read_row(self, key: int) -> Row | None:
        found = self._vocabulary.model.successors(key)
        if found is None:
            return None
        ids, probabilities = found
        (seen, *left_over), *head = zip(
            ids[: HEAD + 1].tolist(), *probabilities[:, : HEAD + 1].tolist(), strict=True
        )
        tail = (ids[HEAD + 1 :], probabilities[:, HEAD + 1 :]) if len(ids) > HEAD + 1 else None
        general, everyday = np.add.reduce(probabilities[:, 1:], axis=1).tolist()
        logs = (log(general), log(everyday)), (log(left_over[0]), log(left_over[1]))
        return Row(head, tail, (general, everyday), *logs, log1p(seen))
