"""TextArea's document and wrapping, made faithful and independent of the text's length."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from textual._cells import cell_len, cell_width_to_column_index
from textual._wrap import compute_wrap_offsets
from textual.document._document import Document, EditResult, Location
from textual.document._wrapped_document import WrappedDocument
from textual.expand_tabs import expand_tabs_inline
from textual.geometry import Offset, clamp

from foretype.formats.cells import MARKS
from foretype.text.display import CONTROL_PICTURES

TAB_WIDTH = 4
_MASKS = {code: picture for code, picture in CONTROL_PICTURES.items() if code != ord("\t")}
NO_WIDTH = "\N{ZERO WIDTH SPACE}"
_MASKS |= dict.fromkeys(map(ord, MARKS), ord(NO_WIDTH))
_NOT_ONE_CELL = re.compile(r"[^ -¬®-˿Ͱ-҂‐-‧‰-⁞€]")


class Lines(Document):
    """Breaks lines at "\\n" alone, where Textual also does at form feeds and the like."""

    def __init__(self, text: str) -> None:
        super().__init__("")
        self._lines = text.split("\n")
        self.length = len(text)
        # A row and its position. Positions are counted from here, and edits are seldom far.
        self._row = self._row_start = 0

    def position(self, location: Location) -> int:
        row, column = location
        passed = self._lines[min(row, self._row) : max(row, self._row)]
        distance = sum(map(len, passed)) + len(passed)
        self._row_start += distance if row > self._row else -distance
        self._row = row
        return self._row_start + column

    def location(self, position: int) -> Location:
        if position == 0:  # reading the whole text must not walk to both its ends
            return 0, 0
        if position >= self.length:
            return len(self._lines) - 1, len(self._lines[-1])
        while position < self._row_start:
            self._row -= 1
            self._row_start -= len(self._lines[self._row]) + 1
        while position > self._row_start + len(self._lines[self._row]):
            self._row_start += len(self._lines[self._row]) + 1
            self._row += 1
        return self._row, position - self._row_start

    def get_text_range(self, start: Location, end: Location) -> str:
        (top, left), (bottom, right) = sorted((start, end))
        if top == bottom:
            return self._lines[top][left:right]
        between = self._lines[top + 1 : bottom]
        return "\n".join([self._lines[top][left:], *between, self._lines[bottom][:right]])

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        (top, left), (bottom, right) = sorted((start, end))
        replaced = self.get_text_range(start, end)
        self.position((top, 0))  # this row's position outlasts the edit
        lines = (self._lines[top][:left] + text).split("\n")
        end_location = (top + len(lines) - 1, len(lines[-1]))
        lines[-1] += self._lines[bottom][right:]
        self._lines[top : bottom + 1] = lines
        self.length += len(text) - len(replaced)
        return EditResult(end_location, replaced)


class Wrapping(WrappedDocument):
    """Textual's keeps tables with an entry for each screen row, and walks them on every key."""

    def wrap(self, width: int, tab_width: int | None = None) -> None:
        if self._wrap_offsets and width == self._width:
            return
        self._width = width
        self._wrap_offsets = [self._breaks(line) for line in self.document.lines]
        self._count_rows()

    def wrap_range(self, start: Location, old_end: Location, new_end: Location) -> None:
        old = slice(start[0], old_end[0] + 1)
        breaks = [self._breaks(line) for line in self.document.lines[start[0] : new_end[0] + 1]]
        same_heights = list(map(len, breaks)) == list(map(len, self._wrap_offsets[old]))
        self._wrap_offsets[old] = breaks
        if not same_heights:
            self._count_rows()

    @property
    def height(self) -> int:
        return self._first_row(len(self._wrap_offsets))

    def row_at(self, y: int) -> tuple[int, int, str]:
        """What screen row `y` shows: the line, the column it starts at, and its masked text."""
        line = bisect_right(range(len(self._wrap_offsets)), y, key=self._first_row) - 1
        return line, *self._section(line, y - self._first_row(line))

    def location_to_offset(self, location: Location) -> Offset:
        line, column = location
        section = bisect_right(self._wrap_offsets[line], column)
        start, text = self._section(line, section)
        x = cell_len(expand_tabs_inline(text[: column - start], TAB_WIDTH))
        return Offset(x, self._first_row(line) + section)

    def offset_to_location(self, offset: Offset) -> Location:
        line, start, text = self.row_at(clamp(offset.y, 0, self.height - 1))
        is_last = start + len(text) == len(self.document[line])
        column = cell_width_to_column_index(text, max(offset.x, 0), TAB_WIDTH)
        return line, start + min(column, len(text) - (not is_last))

    def get_sections(self, line_index: int) -> list[str]:
        line = self.document[line_index]
        return [line[a:b] for a, b in pairwise([0, *self._wrap_offsets[line_index], len(line)])]

    def _section(self, line: int, section: int) -> tuple[int, str]:
        breaks = self._wrap_offsets[line]
        start = breaks[section - 1] if section else 0
        end = breaks[section] if section < len(breaks) else None
        return start, self.document[line][start:end].translate(_MASKS)

    def _breaks(self, line: str) -> list[int]:
        if not self._width:
            return []
        if _NOT_ONE_CELL.search(line):
            return compute_wrap_offsets(line.translate(_MASKS), self._width, TAB_WIDTH)
        breaks: list[int] = []
        start = 0
        while len(line) - start > self._width:
            start = line.rfind(" ", start, start + self._width) + 1 or start + self._width
            breaks.append(start)
        return breaks

    def _count_rows(self) -> None:
        self._breaks_before = list(accumulate(map(len, self._wrap_offsets), initial=0))

    def _first_row(self, line: int) -> int:
        return line + self._breaks_before[line]
