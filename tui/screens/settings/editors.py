"""The dialogs for settings that the arrows cannot step through."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from tui.screens.dialogs import Dialog, plain


class Pick(Dialog[int]):
    """A list to choose from. Dismisses with the position chosen."""

    DEFAULT_CSS = "Pick OptionList { max-height: 55vh; }"

    def __init__(self, title: str, labels: Sequence[str]) -> None:
        super().__init__(title, [("enter", "Choose"), ("escape", "Back")])
        self.labels = labels

    def body(self) -> ComposeResult:
        yield OptionList(*(plain(f" {label}") for label in self.labels), classes="text")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.finish(event.option_index)


class PressKey(Dialog[str]):
    """Dismisses with the name of the next key pressed."""

    def __init__(self, title: str, request: str) -> None:
        super().__init__(title, [("escape", "Cancel")])
        self.request = request

    def body(self) -> ComposeResult:
        yield Static(plain(self.request), classes="text")

    def on_key(self, event: events.Key) -> None:
        if event.key != "escape":
            event.stop()
            event.prevent_default()
            self.finish(event.key)
