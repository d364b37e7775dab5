"""Follows which words of a changing text may be learnt: those that the writer wrote unpaused."""

import fnmatch
import glob
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from foretype.text.tokens import REDACTED, WORD

_STEM = 3  # a withheld word stays withheld while its ending is typed or mended
_SHARED_BY_VERSIONS = 0.3
_BLANKS = re.compile(rf"{REDACTED}(?:[^\w{REDACTED}]*{REDACTED})+")


class Sentence(NamedTuple):
    text: str
    own: str
    """The text with each withheld word blanked out; "" if all of them are."""


class Authorship:
    """Compares whole versions of the text, so it needs no record of the edits between them."""

    def __init__(self, loaded: Sequence[str], stored: Sequence[str]) -> None:
        """Of the loaded sentences, only those that were learnt before are the writer's."""
        self._sentences = [Sentence(text, "") for text in loaded]
        self._removed: dict[str, str] = {}  # so that undo, or cut and paste, changes nothing
        for partial in self._adopt(stored).elements():
            if REDACTED in partial:
                self._adopt_partial(partial)
        self._learnt = Counter(stored)

    def is_all_own(self) -> bool:
        return all(sentence.own == sentence.text for sentence in self._sentences)

    def update(self, texts: Sequence[str], *, own: bool) -> None:
        """Take the text as it is now. `own` says whether its new words may be learnt."""
        earlier: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in reversed(self._sentences):
            earlier[sentence.text].append(sentence)
        kept = [earlier[text].pop() if earlier[text] else None for text in texts]
        removed = [sentence for unmatched in earlier.values() for sentence in unmatched]
        edits = _Edits(removed, own)
        self._sentences = []
        for text, unchanged in zip(texts, kept, strict=True):
            if unchanged:
                self._sentences.append(unchanged)
            elif text in self._removed and (own or self._removed[text] != text):
                self._sentences.append(Sentence(text, self._removed[text]))
            else:
                self._sentences.append(Sentence(text, edits.own_part(text)))
        self._removed.update(removed)

    def to_learn(self, stored: Sequence[str]) -> list[str]:
        """What the document's source should hold, given what it holds now."""
        self._adopt(stored)
        own = [sentence.own for sentence in self._sentences if sentence.own]
        self._learnt = Counter(own)
        return own

    def disown_learnt(self) -> None:
        """Withhold from now on all that has been learnt so far."""
        self._sentences = [
            Sentence(text, "" if own in self._learnt else own) for text, own in self._sentences
        ]

    def _adopt(self, stored: Sequence[str]) -> Counter[str]:
        """Count stored sentences as the writer's. Returns those that are not in the text."""
        unclaimed = Counter(stored) - Counter(sentence.own for sentence in self._sentences)
        for index, (text, own) in enumerate(self._sentences):
            if own != text and unclaimed[text]:
                unclaimed[text] -= 1
                self._sentences[index] = Sentence(text, text)
        return unclaimed

    def _adopt_partial(self, partial: str) -> None:
        pattern = re.compile(fnmatch.translate(glob.escape(partial).replace(REDACTED, "*")))
        for index, (text, own) in enumerate(self._sentences):
            if not own and pattern.match(text):
                self._sentences[index] = Sentence(text, partial)
                return


class _Edits:
    """The words of the sentences that went. In those that came, each keeps its standing."""

    def __init__(self, removed: Sequence[Sentence], new_words_are_own: bool) -> None:
        self._own = Counter(word for sentence in removed for word in _words(sentence.own))
        self._withheld = Counter(w for sentence in removed for w in _words(sentence.text))
        self._withheld -= self._own
        self._stems = Counter(word[:_STEM] for word in self._withheld.elements())
        self._new_words_are_own = new_words_are_own

    def own_part(self, text: str) -> str:
        if self._new_words_are_own and not self._withheld:
            return text
        own = str(WORD.sub(self._blank_if_withheld, text))
        if own == text:
            return text
        return _BLANKS.sub(REDACTED, own) if any(map(str.isalpha, own)) else ""

    def _blank_if_withheld(self, match: regex.Match[str]) -> str:
        word = match[0].lower()
        stem = word[:_STEM]
        if self._withheld[word] > 0 or (self._own[word] <= 0 and self._stems[stem] > 0):
            self._withheld[word] -= 1
            self._stems[stem] -= 1
            return REDACTED
        self._own[word] -= 1
        return str(match[0]) if self._new_words_are_own or self._own[word] >= 0 else REDACTED


def is_another_text(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a file was reused for something new, rather than edited."""
    gone = set(old) - set(new)
    if len(gone) <= 1 and all(any(text.startswith(start) for text in new) for start in gone):
        return False  # at most, it had been saved in the middle of a sentence
    # Two letters share their greeting and their signature.
    formulas = {
        text for text in set(old) & set(new) if text.count(" ") < 4 and text[-1] not in ".?!"
    }
    old_pairs, new_pairs = _word_pairs(set(old) - formulas), _word_pairs(set(new) - formulas)
    return len(old_pairs & new_pairs) < _SHARED_BY_VERSIONS * min(len(old_pairs), len(new_pairs))


def _words(text: str) -> list[str]:
    return list(WORD.findall(text.lower()))


def _word_pairs(sentences: Iterable[str]) -> set[tuple[str, str]]:
    return {pair for text in sentences for pair in pairwise(["", *_words(text), ""])}
