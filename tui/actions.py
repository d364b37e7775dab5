"""The one table of actions and their keys. The front ends, the menu and the help read it.

Keys have Textual's names (`f2`, `ctrl+s`, `escape`); a printable key is its own character.
"""

import difflib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from foretype.errors import ForetypeError
from foretype.session.slots import slot_count
from foretype.settings import Settings
from foretype.suggestion import NOW
from tui.terminal.key_decoder import AFTER_ESCAPE

if TYPE_CHECKING:
    from foretype.session import TypingSession


class Action(NamedTuple):
    id: str
    keys: str
    menu_key: str
    """Its key in the menu, which makes it reachable without a chord."""
    title: str
    group: str
    in_line_mode: bool


def _group(name: str, *rows: tuple[str, str, str, str], line: bool = False) -> list[Action]:
    return [Action(*row, name, line) for row in rows]


_NINE = range(1, 10)
_TABLE = [
    *_group(
        "Suggestions",
        ("accept", "tab", "", "Take the best"),
        *((f"slot_{n}", f"f{n + 1}", "", f"Take slot {n}") for n in _NINE),
        ("next_word", "f7,shift+tab", "w", "Take one word"),
        ("more", "f8,ctrl+space", "m", "More suggestions"),
        ("next_doubtful", "f9", "d", "Next doubtful word"),
        ("next_blank", "ctrl+b", "b", "Next ___ blank"),
        ("predict_when", "", "t", "When to predict"),
        ("layout", "", "/", "One or three lists"),
        ("why", "", "i", "Why this word?"),
        line=True,
    ),
    *_group("Suggestions", ("install_model", "", "", "Get neural model")),
    *_group(
        "Editing",
        ("undo", "ctrl+z", "z", "Undo"),
        ("redo", "ctrl+y", "y", "Redo"),
        ("shift", "insert", "k", "Sticky Shift"),
        ("literal", "", "\\", "Next key as text"),
        ("delete_word", "ctrl+w,ctrl+backspace,alt+backspace", "-", "Delete word"),
        ("copy_all", "", "e", "Copy everything"),
        line=True,
    ),
    *_group(
        "Editing",
        ("select", "", ".", "Select with arrows"),
        ("select_all", "ctrl+a", "`", "Select all"),
        ("cut", "ctrl+x", "x", "Cut"),
        ("copy", "ctrl+c", "c", "Copy"),
        ("paste", "ctrl+v", "v", "Paste"),
        ("find", "ctrl+f", "f", "Find"),
        ("find_next", "ctrl+g", "g", "Find next"),
        ("replace", "ctrl+r", "r", "Replace"),
        ("go_to_start", "ctrl+home", "[", "Go to the start"),
        ("go_to_end", "ctrl+end", "]", "Go to the end"),
        ("go_to_line", "ctrl+l", "", "Go to a line"),
        ("move_line_up", "alt+up", "", "Move line up"),
        ("move_line_down", "alt+down", "", "Move line down"),
        ("reflow", "ctrl+e", "", "Reflow paragraph"),
    ),
    *_group(
        "File",
        ("save", "ctrl+s", "s", "Save"),
        ("save_as", "", "a", "Save as"),
        ("open", "ctrl+o", "o", "Open"),
        ("new", "ctrl+n", "n", "Fresh scratch page"),
    ),
    *_group("File", ("quit", "ctrl+q", "q", "Quit"), line=True),
    *_group(
        "Learning",
        ("pause_learning", "f11", "p", "Pause learning"),
        ("forget", "ctrl+k", "j", "Forget a word"),
        line=True,
    ),
    *_group(
        "Learning",
        ("forget_message", "", "", "Forget last message"),
        ("private", "", "", "Private session"),
        ("topic", "", "", "Pin a topic"),
        ("library", "", "l", "What was learnt"),
        ("learn", "", "", "Learn from files"),
        ("review", "", "", "Review new words"),
    ),
    *_group(
        "Speech",
        ("speak", "ctrl+t", "'", "Speak sentence"),
        ("phrase_bank", "f10", "#", "Phrase bank"),
        ("read_aloud", "", "enter", "Read aloud"),
        ("hear", "", "tab", "Hear suggestions"),
        ("speak_repeat", "", ";", "Say it again"),
        ("speak_stop", "", "0", "Stop speaking"),
        *((f"quick_phrase_{n}", "", str(n), f"Quick phrase {n}") for n in _NINE),
        line=True,
    ),
    *_group("Foretype", ("menu", "escape", "", "Menu"), ("help", "f1", "h", "Help"), line=True),
    *_group(
        "Foretype",
        ("palette", "ctrl+p", " ", "Search commands"),
        ("settings", "f12", ",", "Settings"),
        ("theme", "", "", "Next theme"),
        ("stats", "", "=", "Statistics"),
        ("users", "", "u", "Users"),
    ),
]
ACTIONS = {action.id: action for action in _TABLE}

