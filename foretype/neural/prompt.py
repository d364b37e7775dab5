"""What the neural model reads: a prompt, then the text being written."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from foretype.model.vocabulary import Vocabulary
from foretype.text.credentials import redact_secrets
from foretype.text.tokens import REDACTED, WORD, capitalise

_PROMPT_CHARACTERS = 800
_LONGEST_OPENING = 120
_SHORT_TEXT, _LONG_TEXT = 45, 1200  # characters
_LIKE_A_MESSAGE = -0.1
_SPACES = re.compile(r"[ \t]+")
_SENTENCE_START = re.compile(r"(?:^|(?<=[a-z]{3}[.!?] ))[a-z]", re.MULTILINE)

Openings = Callable[[], list[str]]
"""Gives the first sentences of the writer's latest texts. Equal ones give the same."""


class Prompt(NamedTuple):
    text: str
    stands_apart: bool
    """The text being written is to be read as a new document, not as one more line of this."""


_NONE = Prompt("\n", stands_apart=False)


class Prompts:
    """Chooses one document's prompts. One that `keeps` never swaps a prompt under a longer text."""

    def __init__(self, keeps: bool) -> None:
        self._keeps = keeps
        self._openings: Openings | None = None
        self._lines = ""

    def choose(self, text: str, like_everyday: float, openings: Openings | None) -> Prompt:
        """While `text` is short, how the writer's texts begin, or example messages.

        A new prompt must be read afresh. So one stays a while after it stops helping, set apart
        from the text.
        """
        if openings is None or len(text) >= _LONG_TEXT:
            return _NONE
        is_short = len(text) < _SHORT_TEXT
        if openings != self._openings:
            if self._keeps and not is_short:  # the old one may hold something that was forgotten
                return _NONE
            own = _lines([opening for opening in openings() if len(opening) < _LONGEST_OPENING])
            self._lines = own if len(own) > _PROMPT_CHARACTERS / 2 else _examples() + own
            self._openings = openings
        return Prompt(self._lines, stands_apart=not is_short or like_everyday <= _LIKE_A_MESSAGE)


def tidied(text: str, vocabulary: Vocabulary) -> str:
    """`text` as the model knows English: single spaces, the usual capitals, and no secrets."""

    def with_capitals(word: re.Match[str]) -> str:
        written = word[0]
        known = written.islower() and vocabulary.base.knows(written)
        return vocabulary.forms[vocabulary.id_of(written)] if known else written

    text = _SPACES.sub(" ", redact_secrets(text, "…").replace("’", "'")).replace(" \n", "\n")
    return _SENTENCE_START.sub(lambda first: capitalise(first[0]), WORD.sub(with_capitals, text))


def _lines(texts: list[str]) -> str:
    """As many as fit, the first of them last: nearest to the text being written."""
    lines: list[str] = []
    room = _PROMPT_CHARACTERS
    for text in texts:
        if len(text) < room and REDACTED not in text and not any(text[-40:] in n for n in lines):
            lines.insert(0, f"{text}\n")
            room -= len(text)
    return "".join(lines)


@cache
def _examples() -> str:
    return (files("store") / "data" / "example_messages.txt").read_text("utf-8")
