"""The interface of the classic methods."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import takewhile

from foretype.classic.corpus import Corpus
from foretype.text.tokens import START, tokenize


class ClassicMethod(ABC):
    def __init__(self, sentences: Iterable[str]) -> None:
        self.corpus = Corpus(self._normalised(tokenize(sentence)) for sentence in sentences)

    def predict(self, before: list[str], prefix: str, count: int) -> list[tuple[str, float]]:
        """Lower-case words that start with the folded `prefix`, best first, with their scores.

        `before` holds the latest tokens up to the word being typed.
        """
        newest_first = takewhile(START.__ne__, reversed(before))
        sentence = [START, *reversed(list(newest_first))]
        context = self.corpus.ids(self._normalised(sentence))
        ranked = self._rank(context, self.corpus.words_with(prefix), count)
        return [(self.corpus.vocabulary[word], float(score)) for word, score in ranked]

    def _normalised(self, tokens: list[str]) -> list[str]:
        return [token.lower() for token in tokens]

    @abstractmethod
    def _rank(self, context: list[int], words: slice, count: int) -> list[tuple[int, float]]:
        """The best `count` of `words` to follow the sentence so far."""
