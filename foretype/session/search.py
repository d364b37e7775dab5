"""Finds places in the whole text: the next blank, the next doubtful word, a sentence."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice, takewhile

import regex

from foretype.session.cursor import BLANK
from foretype.text.lines import FENCE
from foretype.text.place import flowed
from foretype.text.tokens import WORD, split_sentences, tokenize

Span = tuple[int, int]
_CODE_OR_CHUNK = regex.compile(r"(`+)[^`\n]+\1|[^\s`]+")
_NOT_WORDS = regex.compile(r"[\s>]+")  # all that joining wrapped lines can change
_PARAGRAPH = re.compile(r"(?:^[^\S\n]*\S.*\n?){1,500}", re.MULTILINE)
_CHUNK = re.compile(r"\S+")
_PASSAGE, _CONTEXT = 1200, 200  # characters


def next_blank(text: str, cursor: int) -> Span | None:
    match = BLANK.search(text, cursor) or BLANK.search(text)
    return match.span() if match else None


def words(text: str, cursor: int, is_wanted: Callable[[str], bool] = bool) -> Iterator[Span]:
    """The words of prose that end after the cursor, and then those from the start."""

    @cache
    def wanted(chunk: str) -> list[Span]:
        prose = tokenize(chunk)  # leaves out code and addresses
        found = (word for word in WORD.finditer(chunk) if word[0].replace("’", "'") in prose)
        return [word.span() for word in found if is_wanted(word[0])]

    def spans(start: int) -> Iterator[Span]:
        for first, last in _outside_fences(text):
            for chunk in _CODE_OR_CHUNK.finditer(text, max(first, start), max(last, start)):
                if not chunk[0].startswith("`"):
                    yield from ((chunk.start() + a, chunk.start() + b) for a, b in wanted(chunk[0]))

    line_start = text.rfind("\n", 0, cursor) + 1
    later = (span for span in spans(line_start) if span[1] > cursor)
    return chain(later, takewhile(lambda span: span[1] <= cursor, spans(0)))


def in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The text before a word, the word, and the text after it, with wrapped lines joined.

    Neighbouring words' contexts start at the same place, so that a model reads it only once.
    """
    passage = start - start % _PASSAGE
    first = max(0, passage - _CONTEXT)
    around = _unwrapped(text[first : passage + _PASSAGE + _CONTEXT])
    return around[: start - first], text[start:end], around[end - first :][:_CONTEXT]


def sentences(text: str, position: int = 0) -> Iterator[tuple[Span, str]]:
    """Each sentence that ends after `position` and has a word: its place, and it on one line."""
    for paragraph in _PARAGRAPH.finditer(text):
        if paragraph.end() <= position:
            continue
        lines, offset = _unwrapped(paragraph[0]), paragraph.start()
        chunks = _CHUNK.finditer(lines)
        for sentence in split_sentences(lines):
            own = list(islice(chunks, len(sentence.split())))
            if offset + own[-1].end() > position and WORD.search(sentence):
                yield (offset + own[0].start(), offset + own[-1].end()), sentence


def sentence_at(before: str, after: str) -> str:
    """The sentence that the cursor is in, or else the last one before it."""
    cursor, sentence = len(before.rstrip()), ""
    for (_, end), sentence in sentences(before + after):  # noqa: B007
        if end >= cursor:
            break
    return sentence


def _outside_fences(text: str) -> Iterator[Span]:
    start, fences = 0, FENCE.finditer(f"\n{text}")
    for opening in fences:
        yield start, opening.start()
        if not (closing := next(fences, None)):
            return
        start = closing.end() - 1
    yield start, len(text)


@lru_cache(maxsize=1)
def _unwrapped(text: str) -> str:
    """As `flowed`, but with a space for each character removed, so that no word moves."""
    gaps = iter(_NOT_WORDS.findall(flowed(text)))

    def joined(gap: regex.Match[str]) -> str:
        return " " * len(gap[0]) if "\n" not in next(gaps, "\n") and "\n" in gap[0] else gap[0]

    return str(_NOT_WORDS.sub(joined, text))
