"""Where the lines of a paragraph should break, and at what width a text has been wrapped."""

import re
from collections.abc import Iterator
from itertools import compress, pairwise
from typing import NamedTuple

from foretype.text.characters import columns
from foretype.text.lines import (
    COMMENT,
    FENCE,
    MARGIN,
    RUNNING_TEXT,
    head_of,
    kind_of_line,
    margin_of,
)
from foretype.text.place import place_of
from foretype.text.wrapping import soft_breaks

MESSAGE_WIDTH = 72
_USUAL_WIDTHS = (MESSAGE_WIDTH, 80, 100, 120)
_SAMPLE, _LONGEST_SPAN = 20_000, 2000  # characters
_GAP = re.compile(rf" *\n{MARGIN.pattern}| +")
# First in a line, these would be a comment to Git, or could grow into a bullet or an underline.
_NEVER_FIRST = re.compile(rf"{COMMENT.pattern}|(?:[-+*=~]+|\d{{1,3}})(?!\S)")


class Respacing(NamedTuple):
    """White space, a margin or a bullet, to be put in place of a range that holds no more."""

    start: int
    end: int
    text: str


def fill(paragraph: str, width: int, typing_at: int | None = None) -> Iterator[Respacing]:
    """The changes that fill each line. A word, an address or a code span is never broken.

    With `typing_at`, words only move down, as far as they must, and the spaces before that
    position stay, since the next key may move them.
    """
    first, *others = paragraph.split("\n")
    margin = margin_of(others[0] if others else first)
    if not others:
        margin += re.sub(r"\S", " ", head_of(first)[len(margin) :])
    gaps = [*_gaps(paragraph, typing_at), (len(paragraph), len(paragraph))]
    column, has_overflow = columns(paragraph[: gaps[0][0]].expandtabs(4)), False
    for (start, end), (word_end, _) in pairwise(gaps):
        old, word = paragraph[start:end], paragraph[end:word_end]
        is_break = "\n" in old
        new = " " if is_break else old
        fits = column + len(new) + columns(word.rstrip(" ")) <= width
        if is_break and typing_at is not None and not (has_overflow and fits):
            return
        if fits:
            column, has_overflow = column + len(new), has_overflow and not is_break
        else:
            new, column, has_overflow = f"\n{margin}", len(margin.expandtabs(4)), True
        column += columns(word)
        if new != old:
            yield Respacing(start, end, new)


def is_full(line: str, following: str, width: int) -> bool:
    """Whether wrapping at `width` would break just where `line` ends."""
    word = following[len(margin_of(following)) :].partition(" ")[0]
    return columns(line) <= width < columns(f"{line} {word}")


def wrapped_width(text: str) -> int | None:
    """The width that best explains the line breaks of `text`; None unless it is hard-wrapped."""
    prose = "\n\n".join(FENCE.split(f"\n{text[:_SAMPLE]}")[::2])
    paragraphs = [part.split("\n") for part in re.split(r"\n\s*\n", prose.strip())]
    breaks = [pair for each in paragraphs for pair in compress(pairwise(each), soft_breaks(each))]
    breaks = [pair for pair in breaks if "://" not in pair[0]]  # an address may stick out
    if len(breaks) < 2:
        return None
    least = sorted(columns(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    width = max(
        range(least, least + 12),
        key=lambda width: (sum(is_full(*pair, width) for pair in breaks), width in _USUAL_WIDTHS),
    )
    too_long = sum(
        columns(line) // width
        for line in prose.split("\n")
        if columns(line) > width + 10 and kind_of_line(line) in RUNNING_TEXT and "://" not in line
    )
    # A few short lines are more often notes or verse than a narrow page.
    return width if len(breaks) >= max(2 * too_long, 6 * (width < 60)) else None


def _gaps(paragraph: str, typing_at: int | None) -> Iterator[tuple[int, int]]:
    """The white space where a line does break, or may."""
    for gap in _GAP.finditer(paragraph, len(head_of(paragraph)), len(paragraph.rstrip(" "))):
        start, end = gap.span()
        if typing_at is not None and start < typing_at <= end:
            start = typing_at
        if "\n" in gap[0] or (start < end and _may_break(paragraph, start, end)):
            yield start, end


def _may_break(paragraph: str, start: int, end: int) -> bool:
    line = paragraph[max(0, start - _LONGEST_SPAN) : end].rpartition("\n")[2]
    following = paragraph[end : end + 30].partition("\n")[0]
    return not (
        _NEVER_FIRST.match(following)
        or kind_of_line(f"{following} ") != "prose"
        or paragraph[start - 1] == "\\"  # last in a line, Markdown's forced break
        or ("`" in line and place_of(line, in_fence=False).span != "words")
    )