LINE_ACTIONS = (
    Action("clear", "ctrl+u", "c", "Clear the message", "Editing", True),
    Action("forget_message", "", "x", "Forget last message", "Learning", True),
    Action("private", "", "v", "Private session", "Learning", True),
)
"""The prompt's own. Their keys are fixed."""
_SELDOM_USED = {"next_blank", "predict_when", "layout", "why"}

_PRINTABLE_SLOT_KEYS = {"digits": "123456789", "symbols": "[];=/"}
_ALIASES = {
    "esc": "escape",
    "ins": "insert",
    "del": "delete",
    "return": "enter",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "comma": ",",
    "space": " ",
    "ctrl+@": "ctrl+space",
    "alt+ ": "alt+space",
}
WORD_MOVES = {f"alt+{key}": f"ctrl+{key}" for key in ("left", "right", "shift+left", "shift+right")}
_NAMED_KEY = (
    r"f(?:[1-9]|1\d|2[0-4])|tab|enter|escape|backspace|delete|insert|home|end|pageup|pagedown"
    r"|up|down|left|right"
)
_KEY = re.compile(
    rf"(?:alt\+)?(?:ctrl\+)?(?:shift\+)?(?:{_NAMED_KEY})|(?:alt|ctrl)\+(?:[a-z]|space)|."
)
_SENT_AS = {"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+h": "Backspace"}


class Keymap:
    """The keys in force. Raises ForetypeError, naming the setting, for a mistake in [keys].

    The defaults give way to the accept keys, and both to the user's own choices.
    """

    def __init__(self, settings: Settings) -> None:
        self.bind(settings)

    def bind(self, settings: Settings, *, offering_model: bool = False) -> None:
        unused = {f"slot_{n}" for n in _NINE if n > slot_count(settings)}
        unused |= {f"quick_phrase_{n}" for n in _NINE if n > len(settings.quick_phrases)}
        self._settings = settings
        self.actions = [action for action in _TABLE if action.id not in unused]
        bound = [(key, action.id) for action in _TABLE for key in _split(action.keys)]
        if offering_model:
            bound.append(("f9", "install_model"))
        bound += _accept_keys(settings)
        bound = [(key, action) for key, action in bound if action not in settings.keys]
        bound += reversed(_chosen_keys(settings.keys).items())
        self._actions: dict[str, str] = {}
        for key, action in reversed(bound):
            if action not in unused:
                self._actions.setdefault(key, action)
        for key, action in list(self._actions.items()):
            if slot_of(action) is not None and re.fullmatch(r"f\d+", key):
                self._actions.setdefault(f"shift+{key}", f"forget_{action}")

    def action(self, key: str) -> str | None:
        return self._actions.get(_ALIASES.get(key, key))

    def is_daily(self, action: Action) -> bool:
        """Whether the menu shows it. Its menu key works either way, and the palette finds it."""
        if action.group == "Speech":
            return self._settings.speak != "off" or self._settings.speak_suggestions
        if action.id == "literal":
            return self._settings.accept_keys != "function"
        return action.id not in _SELDOM_USED

    def presses(self, key: str) -> list[str]:
        """What a key from the decoder stands for while writing.

        An Esc that came with it was Alt if that chord has an action, or if the menu has no use
        for the key: an open menu would take the next letter for a command.
        """
        if key.startswith(AFTER_ESCAPE):
            second = key.removeprefix(AFTER_ESCAPE)
            key = f"alt+{second}"
            is_for_menu = len(second) == 1 or self.action(second) in ("quit", "save")
            if not self.action(key) and (is_for_menu or self.action("escape") != "menu"):
                return ["escape", second]
        return [key if self.action(key) else WORD_MOVES.get(key, key)]

    def action_now(self, key: str, session: "TypingSession") -> str | None:
        """The key's action, unless the key has its ordinary job to do at the cursor."""
        action = self.action(key)
        if action and len(key) == 1 and session.types_itself(key, slot_of(action)):
            return None
        if action in ("accept", "next_word") and key.rpartition("+")[2] in ("right", "end"):
            return action if _offers_at_line_end(session) else None
        return action

    def keys(self, action: str) -> list[str]:
        """The action's keys, those without a chord first."""
        keys = [key for key, bound in self._actions.items() if bound == action]
        return sorted(keys, key=lambda key: "+" in key[:-1])

    def label(self, action: str) -> str:
        """The shortest way to an action, as it is shown: `F2`, or `Esc W` through the menu."""
        if keys := self.keys(action):
            return key_label(keys[0])
        menu, menu_key = self.keys("menu"), ACTIONS[action].menu_key
        return f"{key_label(menu[0])} {key_label(menu_key)}" if menu and menu_key else ""


