"""A small picture of the editor as the settings would make it."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from foretype.session.slots import LIST_COUNT, arrange, arrange_by_length, slot_count
from foretype.settings import Settings
from tui.actions import Keymap
from tui.widgets.scan_board import ScanBoard

_TYPED = "I would like a c"
_SAMPLE = (
    *("cup", "cup of tea", "coffee", "cup of", "chance", "copy", "chance to", "cold drink"),
    *("cup of coffee", "call", "chat", "chance to talk", "clean", "change", "cushion"),
)


class Preview(Vertical):
    DEFAULT_CSS = """
    Preview {
        height: 6; background: $background;
        border-top: solid $primary; border-title-color: $text-muted;
    }
    Preview #gap { height: 1fr; }
    Preview ScanBoard { border: none; height: 1fr; background: $background; }
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.animated = False
        self.border_title = "Preview"

    def show(self, settings: Settings) -> None:
        self._settings = settings
        self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        settings = self._settings
        offered = [text for text in _SAMPLE if settings.phrases or " " not in text]
        three_lists = settings.layout == "three-lists"
        slots = (arrange_by_length if three_lists else arrange)(offered, slot_count(settings))
        cursor = "reverse blink" if settings.cursor_blink else "reverse"
        ghost = "up" if settings.ghost_text else " "
        yield Static(Content.assemble(_TYPED, (ghost[0], cursor), (ghost[1:], "dim italic")))
        if settings.scanning != "off":
            board = ScanBoard(settings)
            board.add_class("preview").resting = not self.animated
            board.show(slots, _TYPED, lambda _: {"u": 0.4, "o": 0.3, "h": 0.2, "a": 0.1})
            yield board
            return
        if settings.list_position == "bottom":
            yield Static(id="gap")
        label = Keymap(settings).label
        entries = [
            Content.assemble(
                (label(f"slot_{number}"), "bold $text-accent"), f" {text}".replace(" ", "\xa0")
            )
            for number, text in enumerate(slots, 1)
            if text
        ]
        if three_lists:
            rows = len(slots) // LIST_COUNT
            for row in range(rows):
                yield Static(Content("").join(e.truncate(17, pad=True) for e in entries[row::rows]))
        else:
            yield Static(Content("  ").join(entries))
