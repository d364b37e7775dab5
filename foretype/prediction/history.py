"""What the writer has written before, as it stood at one revision of their profile."""

from collections import defaultdict
from heapq import nlargest
from operator import itemgetter

import numpy as np

from foretype.learning.blocklist import Blocklist
from foretype.learning.memory import Memory
from foretype.prediction.caching import remembered
from foretype.prediction.successors import Ids, Successors, Vector
from foretype.prediction.vocabulary import Vocabulary
from foretype.text.tokens import START
from store import choices, lookups

LONGEST_CONTEXT = 5
_OTHER_TOPICS = 0.1
"""What one use under another topic counts for."""
_ADDED_WORD_USES = 2
_READ_AHEAD = 25


class History:
    """Any thread may load one. Phrase mappings are read when their context comes up."""

    def __init__(self, memory: Memory, vocabulary: Vocabulary, *, counts: bool = True) -> None:
        """Without `counts` it has the writer's choices alone, and is out of date at once."""
        profile = memory.reader
        self._memory = memory
        self._vocabulary = vocabulary
        self.revision = lookups.revision(profile) if counts else -1
        self.blocked = Blocklist(profile)
        self.shortcuts = choices.shortcuts(profile)
        reviewed = choices.reviewed_words(profile)
        self.approved = {form.lower(): code for form, code in reviewed.items()}
        """Words that the writer vouches for, and the tag code that they gave, if any."""
        self.tag_counts = lookups.tag_counts(profile) if counts else []
        rows = lookups.word_counts(profile) if counts else []
        self._words = {form.lower() for form, *_ in rows}
        self._inside = {form for form, _, count, opening in rows if count > opening} | set(reviewed)
        vocabulary.look_up(self._inside)
        by_topic: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for form, topic, count, opening in rows:
            if count > opening:
                by_topic[topic][vocabulary.id_of(form)] += count - opening
            if opening:
                by_topic[topic][self._opener_id(form)] += opening
        for form in reviewed:
            by_topic[""][vocabulary.id_of(form)] += _ADDED_WORD_USES
        self.topics: dict[str, tuple[Ids, Vector]] = {
            topic: (np.array(list(uses)), np.array(list(uses.values()), np.float32))
            for topic, uses in sorted(by_topic.items())
        }
        """The ids of each topic's words, and their counts."""
        self._read = remembered(self._read_context, 3000)
        self._commonest = [form.lower() for form, *_ in nlargest(_READ_AHEAD, rows, itemgetter(2))]

    def read_ahead(self, topic: str) -> None:
        """Read the contexts with the most successors now, so that typing never waits for them."""
        for token in (START, ",", *self._commonest):
            self.successors((token,), topic)

    def counts(self, topic: str, size: int) -> Vector:
        """How often each word was used."""
        counts = np.zeros(size, np.float32)
        for name, (ids, uses) in self.topics.items():
            counts[ids] += uses if topic in ("", name) else uses * _OTHER_TOPICS
        return counts

    def successors(self, trail: tuple[str, ...], topic: str) -> list[Successors | None]:
        """What followed the last one to five of these lower-cased tokens, within a sentence."""
        found: list[Successors | None] = [None] * LONGEST_CONTEXT
        if not self._words or (trail[-1][0].isalnum() and trail[-1] not in self._words):
            return found
        for length in range(1, min(len(trail), LONGEST_CONTEXT) + 1):
            by_earlier = self._read(" ".join(trail[-min(length, 3) :]), topic)
            earlier = " ".join(trail[-length:-3])
            counts = by_earlier.get(earlier)
            if counts is None:
                break
            if isinstance(counts, dict):
                counts = by_earlier[earlier] = Successors.of(counts)
            found[length - 1] = counts
            if trail[-length] == START:
                break
        return found

    def _read_context(self, context: str, topic: str) -> dict[str, dict[int, float] | Successors]:
        """Counts by the none, one or two tokens before the context; summed up when first used."""
        rows = lookups.successors(
            self._memory.reader, context, topic, _OTHER_TOPICS if topic else 1
        )
        id_of = self._opener_id if context == START else self._vocabulary.id_of
        by_earlier: dict[str, dict[int, float]] = {}
        for form, earlier, count in rows:
            number = id_of(form)
            for tokens in {"", earlier, earlier.partition(" ")[2]} if earlier else ("",):
                counts = by_earlier.setdefault(tokens, {})
                counts[number] = counts.get(number, 0) + count
        return {**by_earlier}

    def _opener_id(self, form: str) -> int:
        if form not in self._inside and form.lower() in self._inside:
            return self._vocabulary.id_of(form.lower())
        return self._vocabulary.opener_id(form)
