"""The part of a typing session that lays text out. It keeps every word, and each one's origin."""

import re
from collections.abc import Iterable
from functools import cached_property

from foretype.session.buffer import END
from foretype.session.key_counts import Change
from foretype.session.paragraphs import Line, Paragraphs, line_at
from foretype.session.spacing import Space
from foretype.session.suggesting import Suggesting
from foretype.text import origins
from foretype.text.characters import columns
from foretype.text.filling import MESSAGE_WIDTH, Respacing, fill, wrapped_width
from foretype.text.lines import head_of, next_head
from foretype.text.place import MESSAGE_GENRES

_SPACE_AT_LINE_END = re.compile(r" $", re.MULTILINE)
_LANDMARK = 40  # characters after a paragraph, by which its end is known again


class Arranging(Suggesting):
    """What a key causes here is added to that key's step of undo."""

    has_layout = False
    """Whether lines wrap and lists continue. `lay_out_like` sets it."""
    _own_width: int | None = None
    _rest_of_paragraph = ("", 0)
    """The text from the end of the cursor's line on, and how much of it is the same paragraph."""
    _continued: Line | None = None
    """The bullet or margin that the last Enter wrote."""
    _dropped: tuple[int, Change] | None = None
    """The revision at which a save took the space before the cursor, and how to put it back."""

    def lay_out_like(self, text: str | None) -> None:
        """Follow the width of a text as it was opened. None stands for a Word file."""
        self.has_layout = self._indents and text is not None and self.genre != "code"
        if self.genre in MESSAGE_GENRES:
            self._own_width = MESSAGE_WIDTH
        else:
            self._own_width = wrapped_width(text) if text and self.has_layout else None

    @property
    def width(self) -> int | None:
        """The column at which typing wraps."""
        wrap = self.settings.wrap
        if not self.has_layout or wrap == "off":
            return None
        return wrap if isinstance(wrap, int) else self._own_width

    def reflow(self) -> bool:
        """Fill the paragraph at the cursor, or those selected. False if there is none."""
        if not self.has_layout:
            return False
        width, (start, end) = self.width or self._own_width or MESSAGE_WIDTH, self.buffer.selected
        spans = list(self._paragraphs.between(start, max(start, end - 1), width))
        if changes := self._respaced(each for span in spans for each in self._fill(*span, width)):
            self._edits.write(*changes)
        return bool(spans)

    def selected_lines(self) -> tuple[int, int]:
        """The range of the lines that the selection touches, without the last line break."""
        start, end = self.buffer.selected
        return line_at(self.buffer, start).start, line_at(self.buffer, max(start, end - 1)).end

    def move_lines(self, *, down: bool) -> None:
        """Swap the selected lines with the one below or above."""
        buffer, (start, end), selected = self.buffer, self.selected_lines(), self.buffer.selected
        if not (buffer.read(end + 1, end + 2) if down else start):
            return
        other = line_at(buffer, end + 1 if down else start - 1)
        whole = self._edits.change(min(start, other.start), max(end, other.end), "", b"")
        text, known, cut = whole.removed, whole.removed_origins, end - start
        cut = cut if down else len(other.text)
        swapped = whole._replace(
            inserted=f"{text[cut + 1 :]}\n{text[:cut]}",
            inserted_origins=known[cut + 1 :] + known[cut : cut + 1] + known[:cut],
        )
        shift = (len(other.text) + 1) * (1 if down else -1)
        self._edits.write(swapped, _cursor_to(selected[0] + shift))
        last = end + shift + len(buffer.read(end + shift, end + shift + 1))
        buffer.select(selected[0] + shift, min(selected[1] + shift, last))
        self._edits.cursor_jumped()

    def drop_trailing_spaces(self) -> None:
        """Before the text is stored: remove each space that a suggestion left at a line's end."""
        if not self._indents:
            return
        start, end = self.buffer.selected
        spaces = [
            Respacing(*found.span(), "")
            for found in _SPACE_AT_LINE_END.finditer(self.buffer.read(0, END))
            if origins.counting(self._counter.origins(*found.span()))[0] >= origins.SUGGESTED
        ]
        if not spaces:
            return
        is_at_cursor = start == end and Respacing(end - 1, end, "") in spaces
        known = self._counter.origins(end - 1, end) if is_at_cursor else b""
        self._edits.amend(self._respaced(spaces), Space.OWED if is_at_cursor else None)
        start, end = _moved(start, spaces), _moved(end, spaces)
        self.buffer.select(start, end)
        self._dropped = (self.revision, Change(end, "", " ", b"", known)) if known else None

    def _restore_space(self) -> None:
        """Typing on after a save goes as it would have without the save."""
        if self._dropped and self._dropped[0] == self.revision and self._edits.space is Space.OWED:
            self._edits.amend([self._dropped[1]], Space.ADDED)

    @cached_property
    def _paragraphs(self) -> Paragraphs:
        return Paragraphs(self._edits)

    def _note_paragraph(self) -> None:
        """Call before an edit. Once typing has filled a line, any break after it looks soft."""
        if width := self.width:
            line, noted = line_at(self.buffer, self.buffer.selected[1]), self._rest_of_paragraph
            if noted != self._rest(line.end, line.end + noted[1]):
                end = self._paragraphs.wrapped_end(line, width)
                self._rest_of_paragraph = self._rest(line.end, end)

    def _rest(self, start: int, end: int) -> tuple[str, int]:
        return self.buffer.read(start, end + _LANDMARK), end - start

    def _wrap(self) -> None:
        if not (width := self.width):
            return
        position = self.buffer.selected[1]
        line = line_at(self.buffer, position)
        fits = columns(line.text.rstrip(" ").expandtabs(4)) <= width
        if fits or not self._paragraphs.is_running_text(line):
            return
        end = line.end + self._rest_of_paragraph[1]
        if breaks := self._fill(line.start, end, width, position - line.start):
            cursor = self.cursor
            self._edits.amend(self._respaced(breaks))
            self._list.follow(cursor, self.cursor)
            line = line_at(self.buffer, self.buffer.selected[1])
            self._rest_of_paragraph = self._rest(line.end, _moved(end, breaks))

    def _continue_line(self) -> None:
        """After Enter: go on with a list or a quotation, or end it if its last line was empty."""
        self._continued, position = None, self.buffer.selected[1]
        if not self.has_layout:
            return
        above, rest = line_at(self.buffer, position - 1), line_at(self.buffer, position).text
        if not (head := next_head(above.text, self._paragraphs.texts_above(above))):
            return
        if above.text == head_of(above.text) and not rest:
            if self.cursor.place.is_prose:
                self._edits.amend(self._respaced([Respacing(above.start, above.end, "")]))
        elif not head_of(rest).strip() and self._paragraphs.is_running_text(above, or_empty=True):
            spaces = len(rest) - len(rest.lstrip(" "))
            self._edits.amend(self._respaced([Respacing(position, position + spaces, head)]))
            self._continued = Line(position, head)

    def _prefer_typed_head(self) -> None:
        """After a space: a bullet or margin typed from habit replaces the one that Enter wrote."""
        head, position = self._continued, self.buffer.selected[1]
        if head and head.end < position < head.end + _LANDMARK:
            line, self._continued = self.buffer.read(head.start, position), None
            typed = line.removeprefix(head.text)
            if typed != line and typed == head_of(typed):
                self._edits.amend(self._respaced([Respacing(head.start, head.end, "")]))

    def _fill(
        self, start: int, end: int, width: int, typing_at: int | None = None
    ) -> list[Respacing]:
        found = fill(self.buffer.read(start, end), width, typing_at)
        return [Respacing(start + a, start + b, text) for a, b, text in found]

    def _respaced(self, respacings: Iterable[Respacing]) -> list[Change]:
        """One change for them all, and one that puts the cursor back beside the same text.

        A line break counts as the space that it replaces did. A margin counts for nothing.
        """
        if not (each := list(respacings)):
            return []
        first = done = each[0].start
        whole = self._edits.change(first, each[-1].end, "", b"")
        texts: list[str] = []
        known: list[bytes] = []
        for start, end, text in each:
            kept = slice(done - first, start - first)
            old = self._counter.origins(start, end)[: text[:1].isspace()]
            filler = origins.authorship(self._counter.origins(max(start - 1, 0), start or 1))
            texts += whole.removed[kept], text
            known += whole.removed_origins[kept], old.ljust(len(text), filler)
            done = end
        change = whole._replace(inserted="".join(texts), inserted_origins=b"".join(known))
        return [change, _cursor_to(_moved(self.buffer.selected[1], each))]


def _cursor_to(position: int) -> Change:
    """The cursor follows each change, so an empty one places it, on redo too."""
    return Change(position, "", "", b"", b"")


def _moved(position: int, respacings: list[Respacing]) -> int:
    """Where a position ends up. It stays before a new line break, and passes a new bullet."""
    shift = 0
    for start, end, text in respacings:
        if start < position or (start == position and text[:1] != "\n" and text.strip()):
            shift += start + len(text) - min(end, position)
    return position + shift
