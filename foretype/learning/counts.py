"""The counts that sentences give: words, phrase mappings and their tag codes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from foretype.text.tokens import is_word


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
