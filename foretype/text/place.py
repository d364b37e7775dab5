"""What kind of place the cursor is in, and which line breaks only wrap a paragraph.

Capitals, spacing, wrapping, speech and every predictor take their answer from here.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from foretype.text.lines import COMMENT, FENCE, LineKind, is_indented_code, kind_of_line, margin_of
from foretype.text.tokens import MAX_CHUNK, has_unsure_end, typed_word
from foretype.text.wrapping import join_wrapped, soft_breaks

Genre = Literal["prose", "commit", "mail", "code"]
"""What a whole text is. Only a file's name can tell; any other text counts as prose."""
MESSAGE_GENRES: tuple[Genre, ...] = ("commit", "mail")
Span = Literal["words", "code", "address", "number"]

_BLANK_LINES = re.compile(r"(\n(?:[ \t]*\n)+)")
_FIRST_WORD = re.compile(r"[\s>]*\S*\s?")
_SPAN_READ = 300
_LINE_READ = 2000  # characters
_DIFF = re.compile(r"^(?:diff --git |@@ -\d|\S+ -+ >8 -+$)", re.M)
_HEADERS = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*[\w-]+:.*(?:\n[ \t].*)*")
_CLOSERS = {"(": ")", "[": "](", "<": ">", "“": "”"} | {
    mark: mark for mark in ("`", '"', "*", "**", "_", "~~")
}
_PAIRED = re.compile(r"```+|[`()\[\]<>\"“”\n]|\*\*?|~~|(?<!\w)_(?!_)|_(?!\w)")
_LINK_TARGET = re.compile(r"\](?:\([^()\s]*\)|\[\w*\])")
_STEM = re.compile(r"(?:.*(?:[`(\[{<\"“—–]|\w--|\.\.\.))?[*_~'‘]*?(?=~/|[^*_~'‘]|\Z)")
_NUMBER = re.compile(r"[^\w\s]?\d+(?:[.,:/]\d+)*[.,:/]?|[£$€¥#~]")
_ADDRESS = re.compile(
    r"://|@|\\|\A[~.]*/|\A\.\w|/\S*/|\w::|\A[A-Z]{2,}-\d*\Z"
    r"|\w\w\.(?:[a-z\d][\w.]*)?\Z"  # `config.yaml`, but not `e.g.` or `end.Then`
)
_OPTION = re.compile(r"--?[a-z]|--\Z")


class Place(NamedTuple):
    line: LineKind = "prose"
    span: Span = "words"
    stem: str = ""
    """What is written so far of the word, path, address or number at the cursor."""
    closer: str = ""
    """What would close the innermost open code span, link, bracket, emphasis or quotation."""

    @property
    def is_prose(self) -> bool:
        return self.line not in ("code", "comment")


def place_of(before: str, genre: Genre = "prose", in_fence: bool | None = None) -> Place:
    """For a commit or a mail, give all the text before the cursor. Otherwise its end is enough,
    if `in_fence` says whether the cursor's line comes after an open code fence.
    """
    line = before[-_LINE_READ:].rpartition("\n")[2]
    if in_fence is None:
        in_fence = len(FENCE.findall(f"\n{before}")) % 2 == 1
    kind = "code" if in_fence or genre == "code" else _kind_in_text(before, line, genre)
    chunk = "" if not line or line[-1].isspace() else line[-MAX_CHUNK:].rsplit(maxsplit=1)[-1]
    opening = _STEM.match(chunk)
    stem = max(chunk[opening.end() :] if opening else chunk, typed_word(chunk), key=len)
    closer = "" if kind in ("code", "comment") else closer_of(before)
    return Place(kind, _span(chunk, stem, kind, closer), stem, closer)


def closer_of(before: str) -> str:
    """See `Place.closer`. What is opened may be closed on a later line of its paragraph."""
    text, waiting = before[-_SPAN_READ:].rpartition("\n\n")[2], [""]
    for found in _PAIRED.finditer(text):
        mark, left, right = found[0], text[: found.start()][-1:], text[found.end() :][:1]
        if mark in (waiting[-1], waiting[-1].removesuffix("(")) and (mark == "`" or left.strip()):
            waiting.pop()
        elif mark == "\n":
            waiting = waiting if kind_of_line(text[found.end() :]) == "prose" else [""]
        elif waiting[-1] != "`" and mark in _CLOSERS and not right.isspace():
            waiting += [_CLOSERS[mark]] if mark in "([" or not left.isalnum() else []
    return waiting[-1]


def flowed(text: str) -> str:
    """`text` with a space for each line break that only wraps a paragraph.

    The last line may be unfinished. Its first letter, if it has one, is evidence too.
    """
    earlier, blank_line, last = text.rpartition("\n\n")
    return _flowed_finished(earlier + blank_line) + _flowed(last)


def without_link_targets(text: str) -> str:
    """A sentence reads on past `](address)`."""
    return _LINK_TARGET.sub("]", text) if "]" in text else text


def deciding_initial(before: str, typed: str) -> str:
    """A letter of the case that `typed` starts in, if that can tell whether a sentence goes on."""
    _, has_break, line = before[-MAX_CHUNK:].rpartition("\n")
    if not typed or not ((has_break and line == margin_of(line)) or has_unsure_end(line)):
        return ""
    return "A" if typed[0].isupper() else "a"


def _flowed(text: str) -> str:
    return "".join([_flowed_paragraph(p) if "\n" in p else p for p in _BLANK_LINES.split(text)])


_flowed_finished = lru_cache(maxsize=4)(_flowed)


def _flowed_paragraph(paragraph: str) -> str:
    finished, _, last = paragraph.rpartition("\n")
    first_word = _FIRST_WORD.match(last)
    start = first_word[0] if first_word else ""
    return _flowed_start(f"{finished}\n{start}") + last[len(start) :]


@lru_cache(maxsize=500)  # a text being typed is read again at every word
def _flowed_start(paragraph: str) -> str:
    if not paragraph.strip():
        return paragraph
    lines = paragraph.split("\n")
    return "\n".join(join_wrapped(lines, soft_breaks(lines)))


def _kind_in_text(before: str, line: str, genre: Genre) -> LineKind:
    if genre in MESSAGE_GENRES and _DIFF.search(before):
        return "code"
    if genre == "mail" and _HEADERS.fullmatch(before):
        return "field"
    if genre == "commit":
        if COMMENT.match(line):
            return "comment"
        earlier = before[: len(before) - len(line)].split("\n")
        if is_indented_code(line, reversed(earlier)):
            return "code"
        if all(not each.strip() or COMMENT.match(each) for each in earlier):
            return "heading"
    return kind_of_line(line)


def _span(chunk: str, stem: str, kind: LineKind, closer: str) -> Span:
    if _NUMBER.fullmatch(stem):
        return "number"
    if closer == "`":
        return "code"
    if _ADDRESS.search(stem) or chunk.removesuffix(stem).endswith("]("):
        return "address"
    return "code" if kind in ("code", "comment") or _OPTION.match(stem) else "words"
