"""How unlikely each spelling error is, in nats: for writers in general, and for this one."""

from collections import Counter
from itertools import pairwise, permutations
from math import log1p

import numpy as np
from rapidfuzz.distance import Levenshtein

from foretype.english.sounds import as_it_sounds
from foretype.english.spelling import KEY_ROWS, OFTEN_SILENT, SOUND_ALIKE, VOWELS
from foretype.model.vocabulary import Vector

_UNDOUBLED, _DOUBLED, _SWAPPED = 1.8, 2.8, 3.5
_FIRST_LETTER = 1.5  # extra, since even weak spellers mostly get it right
_BY_EAR = 1.5
_IMPOSSIBLE = 50
_HABIT = 0.8
"""Nats off an error's cost, for each factor of e in how often the writer made it."""
_SIZE = 128


def _codes(letters: str) -> list[int]:
    return list(letters.encode())


def _neighbouring_keys() -> list[str]:
    pairs = [row[n : n + 2] for row in KEY_ROWS for n in range(len(row) - 1)]
    for upper, lower in pairwise(KEY_ROWS):
        pairs += [key + above for n, key in enumerate(lower) for above in upper[n : n + 2]]
    return pairs


class EditCosts:
    """A weighted edit distance, worked out for many words at once."""

    def __init__(self, habits: Counter[str]) -> None:
        """`habits` counts the writer's mended errors, as `errors_between` names them."""
        self._replace = np.full((_SIZE, _SIZE), 7.5, np.float32)
        for groups, cost in ((_neighbouring_keys(), 5.5), (SOUND_ALIKE, 4), ([VOWELS], 3.5)):
            for group in groups:
                self._replace[tuple(np.array(list(permutations(_codes(group), 2))).T)] = cost
        self._omit, self._add = np.full((2, _SIZE), [[4.5], [6]], np.float32)
        self._omit[_codes(OFTEN_SILENT + VOWELS)] = 3.2
        self._add[_codes(VOWELS + "hw")] = 4.5
        self._omit[ord("e")], self._add[ord("e")] = 2.5, 3.2
        for error, times in (+habits).items():
            meant, _, typed = error.partition(">")
            if len(error) <= 3 and error.isascii():
                table = self._replace if meant and typed else self._omit if meant else self._add
                place = tuple(_codes(typed + meant))
                table[place] = max(1, table[place] - _HABIT * log1p(times))
        np.fill_diagonal(self._replace, 0)

    def by_eye_or_ear(self, typed: str, words: list[str]) -> tuple[Vector, Vector]:
        """As `of`, for each word as it is spelt or as it sounds, whichever costs less."""
        costs, count = self.of(typed, words + as_it_sounds(" ".join(words)).split(" ")), len(words)
        whole, start = (np.minimum(each[:count], each[count:] + _BY_EAR) for each in costs)
        return whole, start

    def of(self, typed: str, words: list[str]) -> tuple[Vector, Vector]:
        """The cost of writing `typed` for each whole word, and for its best-matching start."""
        letters = np.array([word.encode("ascii", "replace") for word in words])
        letters = letters.view(np.uint8).reshape(len(words), -1).T.astype(np.intp)
        omitted = self._omit[letters]
        omitted[1:][letters[1:] == letters[:-1]] = _UNDOUBLED
        omitted[0] += _FIRST_LETTER
        omitted[letters == 0] = _IMPOSSIBLE
        # Costs are net of leaving out every letter so far, so omissions are a running minimum.
        all_omitted = np.zeros((len(letters) + 1, len(words)), np.float32)
        omitted.cumsum(axis=0, out=all_omitted[1:])
        keys = _codes(typed)
        replaced = self._replace[keys][:, letters] - omitted
        replaced[:, 0] += _FIRST_LETTER * (letters[0] != np.array(keys)[:, None])
        is_key = letters == np.array(keys)[:, None, None]
        swapped = np.where(
            is_key[1:, :-1] & is_key[:-1, 1:], _SWAPPED - omitted[1:] - omitted[:-1], _IMPOSSIBLE
        )
        earlier = costs = np.zeros_like(all_omitted)
        for place, key in enumerate(keys):
            is_repeat = place and key == keys[place - 1]
            row = costs + (_DOUBLED if is_repeat else self._add[key] + _FIRST_LETTER * (not place))
            np.minimum(row[1:], costs[:-1] + replaced[place], out=row[1:])
            if place:
                np.minimum(row[2:], earlier[:-2] + swapped[place - 1], out=row[2:])
            earlier, costs = costs, np.minimum.accumulate(row, axis=0)
        costs += all_omitted
        return costs[list(map(len, words)), np.arange(len(words))], costs.min(axis=0)


def errors_between(typed: str, meant: str) -> list[str]:
    """The errors as `meant>typed`: the whole word, then each letter changed, lost or added."""
    starts = (meant[:length] for length in range(len(meant), 0, -1))
    start = min(starts, key=lambda start: Levenshtein.distance(start, typed))
    return [f"{meant}>{typed}"] + [
        f"{start[edit.src_pos] if edit.tag != 'insert' else ''}"
        f">{typed[edit.dest_pos] if edit.tag != 'delete' else ''}"
        for edit in Levenshtein.editops(start, typed)
    ]
