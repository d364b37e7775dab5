"""Candidates that are recalled whole and not built from words: literals, and a letter's names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from foretype.english.words import GREETINGS
from foretype.text.literals import Literal, literals_of, words_before
from store import lookups
from store.profile import Profile

_SENTENCES_READ = 3000
_SHORT_LINE = 30  # characters
# How much likelier a literal is after the word that it followed before, and after both words.
_AFTER_SAME_WORD, _AFTER_SAME_TWO = 25, 6
_SHARE = 0.3  # of a text's next words, repeat one of its earlier ones
_FEW_CHARACTERS = 1500
_CHARACTERS_A_WORD = 5.5
_ADDRESSEE = re.compile(
    r"^To: *\"?(?:[^\W\d_]+, )?([^\W\d_a-z][^\W\d_]+)\b(?![@.])"
    r"|^(?:On .*(?:\d|[AP]M),? \"?)?([^\W\d_a-z][^\W\d_]+)(?: [^\W\d_]+){0,2}\"?(?: <.*>)? wrote:",
    re.M,
)
_GREETING = re.compile(rf"(?i)(?:\A|\n)(?:{GREETINGS}),? \Z")


class LiteralIndex:
    """The literals of some lines, by their first two characters and by the word before them."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self.characters = 0
        self._counts: dict[str, dict[Literal, int]] = defaultdict(dict)
        for line in lines:
            self.characters += len(line)
            for literal in literals_of(line):
                start = literal.text[:2].lower()
                for key in {start, start[0], f" {literal.after}"}:
                    counts = self._counts[key]
                    counts[literal] = counts.get(literal, 0) + 1

    def add_weights(self, stem: str, context: tuple[str, str], weights: dict[str, float]) -> None:
        """Add the uses of each literal that starts with `stem`; those in `context` count more."""
        after, earlier = context
        for literal, uses in self._counts.get(stem[:2] or f" {after}", {}).items():
            fits_here = literal.after == after or not literal.text.endswith(":")
            if fits_here and literal.text.lower().startswith(stem):
                if literal.after == after:
                    uses *= _AFTER_SAME_WORD * (
                        _AFTER_SAME_TWO if literal.earlier == earlier else 1
                    )
                weights[literal.text] = weights.get(literal.text, 0) + uses


class Habits:
    """What the user's newest sentences hold: literals, and what follows a line like `Cheers,`."""

    def __init__(self, profile: Profile | None) -> None:
        rows = lookups.latest_with_sources(profile, _SENTENCES_READ) if profile else []
        self.literals = LiteralIndex(text for _, text in rows)
        self._next_lines: dict[str, Counter[str]] = defaultdict(Counter)
        for (source, line), (next_source, following) in pairwise(rows):
            if source == next_source and len(line) < _SHORT_LINE and line[-1] not in ".?":
                self._next_lines[line.lower()][following] += 1

    def next_lines(self, before: str) -> dict[str, float]:
        """Short lines that followed the last line of `before`, with their probabilities."""
        last = before[-2 * _SHORT_LINE :].rstrip().rpartition("\n")[2]
        counts = self._next_lines.get(last.lower()) if before.endswith("\n") else None
        if not counts:
            return {}
        total = counts.total() + 0.5
        return {text: n / total for text, n in counts.most_common(3) if len(text) < _SHORT_LINE}


def literal_chances(
    groups: Iterable[Iterable[LiteralIndex]], line: str, stem: str
) -> dict[str, float]:
    """The probability that each literal comes after `line`. A group of indexes is one text."""
    chances: dict[str, float] = {}
    context, stem = words_before(line), stem.lower()
    for indexes in groups:
        weights: dict[str, float] = {}
        characters = _FEW_CHARACTERS
        for index in indexes:
            index.add_weights(stem, context, weights)
            characters += index.characters
        for text, weight in weights.items():
            odds = _SHARE * weight * _CHARACTERS_A_WORD / characters
            chances[text] = chances.get(text, 0) + odds / (1 + odds)
    return chances


def addressee(text: str) -> str:
    """The first name of the person whom a mail answers or is addressed to; "" if there is none."""
    found = _ADDRESSEE.search(text[:5000]) if "To:" in text or " wrote:" in text else None
    return (found[1] or found[2]) if found else ""


def is_greeting(before: str) -> bool:
    return bool(_GREETING.search(before[-20:]))
