"""Finds what people retype letter for letter: identifiers, paths, addresses, tickets, numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from foretype.text.lines import head_of
from foretype.text.tokens import GAP, MAX_CHUNK, REDACTED, tokenize

CODE_SPAN = "`"
"""Stands for the word before a literal that opens a code span."""
LINE_START = "\n"

_LONGEST = 100
_CHUNK_WITH_SIGNS = re.compile(r"(?<!\S)(?![(\"“]?[^\W\d_]+(?:['’][a-z]+)?[.,;!?)\"”]*(?!\S))\S+")
_LITERAL = re.compile(
    r"(?:--?(?=[a-zA-Z])|[~.]{0,2}/|[.#@$£€](?=\w))?\w+(?:(?:://|::|[-./:@+=?&#%]|(?<=\d),(?=\d))"
    r"[./-]{0,2}\w+)*(?:%|/(?!\w))?"
)
_LABEL = re.compile(r"[a-z][\w/.-]*:\Z")  # as in `parser: accept tabs`
_PART = re.compile(r"(?<=[/.:@=])[^\W\d]")
_EDGES = "\"'“”‘’()[]*_`"


class Literal(NamedTuple):
    text: str
    after: str
    """The word before it, lower-cased; or CODE_SPAN or LINE_START."""
    earlier: str
    """The word before that."""


@lru_cache(maxsize=4)  # the same for each letter of a word
def words_before(line: str) -> tuple[str, str]:
    """`Literal.after` and `Literal.earlier`, for what would come at the end of `line`."""
    words = [word.strip(_EDGES).lower() for word in line[-60:].split()[-3:]]
    words = ["", LINE_START, *filter(None, words)]
    return (CODE_SPAN, words[-1]) if line.endswith("`") else (words[-1], words[-2])


@lru_cache(maxsize=4000)  # a text being typed is read again at every word
def literals_of(line: str) -> tuple[Literal, ...]:
    """Those that are not plain words, and the words of code, which no other predictor counts."""
    found = []
    for chunk in _CHUNK_WITH_SIGNS.finditer(line, len(head_of(line))):  # past a list's number
        if not chunk.start() and _LABEL.match(chunk[0]):
            found.append(Literal(chunk[0], LINE_START, ""))
        for offset, text in _in_chunk(chunk[0]):
            start = chunk.start() + offset
            found.append(Literal(text, *words_before(line[max(0, start - 60) : start])))
    return tuple(found)


@lru_cache(maxsize=4000)
def _in_chunk(chunk: str) -> list[tuple[int, str]]:
    if len(chunk) > MAX_CHUNK or REDACTED in chunk:
        return []
    is_code, found = GAP in tokenize(chunk), []
    for literal in _LITERAL.finditer(chunk):
        text = literal[0]
        if len(text) <= _LONGEST and (is_code or not text.strip("_").isalpha()):
            found.append((literal.start(), text))
            if "://" not in text and "@" not in text:  # `worker.rs` of `src/worker.rs`
                parts = [part.start() for part in _PART.finditer(text)] if is_code else []
                found += [(literal.start() + at, text[at:]) for at in parts[-2:]]
    return found
