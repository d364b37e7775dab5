"""Finds the words that misspelt letters are aiming at, by a noisy channel.

A word scores its probability in this context times the chance of the errors that would turn
it, or its start, into the typed letters.
"""

from collections import Counter
from math import log1p

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from foretype.english.offensive import has_offensive_stem, is_delicate
from foretype.english.sounds import consonant_sounds
from foretype.model import Model
from foretype.model.vocabulary import Vector, Vocabulary
from foretype.spelling.edit_costs import EditCosts
from foretype.spelling.lookalikes import Lookalikes

_ALIGNED = 50
_OFFERED = 8
_LONGEST = 24
# Costs, in nats.
_UNFINISHED = 2.5
_ANY_ERROR = 1
_SOUNDS_THE_SAME = (0.8, 0.7)
"""Scales the cost of a word with the same consonant sounds: one or two of them, or more."""
_OUT_OF_CONTEXT = 0.1
_NAME = 1.5


class Corrector:
    """One user's corrector: it knows their words, and the errors that they tend to make."""

    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lookalikes = model.index(Lookalikes)
        # A word that the context makes very unlikely is still meant, at times.
        self._anywhere = np.exp(model.lexicon.log_unigrams[0]) * np.float32(_OUT_OF_CONTEXT)
        self._habits: Counter[str] = Counter()
        self._costs = EditCosts(self._habits)

    def meant(self, key: str, vector: Vector, habits: Counter[str]) -> list[tuple[float, int]]:
        """Words that do not start with `key`, and the probability of each together with it."""
        if not (key.isascii() and key.isalpha() and len(key) <= _LONGEST):
            return []
        if habits != self._habits:
            self._habits, self._costs = habits.copy(), EditCosts(habits)
        sound, forms, keys = consonant_sounds(key), self._vocabulary.forms, self._vocabulary.keys
        near = self._lookalikes.find(key, sound, vector, _ALIGNED)
        near += self._own_lookalikes(key, vector)
        ids = [number for number in near if not keys[number].startswith(key)]
        if not ids:
            return []
        words = [keys[number] for number in ids]
        whole, start = self._costs.by_eye_or_ear(key, words)
        sounds = list(map(consonant_sounds, words))
        same = _SOUNDS_THE_SAME[len(sound) > 2]
        whole *= [same if other == sound else 1 for other in sounds]
        start *= [same if other.startswith(sound) else 1 for other in sounds]
        costs = np.minimum(whole, start + _UNFINISHED) + _ANY_ERROR
        costs += [_NAME * forms[number][0].isupper() for number in ids]
        if habits:
            costs -= [3 * log1p(max(0, habits[f"{word}>{key}"])) for word in words]
        likely = vector.take(ids) + self._anywhere.take(ids, mode="clip")
        chances = likely * np.exp(-costs)
        best = sorted(zip(chances.tolist(), ids, strict=True), reverse=True)[:_OFFERED]
        return [(chance, number) for chance, number in best if self._is_harmless(number)]

    def _is_harmless(self, number: int) -> bool:
        """A correction is a guess, so not even a word that the writer often uses may offend."""
        lexicon, form = self._vocabulary.base, self._vocabulary.forms[number]
        is_flagged = (
            lexicon.offered_from[number] if number < lexicon.size else has_offensive_stem(form)
        )
        return not (is_flagged or is_delicate(form))

    def _own_lookalikes(self, key: str, vector: Vector) -> list[int]:
        own = self._vocabulary.own_words(key[0], vector)
        keys = [self._vocabulary.keys[number][: len(key) + 1] for number in own]
        near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=2) if own else []
        return [own[place] for _, _, place in near]
