"""Draws the message, with the suggestions and a status line under it."""

from collections.abc import Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.utils import get_cwidth

from foretype.session.slots import LIST_COUNT
from foretype.text.display import printable, printable_lines
from tui.actions import key_label
from tui.line.keys import Keys

SHOWN_AROUND_CURSOR = 2000
LONGEST_SUGGESTION = 36
_STYLES = {
    "prompt": "ansicyan bold",
    "key": "ansicyan",
    "best": "bold",
    "ghost": "ansibrightblack italic",
    "selected": "reverse",
    "status": "italic",
}


def _width() -> int:
    return get_app().output.get_size().columns - 1


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class View:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._session = keys.session

    def layout(self) -> Layout:
        message = FormattedTextControl(self._message, focusable=True)
        below = FormattedTextControl(self._below)
        windows = (
            Window(part, wrap_lines=True, dont_extend_height=True) for part in (message, below)
        )
        return Layout(HSplit(list(windows)))

    def _styled(self, role: str, text: str) -> tuple[str, str]:
        style = "" if self._session.settings.plain_line else _STYLES.get(role, "")
        return style, printable_lines(text)

    def _message(self) -> StyleAndTextTuples:
        buffer = self._session.buffer
        start, end = buffer.selected
        return [
            self._styled("prompt", "> "),
            self._styled("", buffer.read(max(0, start - SHOWN_AROUND_CURSOR), start)),
            ("[SetCursorPosition]", ""),
            self._styled("selected", buffer.read(start, end)),
            self._styled("ghost", printable(self._session.ghost)),
            # The last space gives the cursor a cell to stand in.
            self._styled(
                "", buffer.read(end, end + SHOWN_AROUND_CURSOR).replace("\n", " \n") + " "
            ),
        ]

    def _below(self) -> StyleAndTextTuples:
        if question := self._keys.question:
            choices = [
                (key_label(key), text) for key, text in (*question.choices, ("escape", "Back"))
            ]
            if question.text:
                return [
                    self._styled("best", f"{question.text}\n"),
                    *self._columns(choices, 0),
                ]
            # The menu must fit a small terminal too.
            column = min(25, _width() // (3 if _width() >= 66 else 2))
            return self._columns([(key, _cut(text, column - 3)) for key, text in choices], column)
        return [*self._suggestions(), ("", "\n"), self._styled("status", self._status())]

    def _suggestions(self) -> StyleAndTextTuples:
        slots, label = self._session.slots, self._keys.keymap.label
        entries = [(label(f"slot_{n}") if text else "", text) for n, text in enumerate(slots, 1)]
        lists = LIST_COUNT if self._session.settings.layout == "three-lists" else 1
        length = len(entries) // lists
        fragments: StyleAndTextTuples = []
        for start in (number * length for number in range(lists)):
            best = None if self._session.best is None else self._session.best - start
            fragments += [*self._columns(entries[start : start + length], 15, best), ("", "\n")]
        return fragments[:-1]

    def _columns(
        self, entries: Sequence[tuple[str, str]], least_width: int, best: int | None = None
    ) -> StyleAndTextTuples:
        """(key, text) pairs, wrapped between entries. A star marks the best without colour."""
        width = _width()
        fragments: StyleAndTextTuples = []
        used = 0
        for index, (key, text) in enumerate(entries):
            shown = ("*" if index == best else " ") + printable(_cut(text, LONGEST_SUGGESTION))
            needed = get_cwidth(key + shown)
            if used and used + needed > width:
                fragments.append(("", "\n"))
                used = 0
            gap = min(
                max(1 if least_width else 2, least_width - needed), max(0, width - used - needed)
            )
            role = "best" if index == best else ""
            fragments += [self._styled("key", key), self._styled(role, shown), ("", " " * gap)]
            used += needed + gap
        return fragments

    def _status(self) -> str:
        keyboard, engine, keymap = self._session.keyboard, self._keys.engine, self._keys.keymap
        learning = "" if self._keys.messages.will_learn else "this message will not be learnt"
        job = self._keys.proofreading
        parts = (
            job.stage and f"{job.stage} {job.fraction:.0%}",
            printable(self._keys.workspace.user.name),
            "private" if engine.private else "learning paused" if engine.paused else learning,
            {"once": "Shift", "lock": "CAPS"}.get(keyboard.shift, ""),
            "next key is text" if keyboard.literal else "",
            f"{keymap.label('menu')} menu",
            f"{keymap.label('quit')} quit",
        )
        return " · ".join(filter(None, parts))
