"""Draws the slots in a grid in which each keeps its place."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from foretype.session import TypingSession
from foretype.session.slots import LIST_COUNT
from foretype.text.display import on_one_line, printable
from tui.actions import Keymap

_COLUMN_WIDTH = 38  # room for a phrase of five or six words


class Cell(NamedTuple):
    action: str
    key: str
    text: str
    best: bool = False
    note: str = ""


class SuggestionBar(Widget):
    DEFAULT_CSS = """
    SuggestionBar {
        height: auto; background: $surface; pointer: pointer;
        &.-at-cursor { position: absolute; overlay: screen; }
        & > .bar--key { color: $text-accent; }
        & > .bar--best { color: $text-accent; text-style: bold; }
        & > .bar--quiet { color: $ghost; }
    }
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {"bar--key", "bar--best", "bar--quiet"}
    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        action: str

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self._three_lists = False

    def show(self, session: TypingSession, keymap: Keymap) -> None:
        cells = []
        best, best_phrase = session.best, session.best_phrase
        for slot, text in enumerate(session.slots):
            notes = [keymap.label("accept")] * (slot == best and not session.tab_indents)
            if slot == best_phrase and len(text.split()) > 1:
                notes.append(f"{keymap.label('next_word')} one word")
            action = f"slot_{slot + 1}"
            cells.append(Cell(action, keymap.label(action), text, slot == best, " · ".join(notes)))
        three_lists = session.settings.layout == "three-lists"
        if not three_lists:
            note = "more" if best is not None else "suggest"
            cells.append(Cell("more", keymap.label("more"), "", note=note))
        if cells != self.cells:
            reshaped = (len(cells), three_lists) != (len(self.cells), self._three_lists)
            self.cells, self._three_lists = cells, three_lists
            self.refresh(layout=reshaped)

    def rows(self, width: int) -> int:
        crowded = len(self.cells) > 6 and width >= 60
        columns = LIST_COUNT if self._three_lists else max(width // _COLUMN_WIDTH, 2 + crowded)
        return max(ceil(len(self.cells) / columns), 1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows(width)

    def render_line(self, y: int) -> Strip:
        rows, width = self._grid()
        key_width = max((len(cell.key) for cell in self.cells), default=0)
        cells = self.cells[y::rows]
        segments = [part for cell in cells for part in self._draw(cell, key_width, width)]
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def on_click(self, event: events.Click) -> None:
        rows, width = self._grid()
        if (index := event.x // width * rows + event.y) < len(self.cells):
            self.post_message(self.Chosen(self.cells[index].action))

    def _grid(self) -> tuple[int, int]:
        """The number of rows, and the width of a column."""
        rows = self.rows(self.size.width)
        return rows, max(self.size.width // max(ceil(len(self.cells) / rows), 1), 1)

    def _draw(self, cell: Cell, key_width: int, width: int) -> list[Segment]:
        margin = " " * (self.size.width >= 60)
        label = f"{margin}{'▸' if cell.best else ' '}{cell.key:<{key_width}} "
        room = max(width - len(label), 1)
        text = printable(on_one_line(cell.text[:200]))
        if cell_len(text) > room:
            text = _cut(text, room, keep_end=self._three_lists)
        room -= cell_len(text)
        notes = (f"  {note}" if text else note for note in (cell.note, cell.note.split(" · ")[0]))
        note = next((note for note in notes if len(note) <= room), "")
        style = self.get_component_rich_style
        return [
            Segment(label, style("bar--key" if text else "bar--quiet")),
            Segment(text, style("bar--best") if cell.best else self.rich_style),
            Segment(note.ljust(room), style("bar--quiet")),
        ]


def _cut(text: str, room: int, *, keep_end: bool) -> str:
    """Entries of three lists tend to start alike, so it is their ends that tell them apart."""
    end = text[len(text) - (room - 1) * 2 // 3 :] if keep_end else ""
    while cell_len(end) >= room:
        end = end[1:]
    return f"{set_cell_size(text, room - 1 - cell_len(end))}…{end}"
