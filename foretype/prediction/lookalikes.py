"""A quick first search for the words that share most of their letters with a misspelling."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import jellyfish
import numpy as np
from numpy.typing import NDArray

from foretype.prediction.successors import Ids, Vector
from foretype.prediction.vocabulary import Vocabulary
from foretype.prediction.phrases import T

_FIRST_LETTERS_CONFUSED = ("ck", "cs", "cq", "fp", "gj", "kn", "rw", "ow", "hw", "sz", "uy", "aeiou")
_RAREST = T("RAR", -14.5)
_COMMONEST = -8.0  # such words are tried whichever letter they start with
_LETTERS_COMPARED = 12
_BITS = np.zeros(256, np.uint32)
_BITS[ord("a") : ord("z") + 1] = 1 << np.arange(26)


class _Pool(NamedTuple):
    ids: Ids
    letter_sets: NDArray[np.uint32]
    """Row n has, for each word, a bit for each of its first n + 1 letters."""
    lengths: Vector
    handicap: Vector
    by_sound: dict[str, list[int]]


class Lookalikes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._pool = lru_cache(maxsize=None)(self._words_starting_like)

    def find(self, key: str, sound: str, vector: Vector, count: int) -> list[int]:
        """Base words near `key` or its `sound`, favouring those that `vector` makes likely."""
        pool = self._pool(key[0])
        typed = np.bitwise_or.reduce(_BITS[list(key.encode())])
        last = min(len(key), _LETTERS_COMPARED - 3)
        strays = np.bitwise_count(typed & ~pool.letter_sets[last + 2])
        missing = np.bitwise_count(pool.letter_sets[last - 1] & ~typed)
        costs = np.abs(pool.lengths - len(key)).clip(max=3) * T("LEN", .8) + pool.handicap
        costs += strays * np.float32(T("STR", 3)) + missing * np.float32(T("MIS", 2))
        if same_sound := pool.by_sound.get(sound):
            costs[same_sound] *= T("SSF", 0.4)
        costs -= np.log(vector.take(pool.ids) + 1e-7) * T("LP", 0.5)
        best = costs.argpartition(count)[:count] if len(costs) > count else slice(None)
        return list(pool.ids[best].tolist())

    def _words_starting_like(self, letter: str) -> _Pool:
        vocabulary = self._vocabulary
        least = np.full(vocabulary.base_size, _COMMONEST)
        least[: vocabulary.span("a")[0]] = 0
        for other in "".join(group for group in _FIRST_LETTERS_CONFUSED if letter in group):
            least[slice(*vocabulary.span(other))] = _RAREST + 2.5
        least[slice(*vocabulary.span(letter))] = _RAREST
        ids = np.flatnonzero(vocabulary.log_unigrams[0] > least)
        keys = [vocabulary.keys[number] for number in ids.tolist()]
        letters = np.array([key.encode() for key in keys], f"S{_LETTERS_COMPARED}").view(np.uint8)
        letters = letters.reshape(len(keys), _LETTERS_COMPARED).T
        by_sound = defaultdict(list)
        for place, key in enumerate(keys):
            by_sound[jellyfish.metaphone(key)].append(place)
        return _Pool(
            ids,
            np.ascontiguousarray(np.bitwise_or.accumulate(_BITS[letters])),
            np.array(list(map(len, keys)), np.float32),
            (letters[0] != ord(letter)) * np.float32(T("FLH", 1.5)),
            by_sound,
        )
