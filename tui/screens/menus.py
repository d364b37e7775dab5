"""Three views of the table of actions: the one-key menu, the palette and the help."""

from itertools import groupby
from math import ceil

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from foretype.users import User
from tui.actions import Action, Keymap, key_label, slot_of
from tui.widgets.dialogs import Dialog, LineInput, Page, plain

_KEY_STYLE = "bold $text-accent"
_LIST_MOVES = {
    "up": "cursor_up",
    "down": "cursor_down",
    "pageup": "page_up",
    "pagedown": "page_down",
}


class Columns(Widget):
    """Lines under headings, in as many columns as fit."""

    DEFAULT_CSS = "Columns { height: auto; text-wrap: nowrap; }"
    ALLOW_SELECT = False

    def __init__(self, entries: list[tuple[str, Content]]) -> None:
        super().__init__()
        self._lines: list[Content] = []
        for heading, group in groupby(entries, key=lambda entry: entry[0]):
            self._lines += [
                Content.styled(heading, "bold"),
                *(line for _, line in group),
                Content(),
            ]
        self._lines.pop()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        widest = max(line.cell_length for line in self._lines)
        rows = ceil(len(self._lines) / max(width // (widest + 1), 1))
        while any(not line for line in self._lines[rows - 2 : -2 : rows]):
            rows += 1  # no column ends with a heading
        return rows

    def render(self) -> Content:
        rows = self.size.height
        width = self.size.width // ceil(len(self._lines) / rows)
        return Content("\n").join(
            Content().join(line.truncate(width, pad=True) for line in self._lines[row::rows])
            for row in range(rows)
        )


class Menu(Dialog[str]):
    """Dismisses with the action whose key was pressed."""

    DEFAULT_CSS = """
    Menu > #frame { width: 78; }
    Menu VerticalScroll { height: auto; max-height: 85vh; }
    """

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("Press one key", [("space", "All commands"), ("escape", "Close")])
        self._keymap = keymap
        self._actions = {action.menu_key: action for action in keymap.actions if action.menu_key}

    def on_mount(self) -> None:
        if self.app.size.height < 20 or self.app.size.width < 70:  # most of it is out of sight
            self.show_hints([("down", "More"), ("s", "Save"), ("q", "Quit"), ("escape", "Close")])

    def body(self) -> ComposeResult:
        entries = [
            (action.group, self._entry(action))
            for action in self._actions.values()
            if action.id != "palette" and self._keymap.is_daily(action)
        ]
        with VerticalScroll():
            yield Columns(entries)

    def _entry(self, action: Action) -> Content:
        entry = Content.assemble((f" {key_label(action.menu_key)} ", _KEY_STYLE), action.title)
        return entry.stylize(Style.from_meta({"action": action.id}))

    def on_key(self, event: events.Key) -> None:
        key = event.key if event.key in self._actions else (event.character or "").lower()
        if action := self._actions.get(key):
            event.stop()
            self.finish(action.id)
        elif (own_key := self._keymap.action(event.key)) in ("quit", "save"):
            event.stop()
            self.finish(own_key)

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            self.finish(action)


class Palette(Dialog[str]):
    """Every action, found by typing part of its name."""

    DEFAULT_CSS = "Palette OptionList { height: 50vh; max-height: 14; text-wrap: nowrap; }"

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("All commands", [("down", "Next"), ("enter", "Run"), ("escape", "Close")])
        self._keymap = keymap

    def body(self) -> ComposeResult:
        yield LineInput(placeholder="Type part of a name")
        options = OptionList(*self._options(""))
        options.can_focus = False
        yield options

    def _options(self, sought: str) -> list[Option]:
        sought = sought.lower()
        found = [
            action
            for action in self._keymap.actions
            if slot_of(action.id) is None
            and action.id not in ("accept", "palette")
            and all(word in f"{action.title} {action.id}".lower() for word in sought.split())
        ]
        found.sort(key=lambda action: not action.title.lower().startswith(sought))
        label = self._keymap.label
        return [
            Option(Content.assemble(f" {a.title:<21}", (label(a.id), "italic")), a.id)
            for a in found
        ]

    def on_input_changed(self, event: Input.Changed) -> None:
        options = self.query_one(OptionList).set_options(self._options(event.value))
        options.highlighted = 0

    async def on_key(self, event: events.Key) -> None:
        if move := _LIST_MOVES.get(event.key):
            await self.query_one(OptionList).run_action(move)

    def on_input_submitted(self) -> None:
        if option := self.query_one(OptionList).highlighted_option:
            self.finish(option.id)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option.id)


class Help(Page[None]):
    DEFAULT_CSS = "Help VerticalScroll { height: 1fr; }"

    def __init__(self, keymap: Keymap, user: User) -> None:
        super().__init__("Help", [("down", "Scroll"), ("escape", "Close")])
        self._keymap = keymap
        self._user = user

    def body(self) -> ComposeResult:
        label = self._keymap.label
        introduction = (
            f"Type, and take the marked suggestion with {label('accept')}, or any other with the "
            f"key beside it. Spaces and capitals come with it. {label('menu')} and then one more "
            f"key reaches any command, and {label('palette')} lists them all. Shift with a "
            "slot's function key forgets its word."
        )
        entries = [
            (action.group, Content.assemble((f" {label(action.id):<11}", _KEY_STYLE), action.title))
            for action in self._keymap.actions
            if label(action.id)
        ]
        with VerticalScroll():
            yield Static(plain(introduction), classes="text")
            yield Columns(entries)
            yield Static(plain(f"\nKeys can be changed in {self._user.settings_path}"))
