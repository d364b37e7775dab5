"""Reads what stands around the cursor, without reading the whole text."""

from typing import NamedTuple

import regex

from foretype.session.buffer import Buffer
from foretype.text.lines import FENCE
from foretype.text.place import MESSAGE_GENRES, Genre, Place, place_of
from foretype.text.tokens import typed_word

WINDOW = 4000
_WINDOW_STEP = 500  # if the window slid with each letter, the predictor would begin each word anew
BLANK = regex.compile(r"(?<!\w)_{3,}(?!\w)")
_REST_OF_WORD = regex.compile(r"\w*(?:['’]\w+)*")


class Cursor(NamedTuple):
    """The text around the cursor, and the range that a suggestion would replace."""

    before: str
    after: str
    """The rest of the line, from `end` on."""
    start: int
    end: int
    """A suggestion replaces the text from `start` to `end`."""
    typed: str
    kind: str
    """One of word, blank (a selected ___) and selection, which gets no list."""
    place: Place = Place()

    @property
    def word_place(self) -> tuple[int, str, str]:
        """Stays the same while one word is being typed."""
        return self.start, self.before.removesuffix(self.typed)[-80:], self.kind

    @property
    def in_leading_space(self) -> bool:
        return not self.before.rpartition("\n")[2].strip(" \t")


class CursorReader:
    """Remembers how many code fences it has passed, so that it need not read the whole text."""

    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._fences_counted_to = 0
        self._in_fence = False

    def read(self, genre: Genre, owes_space: bool, is_new_word: bool) -> Cursor:
        """With `owes_space`, a space is meant at the cursor, though it is not written yet.

        Letters typed in front of a word make a new word; those typed inside it do not.
        """
        start, end = self._buffer.selected
        first = max(0, (start - WINDOW) // _WINDOW_STEP * _WINDOW_STEP)
        before = self._buffer.read(first, start)
        after = self._buffer.read(end, end + WINDOW).partition("\n")[0]
        if start != end:
            is_blank = end - start < WINDOW and BLANK.fullmatch(self._buffer.read(start, end))
            return Cursor(before, after, start, end, "", "blank" if is_blank else "selection")
        before += " " * owes_space
        typed = typed_word(before)
        rest = "" if is_new_word or not typed else rest_of_word(after)
        is_message = genre in MESSAGE_GENRES
        # A message's headers, and the line that starts its diff, are near its top.
        earlier = self._buffer.read(0, min(first, 2 * WINDOW)) if is_message else ""
        place = place_of(earlier + before, genre, self.count_fences_to(start))
        span = start - len(typed), end + len(rest)
        return Cursor(before, after[len(rest) :], *span, typed, "word", place)

    def count_fences_to(self, position: int) -> bool:
        """Whether a fence is open above the line of `position`. Call it before editing, too."""
        line_start = position - len(
            self._buffer.read(max(0, position - WINDOW), position).rpartition("\n")[2]
        )
        if line_start != self._fences_counted_to:
            passed = self._buffer.read(*sorted((self._fences_counted_to, line_start)))
            self._in_fence ^= len(FENCE.findall(f"\n{passed}")) % 2 == 1
            self._fences_counted_to = line_start
        return self._in_fence


def rest_of_word(after: str) -> str:
    match = _REST_OF_WORD.match(after)
    return match[0] if match else ""
