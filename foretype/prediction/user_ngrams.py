"""The n-grams of all that a user has written before, read from their profile."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from heapq import nlargest
from operator import itemgetter
from typing import Any, TypeVar
from weakref import proxy

import numpy as np

from foretype.background import yield_to_typing
from foretype.model.ngrams import Successors
from foretype.model.vocabulary import Ids, Vector, Vocabulary
from foretype.text.tokens import START, capitalise
from store import lookups
from store.write_queue import WriteQueue

USER_CONTEXT = 5
"""The longest context, in tokens."""
_OTHER_TOPICS = 0.1  # what one use under another topic counts for
_ADDED_WORD_USES = 2
_READ_AHEAD = 25  # contexts
_TOPIC_SMOOTHING = 2000  # words
_TOPIC_MARGIN = 2.0  # nats by which a topic must lead

Result = TypeVar("Result")
WordCount = tuple[str, str, int, int]
"""A form, a topic, its count there, and how much of that opened a sentence."""


def cached(method: Callable[..., Result], size: int) -> Callable[..., Result]:
    """Like `lru_cache` on a bound method, but with no cycle to keep the object in memory."""
    bound: Any = method
    return lru_cache(maxsize=size)(partial(bound.__func__, proxy(bound.__self__)))


class UserNgrams:
    """Word counts are held in memory. Longer n-grams are read when their context comes up."""

    def __init__(
        self, store: WriteQueue, vocabulary: Vocabulary, rows: list[WordCount], added: Iterable[str]
    ) -> None:
        self._store, self._vocabulary = store, vocabulary
        self._words = {form.lower() for form, *_ in rows}
        self._inside = {form for form, _, count, opening in rows if count > opening} | set(added)
        """The forms that were written inside a sentence, where a capital means something."""
        openers = {form: opening for form, _, _, opening in rows if opening}
        self.never_capitalised = {
            form
            for form, count in openers.items()
            if count > 1 and form.islower() and count > 2 * openers.get(capitalise(form), 0)
            if not vocabulary.base.knows(form)
        }
        """Own words that open sentences as they are, such as a program's name."""
        vocabulary.look_up(self._inside)
        by_topic: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for form, topic, count, opening in rows:
            if count > opening:
                by_topic[topic][vocabulary.id_of(form)] += count - opening
            if opening:
                by_topic[topic][self._opener_id(form)] += opening
        for form in added:
            by_topic[""][vocabulary.id_of(form)] += _ADDED_WORD_USES
        self.topics: dict[str, tuple[Ids, Vector]] = {
            topic: (np.array(list(uses)), np.array(list(uses.values()), np.float32))
            for topic, uses in sorted(by_topic.items())
        }
        """The ids of each topic's words, and their counts."""
        self._ids: dict[str, int] = {}
        self._opener_ids: dict[str, int] = {}
        self._read = cached(self._read_context, 3000)
        self._commonest = [form.lower() for form, *_ in nlargest(_READ_AHEAD, rows, itemgetter(2))]

    def read_ahead(self, topic: str) -> None:
        """Read the contexts with the most successors now, so that typing never waits for them."""
        for token in (START, ",", *self._commonest):
            self.successors((token,), topic)
            yield_to_typing()

    def word_counts(self, topic: str) -> Vector:
        """How often each id was used."""
        counts = np.zeros(len(self._vocabulary), np.float32)
        for name, (ids, uses) in self.topics.items():
            counts[ids] += uses if topic in ("", name) else uses * _OTHER_TOPICS
        return counts

    def successors(self, tokens: tuple[str, ...], topic: str) -> list[Successors | None]:
        """What followed the last one to five of these lower-cased tokens, within a sentence."""
        found: list[Successors | None] = [None] * USER_CONTEXT
        if not self._words or (tokens[-1][0].isalnum() and tokens[-1] not in self._words):
            return found
        for length in range(1, min(len(tokens), USER_CONTEXT) + 1):
            by_earlier = self._read(" ".join(tokens[-min(length, 3) :]), topic)
            earlier = " ".join(tokens[-length:-3])
            counts = by_earlier.get(earlier)
            if counts is None:
                break
            if isinstance(counts, dict):
                counts = by_earlier[earlier] = Successors.of(counts)
            found[length - 1] = counts
            if tokens[-length] == START:
                break
        return found

    def _read_context(self, context: str, topic: str) -> dict[str, dict[int, float] | Successors]:
        """Counts by the none, one or two tokens before the context; normalised when first used."""
        rows = lookups.successors(self._store.reader, context, topic, _OTHER_TOPICS if topic else 1)
        id_of = self._opener_id if context == START else self._vocabulary.id_of
        ids = self._opener_ids if context == START else self._ids
        after_any: dict[int, float] = {}
        by_earlier = {"": after_any} if rows else {}
        for form, earlier, count in rows:  # thousands, after a common word
            number = ids.get(form) or ids.setdefault(form, id_of(form))
            after_any[number] = after_any[number] + count if number in after_any else count
            while earlier:
                counts = by_earlier.setdefault(earlier, {})
                counts[number] = counts.get(number, 0) + count
                earlier = earlier.partition(" ")[2]
        return {**by_earlier}

    def _opener_id(self, form: str) -> int:
        if form not in self._inside and form.lower() in self._inside:
            return self._vocabulary.id_of(form.lower())
        return self._vocabulary.opener_id(form)


class TopicClassifier:
    """Tells which of the user's topics a text is about, by naive Bayes over its words."""

    def __init__(self, topics: dict[str, tuple[Ids, Vector]]) -> None:
        self._names = list(topics) if any(topics) else []
        if not self._names:
            return
        self._ids = np.unique(np.concatenate([ids for ids, _ in topics.values()]))
        counts = np.zeros((len(self._ids), len(self._names)), np.float32)
        for column, (ids, uses) in enumerate(topics.values()):
            counts[np.searchsorted(self._ids, ids), column] = uses
        pooled = counts.sum(axis=1, keepdims=True) / counts.sum()
        smoothing = min(_TOPIC_SMOOTHING, counts.sum() / len(self._names) / 2)
        self._scores = np.log((counts + smoothing * pooled) / (counts.sum(axis=0) + smoothing))

    def likely(self, words: Ids) -> str:
        """The topic that these words point to; "" if none stands out."""
        if len(self._names) < 2:
            return "".join(self._names)
        rows = np.searchsorted(self._ids, words).clip(max=len(self._ids) - 1)
        scores = self._scores[rows[self._ids[rows] == words]].sum(axis=0)
        second, best = scores.argsort()[-2:]
        return self._names[best] if scores[best] - scores[second] > _TOPIC_MARGIN else ""
