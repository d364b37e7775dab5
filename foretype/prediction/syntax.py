"""How well a word's parts of speech follow those of the words before it."""

import numpy as np

from foretype.grammar.tags import TAGS
from foretype.learning.memory import Memory
from foretype.prediction.caching import remembered
from foretype.prediction.history import History
from foretype.prediction.successors import Vector
from foretype.prediction.vocabulary import Vocabulary
from foretype.text.tokens import START
from store import lookups

_OWN_TEXT_WEIGHT = 5
_SMOOTHING = 30
_Tags = tuple[tuple[int, float], ...]


def clashes_with_article(article: str, form: str) -> bool:
    """`a apple` or `an pear`. Where the spelling does not settle the first sound, no clash."""
    if article == "a":
        return form[0] in "aeio" and not form.startswith(("eu", "ew", "one", "onc"))
    return article == "an" and form[0].lower() in "bcdfgjklmnpqrstvwyz" and form[1:].islower()


class Syntax:
    """A word fits by the sum over its tags of P(tag | word) P(tag | last two tags) / P(tag)."""

    def __init__(
        self, vocabulary: Vocabulary, history: History, memory: Memory, base: Vector | None
    ) -> None:
        """`base` counts three tags in a row in the base model. Without it, only history counts."""
        self._vocabulary, self._history, self._memory = vocabulary, history, memory
        self._has_base = base is not None
        self._counts = np.zeros((len(TAGS),) * 3, np.float32) if base is None else base.copy()
        if history.tag_counts:
            *codes, counts = np.array(history.tag_counts).T
            self._counts[tuple(codes)] += counts * (_OWN_TEXT_WEIGHT if self._has_base else 1)
        self._after_one = self._counts.sum(axis=0)
        self._prior = (self._after_one.sum(axis=0) + 1) / (self._after_one.sum() + len(TAGS))
        self._odds = remembered(self._odds_after, 1000)
        self.tags = remembered(self._tags_of, 5000)
        self._last_two = remembered(self._resolve, 100)

    def fit(self, trail: tuple[str, ...], ids: list[int]) -> list[float]:
        """Above 1 for the words whose type is likelier here than elsewhere."""
        odds = self._odds(*self._last_two(trail))
        fits = []
        for number in ids:
            fit = 0.0
            for code, share in self.tags(number):
                fit += share * odds[code]
            fits.append(fit)
        return fits

    def _resolve(self, trail: tuple[str, ...]) -> tuple[int, int]:
        """The tags of the last two tokens, each the likeliest after those before it."""
        second_last = last = 0
        for token in trail:
            if token == START:
                second_last = last = 0
                continue
            odds = self._odds(second_last, last)
            tags = self.tags(self._vocabulary.opener_id(token))
            second_last, last = last, max([(p * odds[code], code) for code, p in tags])[1] or 1
        return second_last, last

    def _odds_after(self, second_last: int, last: int) -> list[float]:
        probabilities = self._prior
        for counts in (self._after_one[last], self._counts[second_last, last]):
            probabilities = (counts + _SMOOTHING * probabilities) / (counts.sum() + _SMOOTHING)
        return [1.0, *(probabilities / self._prior)[1:].tolist()]

    def _tags_of(self, number: int) -> _Tags:
        """Codes and their shares. Code 0 stands for an unknown type, which fits anywhere."""
        word = self._vocabulary.forms[number].lower()
        if chosen := self._history.approved.get(word):
            return ((chosen, 1.0),)
        if self._has_base and (tags := self._vocabulary.tags(number)):
            return tags
        counts = [*lookups.tags_of(self._memory.reader, word), (0, 0.3)]
        total = sum(count for _, count in counts)
        return tuple((code, count / total) for code, count in counts)
