"""The widget that shows the text. To the typing session it is a buffer."""

from textual.binding import Binding
from textual.document._document import Selection
from textual.message import Message
from textual.widgets import TextArea

from foretype.documents.document import MAX_LINE, MAX_TEXT_BYTES
from store.errors import ForetypeError
from tui.editor.workarounds.text_area import FastTextArea

CURSOR_KEYS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(TextArea.BINDINGS)
    if binding.action.startswith("cursor_")
}


class TextPage(FastTextArea):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    TextPage, TextPage:focus {
        border: none; padding: 1 0 0 2; background: $background;
        overflow: hidden scroll; scrollbar-size-vertical: 1;
        scrollbar-background: $background; scrollbar-color: $panel;
    }
    Screen.-small TextPage { padding: 0 0 0 1; }
    Screen TextPage .text-area--suggestion { color: $ghost; text-style: $ghost-style; }
    Screen TextPage .text-area--selection {
        color: $input-selection-foreground; background: $input-selection-background;
        text-style: $selection-style;
    }
    """

    class Clicked(Message):
        """The mouse moved the cursor."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.disable_messages(TextArea.SelectionChanged, TextArea.Changed)

    @property
    def selected(self) -> tuple[int, int]:
        top, bottom = sorted(self.selection)
        return self.document.position(top), self.document.position(bottom)

    def select(self, start: int, end: int) -> None:
        self.selection = Selection(self.document.location(start), self.document.location(end))
        self.record_cursor_width()

    def read(self, start: int, end: int) -> str:
        return self.document.get_text_range(*map(self.document.location, (start, end)))

    def replace(self, start: int, end: int, text: str) -> None:  # type: ignore[override]
        self.splice(self.document.location(start), self.document.location(end), text)

    def check_room(self, text: str) -> None:
        """Refuse what would make a file that Foretype could not open again."""
        (_, left), (bottom, right) = sorted(self.selection)
        start, end = self.selected
        lengths = list(map(len, text.split("\n")))
        lengths[0] += left
        lengths[-1] += len(self.document[bottom]) - right
        check_limits(self.document.length + len(text) - (end - start), max(lengths))

    def on_mouse_up(self) -> None:
        self.post_message(self.Clicked())


def check_limits(length: int, longest_line: int) -> None:
    if length > MAX_TEXT_BYTES:
        raise ForetypeError(f"That would pass the limit of {MAX_TEXT_BYTES:,} characters.")
    if longest_line > MAX_LINE:
        raise ForetypeError(f"That would pass the limit of {MAX_LINE:,} characters in a line.")