def key_label(key: str) -> str:
    return {"escape": "Esc", " ": "Space"}.get(key, key.title())


def slot_of(action: str) -> int | None:
    """The slot, from 0, that an action takes."""
    return int(action[-1]) - 1 if action.startswith("slot_") else None


def key_docs() -> Iterator[tuple[str, str, str]]:
    """What the settings file says about each action."""
    return ((action.id, action.keys, action.title) for action in _TABLE)


def _offers_at_line_end(session: "TypingSession") -> bool:
    start, end = session.buffer.selected
    if start != end or session.buffer.read(end, end + 1).strip("\n"):
        return False
    if session.settings.predict == "always":
        session.refresh(NOW)  # the keys may have come faster than the list
    return bool(session.ghost) if session.settings.ghost_text else session.best is not None


def _accept_keys(settings: Settings) -> list[tuple[str, str]]:
    count = slot_count(settings)
    keys = [(f"f{n + 1}", f"slot_{n}") for n in range(1, count + 1)]
    if count > 5:  # these two follow the last slot
        keys += [(f"f{count + 2}", "next_word"), (f"f{count + 3}", "more")]
    if printable := _PRINTABLE_SLOT_KEYS.get(settings.accept_keys):
        keys += [(key, f"slot_{n}") for n, key in enumerate(printable[:count], 1)]
        keys.append(("\\", "literal"))
    if settings.accept_keys == "digits":
        keys += [("[", "next_word"), ("]", "more")]
    return keys


def _split(keys: str) -> list[str]:
    return [key.strip() for key in keys.split(",") if key.strip()]


def _chosen_keys(chosen: dict[str, str]) -> dict[str, str]:
    """The user's [keys], as key -> action."""
    actions: dict[str, str] = {}
    for action, keys in chosen.items():
        if action not in ACTIONS:
            close = difflib.get_close_matches(action, ACTIONS, n=1)
            hint = f" Did you mean 'keys.{close[0]}'?" if close else ""
            raise ForetypeError(f"The setting 'keys.{action[:60]}' names no action.{hint}")
        for key in (_checked_key(action, written) for written in _split(keys)):
            if actions.setdefault(key, action) != action:
                raise ForetypeError(
                    f"The settings 'keys.{actions[key]}' and 'keys.{action}' both use '{key}'."
                )
    return actions


def _checked_key(action: str, written: str) -> str:
    key = written if len(written) == 1 else re.sub(r"\s*[-+]\s*", "+", written.lower())
    key = _ALIASES.get(key, key)
    if key in _SENT_AS:
        raise ForetypeError(
            f"The setting 'keys.{action}': terminals send {key} as {_SENT_AS[key]}."
        )
    if not _KEY.fullmatch(key):
        raise ForetypeError(
            f"The setting 'keys.{action}' has an unknown key, '{written[:40]}'. "
            'Write keys like "f7", "ctrl+s", "tab" or "=".'
        )
    return key
