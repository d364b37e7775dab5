"""Tells hard-wrapped paragraphs from lines that each stand alone."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

_CLOSED = re.compile(r"(?<!Mr|Ms|Dr)(?<!Mrs)[.!?:…][\"'”’)\]*_]*\Z")
_SENTENCE_END = re.compile(r"[.!?](?!\S)")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)])\s")
_NEEDS_MORE = re.compile(r" (?:the|an?|and|or|but|of|to|in|at|for|with|from|my|our|your)\Z")
_FULL = 0.8  # of the width: proportional fonts and hand wrapping leave a ragged edge
_NARROWEST, _USUAL, _WIDEST = 28, 55, 135


def unwrap(text: str) -> Iterator[str]:
    """The paragraphs of `text`, whose lines end in "\\n"."""
    for filled, group in groupby(map(str.rstrip, text.split("\n")), key=bool):
        if filled:
            lines = list(group)
            width = _wrapping_width(lines)
            paragraph = lines[:1]
            for line, following in pairwise(lines):
                if not (width and _was_wrapped(line, following, width)):
                    yield " ".join(map(str.strip, paragraph))
                    paragraph = []
                paragraph.append(following)
            yield " ".join(map(str.strip, paragraph))


def _wrapping_width(lines: list[str]) -> int | None:
    """The width at which `lines` were wrapped, if most broken sentences break there."""
    if len(lines) == 1:
        return None
    # An address cannot be wrapped, so it says nothing of the width.
    lengths = sorted(len(line) for line in lines if "://" not in line) or [0]
    width = lengths[len(lengths) * 9 // 10]
    if not _NARROWEST <= width <= _WIDEST:
        return None
    breaks = [(a, b) for a, b in pairwise(lines) if not _CLOSED.search(a[-6:])]
    run_on = [(a, b) for a, b in breaks if b.lstrip()[0].islower() or _NEEDS_MORE.search(a[-6:])]
    punctuated = any(map(_SENTENCE_END.search, lines))
    if not (run_on and punctuated) and (width < _USUAL or not (run_on or punctuated)):
        return None
    evidence = run_on or breaks
    if len(lines) > 4 and len(run_on) * 5 < len(lines):  # wrapping breaks most sentences
        return None
    full = sum(_is_full(line, following, width) for line, following in evidence)
    return width if full * 3 >= len(evidence) * 2 > 0 else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > width * _FULL


def _was_wrapped(line: str, following: str, width: int) -> bool:
    if _LIST_ITEM.match(following):
        return False
    return _is_full(line, following, width) or bool(_NEEDS_MORE.search(line[-6:]))
