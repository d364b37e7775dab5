"""The one tokenizer, for building models, learning and typing.

Text is cut at white space into chunks, and each chunk's tokens do not depend on its neighbours.
So chunks can be cached, and a growing text is read from where it left off. Every line break ends a
sentence: pass wrapped text through `place.flowed` first.

A stored sentence is unlearnt by tokenizing it again, so its tokens must never change.
"""

import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

import regex

from foretype.english.words import ABBREVIATIONS, MAY_END
from foretype.text.secrets import looks_secret

START = "<s>"
NUMBER = "<n>"
GAP = "<x>"
"""Stands for whatever is not prose: an address, code, a secret, a forgotten word."""
REDACTED = "▒"
"""Replaces secrets and forgotten words in stored sentences. It is read as a GAP."""
MARKS = (START, GAP, NUMBER, *".,;:!?-—…/&%$()“”")
"""Every token that is not a word."""

MAX_WORD = 48
MAX_CHUNK = 200

WORD = regex.compile(r"\w+(?:['’]\w+)*")
_TYPED_WORD = regex.compile(r"(?r)\w[\w'’]*")
# A word starts with a letter: the joiners and selectors inside an emoji are word characters too.
_PIECE = regex.compile(
    r"\d+(?:[.,:]\d+)+|[\p{L}\d_]\w*(?:'\w+)*|\.{2,}|-{2,}|[.,;:!?\-–—…/&%$()\"“”▒]"
)
_NOT_PROSE = regex.compile(r"://|\Awww\.|\w@\w|`|\\\w|\w=\w|\A[~.]{0,2}/\w+/")
_SENTENCE_END = regex.compile(r"[.!?。！？][\"'”’)\]*_]*\Z")
_ABBREVIATION = regex.compile(rf"\W*(?:{ABBREVIATIONS}|(?:\p{{L}}\.)+\p{{L}}|(?!I)\p{{Lu}})\.\Z")
_UNSURE_END = regex.compile(rf"(?:\A\W*(?:{MAY_END})\.|\.\.|[!?][\"'”’)\]])[\"'”’)\]*_]*\Z")
_ACCENTS = regex.compile(r"[\p{Mn}'’]")
_SAME_PUNCTUATION = {"–": "—", REDACTED: GAP}


class _End(IntEnum):
    NO = 0
    UNSURE = 1
    SURE = 2


def typed_word(before: str) -> str:
    """The partly typed word at the end of `before`, which a suggestion replaces."""
    return _last_word(before[-MAX_CHUNK:])


@lru_cache(maxsize=4)  # each step of making a list asks
def _last_word(text: str) -> str:
    match = _TYPED_WORD.match(text)
    return match[0] if match else ""


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_word(token: str) -> bool:
    return token[:1].isalnum()


def fold(text: str) -> str:
    """The spelling that typed letters are matched with: no case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    return str(_ACCENTS.sub("", unicodedata.normalize("NFD", text.lower())))


def _token(piece: str, opens_chunk: bool) -> str:
    first = piece[0]
    if first.isalnum() or WORD.match(first):
        piece = piece.strip("_")
        if not piece or len(piece) > MAX_WORD or not is_word(piece):
            return GAP
        return piece if any(map(str.isalpha, piece)) else NUMBER
    if len(piece) > 1:
        return "…" if first == "." else "—"
    if first == '"':
        return "“" if opens_chunk else "”"
    return "—" if first == "-" and opens_chunk else _SAME_PUNCTUATION.get(first, first)


@lru_cache(maxsize=20_000)
def _read_chunk(chunk: str) -> tuple[tuple[str, ...], _End]:
    """A chunk's tokens, and whether it ends a sentence."""
    ends = _End.SURE if _SENTENCE_END.search(chunk[-8:]) else _End.NO
    if len(chunk) > MAX_CHUNK or _NOT_PROSE.search(chunk) or looks_secret(chunk):
        return ((GAP, chunk[-1]) if chunk[-1] in ".,;:!?" else (GAP,)), ends
    plain = unicodedata.normalize("NFC", chunk).replace("’", "'")
    tokens = tuple(_token(m[0], m.start() == 0) for m in _PIECE.finditer(plain))
    if ends and _UNSURE_END.search(chunk):
        return tokens, _End.UNSURE
    return tokens, _End.NO if ends and _ABBREVIATION.match(chunk) else ends


def _ends_before(ends: _End, following: str) -> bool:
    """After `etc.`, `...` or `?"`, a small letter or a digit carries the sentence on."""
    return ends == _End.SURE or not (following[:1].islower() or following[:1].isdigit())


def has_unsure_end(before: str) -> bool:
    """Whether it takes the next letter to tell if a sentence starts after `before`."""
    last = before[-MAX_CHUNK:].rsplit(maxsplit=1)[-1:]
    return bool(last) and _read_chunk(last[0])[1] == _End.UNSURE


def extend(tokens: list[str], text: str, following: str = "", *, finished: bool = True) -> None:
    """Add the tokens of `text` to a list that begins with START; each sentence gets a START.

    `following` is what comes after `text`, if that is known. Unless `finished`, a last chunk
    with no space after it does not end its sentence: `3.` may yet become `3.5`.
    """
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        ends = _End.NO
        for chunk in line.split():
            if ends and _ends_before(ends, chunk) and tokens[-1] != START:
                tokens.append(START)
            pieces, ends = _read_chunk(chunk)
            if tokens[-1] == START:  # bullets and opening quotes leave the sentence unstarted
                while pieces and not is_word(pieces[0]) and pieces[0] not in (NUMBER, GAP):
                    pieces = pieces[1:]
            tokens += pieces
        closed = ends and _ends_before(ends, following) and (finished or line[-1].isspace())
        if (closed or number < len(lines)) and tokens[-1] != START:
            tokens.append(START)


def tokenize(text: str) -> list[str]:
    """The tokens of finished text, as cased. START comes before each sentence, and not last."""
    tokens = [START]
    extend(tokens, text)
    return tokens[:-1] if tokens[-1] == START else tokens


def split_sentences(text: str) -> Iterator[str]:
    """The sentences of `text`, as written but for white space. A line break ends one too."""
    for line in text.split("\n"):
        chunks: list[str] = []
        ends = _End.NO
        for chunk in line.split():
            if ends and _ends_before(ends, chunk):
                yield " ".join(chunks)
                chunks = []
            chunks.append(chunk)
            ends = _read_chunk(chunk)[1]
        if chunks:
            yield " ".join(chunks)


def starts_sentence(before: str) -> bool:
    """Whether a word written straight after `before` opens a sentence."""
    tokens = [START]
    extend(tokens, before[-MAX_CHUNK:], finished=False)
    return tokens[-1] == START
