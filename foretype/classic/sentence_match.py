"""Sentence matching: find the remembered sentences most like this one, and go on as they did."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from foretype.classic.method import ClassicMethod
from foretype.text.tokens import START, is_word

LAST_WORDS = 3
EARLIER_WORDS = 20
EARLIER_WEIGHT = 0.5
"""For each earlier word found anywhere in a sentence. Each last word in order weighs 1."""


class SentenceMatch(ClassicMethod):
    def __init__(self, sentences: Iterable[str]) -> None:
        super().__init__(sentences)
        text = self.corpus.text
        self._sentence_at = np.cumsum(text == self.corpus.start)
        self._index = np.argsort(text[:-1], kind="stable")
        self._indexed_words = text[self._index]

    def _normalised(self, tokens: list[str]) -> list[str]:
        return [token.lower() for token in tokens if token == START or is_word(token)]

    def _positions(self, word: int) -> NDArray[np.intp]:
        low, high = self._indexed_words.searchsorted(np.array([word, word + 1], np.int32))
        return self._index[low:high]

    def _weights(self, context: list[int], positions: NDArray[np.intp]) -> NDArray[np.float64]:
        weights = np.zeros(len(positions))
        in_order = np.ones(len(positions), bool)
        for back, word in enumerate(reversed(context[-LAST_WORDS:])):
            in_order &= self.corpus.text.take(positions - back, mode="clip") == word
            weights += in_order
        sentences = self._sentence_at[positions]
        for word in set(context[1:-LAST_WORDS][-EARLIER_WORDS:]):
            holds_word = np.zeros(self._sentence_at[-1], bool)
            holds_word[self._sentence_at[self._positions(word)]] = True
            weights += EARLIER_WEIGHT * holds_word[sentences]
        return weights

    def _rank(self, context: list[int], words: slice, count: int) -> list[tuple[int, float]]:
        positions = self._positions(context[-1])
        following = self.corpus.text[positions + 1]
        fits = (words.start <= following) & (following < words.stop)
        positions, following = positions[fits], following[fits]
        weights = self._weights(context, positions)
        ranked: dict[int, float] = {}
        for weight in np.unique(weights)[::-1]:
            newest_first = following[weights == weight][::-1]
            tied, age, frequency = np.unique(newest_first, return_index=True, return_counts=True)
            for word in tied[np.lexsort((age, -frequency))[:count]].tolist():
                ranked.setdefault(word, weight / (LAST_WORDS + EARLIER_WEIGHT * EARLIER_WORDS))
            if len(ranked) >= count:
                break
        return list(ranked.items())[:count]
