"""Tags and counts the sentences that are about to be added or removed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from foretype.learning.counts import Counts
from foretype.learning.initials import initials_of
from foretype.text.tokens import tokenize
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


def _tag(tokens: list[str]) -> bytes:
    from foretype.grammar.tagger import load_tagger  # heavy, and not needed to unlearn

    return load_tagger().tag(tokens)
