"""The look that every screen shares, and the small questions. Text here is never markup."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from foretype.errors import ForetypeError
from foretype.settings.switch_keys import switch_key
from foretype.text.display import printable, printable_lines

Answer = TypeVar("Answer")
Result = TypeVar("Result")
Hints = Sequence[tuple[str, str]]
"""Pairs of a key's name and what it does."""


def plain(text: str) -> Content:
    """Anyone's text, safe to hand to a widget: lines kept, no markup, no control characters."""
    return Content(printable_lines(text))


def key_label(key: str) -> str:
    arrows = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "slash": "/"}
    return arrows.get(key, key.title())


def written_key(event: events.Key) -> str:
    """The key's name as the settings hold it."""
    return switch_key(event.character if event.character and event.is_printable else event.key)


class HintLine(Widget):
    """Keys and their meanings, wrapped between pairs and never inside one."""

    DEFAULT_CSS = "HintLine { dock: bottom; height: auto; }"
    hints: reactive[Hints] = reactive((), layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        lines: list[Content] = []
        for key, meaning in self.hints:
            pair = Content.assemble((key_label(key), "bold $text-accent"), " ", plain(meaning))
            if lines and lines[-1].cell_length + 2 + pair.cell_length <= width:
                lines[-1] += Content("  ") + pair
            else:
                lines.append(pair)
        return lines


class Dialog(ModalScreen[Result | None]):
    """A titled frame around `body()`, as tall as its contents. Escape dismisses it with None.

    `hints` are shown under the body. They are also what a switch user is offered, besides the
    arrows, Enter and Escape, so list every key that the screen answers to.
    """

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > #frame {
        width: 64; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary;
        border-title-color: $foreground; border-title-style: bold;
    }
    Dialog OptionList, Dialog OptionList:focus, Dialog Input, Dialog Input:focus {
        border: none; padding: 0; background-tint: transparent;
    }
    Dialog OptionList { background: $surface; }
    Dialog Input, Dialog Input:focus { height: 1; background: $panel; }
    Dialog * { scrollbar-size-vertical: 1; }
    Dialog .text { height: auto; margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]

    def __init__(self, title: str, hints: Hints = (("escape", "Close"),)) -> None:
        super().__init__()
        self.heading = title
        self._hint_line = HintLine(id="hints")
        self.show_hints(hints)

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = plain(self.heading)
            yield from self.body()
            yield self._hint_line

    def show_hints(self, hints: Hints) -> None:
        self.hints = self._hint_line.hints = hints

    def ask(self, dialog: "Dialog[Answer]", use: Callable[[Answer], None]) -> None:
        """Open `dialog` and, unless it is cancelled, `use` its answer. A refusal is shown."""

        def answered(answer: Answer | None) -> None:
            try:
                if answer is not None:
                    use(answer)
            except ForetypeError as error:
                self.app.push_screen(Message(str(error)))

        self.app.push_screen(dialog, answered)

    def finish(self, result: Result | None) -> None:
        """Dismiss, once: a doubled key press must not close the screen underneath as well."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)


class Page(Dialog[Result]):
    """A dialog that fills the terminal. Give its main widget `height: 1fr`."""

    DEFAULT_CSS = """
    Page > #frame { width: 100%; max-width: 110; height: 1fr; }
    Page OptionList { height: 1fr; max-height: 100%; }
    """


class Ask(Dialog[str]):
    """A question with (key, label) choices. Dismisses with the key, or None for Escape.

    The arrows and Enter choose too; the first choice starts highlighted, so make it the safe one.
    """

    def __init__(self, question: str, choices: Hints, title: str = "") -> None:
        super().__init__(title, [("escape", "Cancel")])
        self.question = question
        self.choices = choices

    def body(self) -> ComposeResult:
        yield Static(plain(self.question), classes="text")
        yield OptionList(
            *(
                Content.assemble((f" {key_label(key)}  ", "bold"), plain(label))
                for key, label in self.choices
            ),
            classes="text",
        )

    def on_key(self, event: events.Key) -> None:
        for key, _ in self.choices:
            if key.lower() in (event.key.lower(), event.character):
                event.stop()
                self.finish(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self.choices[event.option_index][0])


class LineInput(Input):
    """An Input whose editing keys act in turn. Textual's run after letters typed later."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        """Textual would write a pasted escape sequence to the terminal."""
        return "\t".join(map(printable, value.split("\t")))

    async def on_key(self, event: events.Key) -> None:
        active = self.screen.active_bindings.get(event.key)
        # Up and Down are bound too, but decline, and so go on to the screen.
        if (
            active
            and active.node is self
            and await self.app.run_action(active.binding.action, self)
        ):
            event.stop()
            event.prevent_default()


class Prompt(Dialog[str]):
    """Asks for one line of text. Dismisses with it, or None for Escape."""

    def __init__(self, question: str, value: str = "", title: str = "") -> None:
        super().__init__(title, [("enter", "OK"), ("escape", "Cancel")])
        self.question = question
        self.value = value

    def body(self) -> ComposeResult:
        yield Static(plain(self.question))
        yield LineInput(printable(self.value), select_on_focus=False, classes="text")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        unchanged = event.value == printable(self.value)
        self.finish(self.value if unchanged else event.value)


class Message(Dialog[None]):
    """Text to read, which scrolls if it is long. Enter or Escape closes it."""

    DEFAULT_CSS = "Message VerticalScroll { height: auto; max-height: 70vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", "Close")]

    def __init__(self, text: str, title: str = "") -> None:
        super().__init__(title, [("enter", "Close")])
        self.text = text

    def body(self) -> ComposeResult:
        with VerticalScroll(classes="text"):
            yield Static(plain(self.text))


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
            self.finish(written_key(event))
