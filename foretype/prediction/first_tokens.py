"""Joins two vocabularies: our words, and the neural model's tokens."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from foretype.neural.runtime import Branch, LanguageModel
from foretype.prediction.casing import capitalise
from foretype.prediction.successors import Ids
from foretype.prediction.vocabulary import FIRST_WORD, Vocabulary

_TRUSTED = 1e-5
"""A token that spells a rarer word is as likely to be a piece of another: "rad", "iod"..."""
_WORDS_AT_ONCE = 2000  # keeps each hold on the interpreter's lock to a millisecond or two


class Spelling(NamedTuple):
    """A word has other tokens after a space than without one, and others again with a capital."""

    spaced: bool
    capital: bool

    def of(self, form: str) -> str:
        return " " * self.spaced + (capitalise(form) if self.capital else form)


SPELLINGS = [Spelling(spaced, capital) for spaced in (True, False) for capital in (False, True)]


class FirstTokens:
    def __init__(self, model: LanguageModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self.texts = model.vocabulary
        self.inside_word = np.array(
            [
                text[:1].isalnum() or (text[:1] in ("'", "’") and text[1:2].isalpha())
                for text in self.texts
            ],
            np.float32,
        )
        """1 for each token that carries on the word before it."""
        self.letters_only = np.flatnonzero([text.isalpha() for text in self.texts])
        self._in_order = sorted(range(len(self.texts)), key=self.texts.__getitem__)
        self.tokens = lru_cache(maxsize=5000)(self._tokens)
        self._tables = {spelling: np.zeros(0, np.intp) for spelling in SPELLINGS}
        self._commonest = lru_cache(maxsize=2)(self._commonest_words)
        self._marks = {self.tokens(mark)[0]: vocabulary.id_of(mark) for mark in ",.?!-"}

    def prepare(self) -> None:
        """Work out now what would otherwise be worked out when first needed."""
        for spelling in SPELLINGS:
            self.table(spelling, len(self._vocabulary))
            self._commonest(spelling.spaced)

    def table(self, spelling: Spelling, size: int) -> Ids:
        """The first token of each of the first `size` ids."""
        known = self._tables[spelling]
        if len(known) < size:
            known = np.concatenate([known, *self._first_tokens(spelling, len(known), size)])
            known[:FIRST_WORD] = 0
            self._tables[spelling] = known
        return known[:size]

    def word_for(self, token: int, spaced: bool) -> tuple[int, float]:
        """The id that a token most often begins, and how often; a share of 0 if there is none."""
        if token in self._marks:
            return self._marks[token], 1.0
        ids, shares = self._commonest(spaced)
        return int(ids[token]), float(shares[token])

    def starting_with(self, text: str) -> Ids:
        low, high = (
            bisect_left(self._in_order, edge, key=self.texts.__getitem__)
            for edge in (text, text + "\uffff")
        )
        return np.array(self._in_order[low:high], np.intp)

    def _tokens(self, text: str) -> Branch:
        return tuple(self._model.encode(text))

    def _first_tokens(self, spelling: Spelling, low: int, high: int) -> Iterator[Ids]:
        for start in range(low, high, _WORDS_AT_ONCE):
            forms = self._vocabulary.forms[start : min(start + _WORDS_AT_ONCE, high)]
            tokens = np.array(self._model.encode("".join([f"\t{spelling.of(f)}" for f in forms])))
            firsts = tokens[1:][tokens[:-1] == tokens[0]]
            if len(firsts) != len(forms):  # a tab joined its neighbour somewhere
                firsts = np.array([self._model.encode(spelling.of(form))[0] for form in forms])
            yield firsts

    def _commonest_words(self, spaced: bool) -> tuple[Ids, np.ndarray]:
        table = self.table(Spelling(spaced, capital=False), self._vocabulary.base_size)
        frequencies = np.exp(self._vocabulary.log_unigrams[0])
        frequencies[:FIRST_WORD] = 0
        rarest_first = frequencies.argsort(kind="stable")
        ids = np.zeros(len(self.texts), np.intp)
        ids[table[rarest_first]] = rarest_first
        shares = frequencies[ids] / (np.bincount(table, frequencies, len(ids)) + 1e-9)
        return ids, shares * (frequencies[ids] > _TRUSTED)
