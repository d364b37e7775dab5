"""A text as word numbers, and its raw n-gram counts."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.text.tokens import START, fold, is_word

Ids = NDArray[np.int32]
UNKNOWN = -1


class Corpus:
    """Words are numbered in order of folded spelling, so a prefix is a range. Marks come last."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        """Each sentence is a list of tokens from START."""
        first_seen = {START: 0}
        numbers = array("i")
        for sentence in sentences:
            numbers.extend(first_seen.setdefault(token, len(first_seen)) for token in sentence)
        numbers.append(first_seen[START])
        self.vocabulary = sorted(first_seen, key=lambda t: (not is_word(t), fold(t), t))
        self._ids = {token: number for number, token in enumerate(self.vocabulary)}
        self._folded_words = [fold(token) for token in self.vocabulary if is_word(token)]
        self.start = self._ids[START]
        self.text: Ids = np.array(self.ids(first_seen), np.int32)[np.asarray(numbers)]
        """Every token, with a START before each sentence and after the last."""

    def ids(self, tokens: Iterable[str]) -> list[int]:
        return [self._ids.get(token, UNKNOWN) for token in tokens]

    def words_with(self, prefix: str) -> slice:
        return slice(
            bisect_left(self._folded_words, prefix),
            bisect_left(self._folded_words, prefix + "\U0010ffff"),
        )


class NgramCounts:
    """Every n-gram of a corpus in sorted order, so that a context is a range of them."""

    def __init__(self, corpus: Corpus, order: int) -> None:
        self._corpus = corpus
        padded = np.pad(corpus.text, (0, order - 1), constant_values=corpus.start)
        columns = [padded[shift : shift + len(corpus.text)] for shift in range(order)]
        sorting = np.lexsort(columns[::-1])
        self._columns = [column[sorting] for column in columns]
        self._unigrams = self._count(corpus.text)

    def after(self, context: Sequence[int]) -> NDArray[np.intp]:
        """How often each token of the vocabulary followed `context` within a sentence."""
        if not context:
            return self._unigrams
        low, high = 0, len(self._corpus.text)
        for column, token in zip(self._columns, context, strict=False):
            low, high = low + column[low:high].searchsorted(np.array([token, token + 1], np.int32))
        return self._count(self._columns[len(context)][low:high])

    def _count(self, tokens: Ids) -> NDArray[np.intp]:
        counts = np.bincount(tokens, minlength=len(self._corpus.vocabulary))
        counts[self._corpus.start] = 0
        return counts


def best(scores: NDArray[np.number], words: slice, count: int) -> list[int]:
    """The `count` of `words` with the highest scores above zero; ties go alphabetically."""
    ids = words.start + np.flatnonzero(scores[words] > 0)
    if len(ids) > count > 0:
        ids = ids[scores[ids] >= np.partition(scores[ids], -count)[-count]]
    return ids[np.argsort(-scores[ids], kind="stable")[:count]].tolist()
