"""Tags and counts the sentences that are about to be added or removed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from foretype.english.tags import TAGS
from foretype.learning.initials import initials_of
from foretype.text.tokens import is_word, tokenize
from store.staging import Staging

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise to stop the work."""

_TOKENS_IN_MEMORY = 100_000  # their counts take about 50 MB


@dataclass
class Learnt:
    words: int = 0
    words_unlearnt: int = 0
    phrases: int = 0
    unseen_words: set[str] = field(default_factory=set)

    def add(self, other: "Learnt") -> None:
        self.words += other.words
        self.words_unlearnt += other.words_unlearnt
        self.phrases += other.phrases
        self.unseen_words |= other.unseen_words


def count_changes(
    staging: Staging,
    topics: Mapping[tuple[int, int], str],
    progress: Progress = lambda share: None,
) -> Learnt:
    """Tag and count the staged changes, ready to merge. `topics` is by (slot, sign)."""
    learnt = Learnt()
    counts: dict[tuple[str, int], Counts] = {}
    total, done, held = staging.change_count(), 0, 0

    def flush() -> None:
        while counts:
            (_, sign), some = counts.popitem()
            staging.add_counts(some.rows(sign))

    for page in staging.changes():
        counted = []
        for slot, sign, sentence_id, text, tag_codes in page:
            tokens = tokenize(text)
            if tag_codes is None:
                tag_codes = _tag(tokens[1:])
            topic = topics[slot, sign]
            if (topic, sign) not in counts:
                counts[topic, sign] = Counts(topic)
            words = counts[topic, sign].add(tokens, tag_codes)
            if sign > 0:
                learnt.words += words
            else:
                learnt.words_unlearnt += words
            held += len(tokens)
            counted.append((slot, sign, sentence_id, text, tag_codes, initials_of(tokens), words))
        staging.add_counted(counted)
        if held > _TOKENS_IN_MEMORY:
            flush()
            held = 0
        done += len(page)
        progress(done / total)
    flush()
    staging.sum_counts()
    learnt.phrases, learnt.unseen_words = staging.phrase_count(), set(staging.unseen_words())
    return learnt


def apply_changes(staging: Staging, topics: Mapping[tuple[int, int], str]) -> None:
    """Inside `profile.write()`, count and merge staged changes whose slots are source ids."""
    count_changes(staging, topics)
    staging.merge({source_id: source_id for source_id, _ in topics}, TAGS)
    staging.clear()


def _tag(tokens: list[str]) -> bytes:
    from foretype.model.tagger import load_tagger

    return load_tagger().tag(tokens)


class Counts:
    """The counts of some sentences of one topic."""

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._words: Counter[str] = Counter()
        self._openings: Counter[str] = Counter()
        self._mappings: Counter[tuple[str, str, str]] = Counter()
        self._word_tags: Counter[tuple[str, int]] = Counter()
        self._tag_mappings: Counter[tuple[int, int, int]] = Counter()

    def add(self, tokens: Sequence[str], tag_codes: bytes) -> int:
        """Count a sentence, from its START. Returns its number of words."""
        written = tokens[1:]
        words = list(filter(is_word, written))
        self._words.update(words)
        self._openings.update(written[:1])

        # ones[i], twos[i] and threes[i] are the contexts that begin at token i.
        ones = [token.lower() for token in tokens]
        twos = list(map(" ".join, zip(ones, ones[1:], strict=False)))  # noqa: RUF007
        threes = map(" ".join, zip(twos, ones[2:], strict=False))
        earlier = ["", *ones[:1], *twos]
        self._mappings.update(zip(ones, written, repeat("")))
        self._mappings.update(zip(twos, written[1:], repeat("")))
        self._mappings.update(zip(threes, written[2:], earlier, strict=False))

        self._word_tags.update(zip(ones[1:], tag_codes, strict=False))
        padded = b"\0\0" + tag_codes
        self._tag_mappings.update(zip(padded, padded[1:], tag_codes, strict=False))
        return len(words)

    def rows(self, sign: int) -> dict[str, Iterable[tuple[Any, ...]]]:
        """The rows to add to each table; `sign` is -1 for sentences that are unlearnt."""
        topic = self._topic
        return {
            "words": (
                (form, topic, sign * count, sign * self._openings[form])
                for form, count in self._words.items()
            ),
            "phrase_mappings": ((*key, topic, sign * n) for key, n in self._mappings.items()),
            "word_tags": (
                (*key, sign * count) for key, count in self._word_tags.items() if is_word(key[0])
            ),
            "tag_mappings": ((*key, sign * count) for key, count in self._tag_mappings.items()),
        }
