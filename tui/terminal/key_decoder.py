"""Turns what a terminal sends into keys and pastes, for the editor and the line mode.

The grammar of ECMA-48 finds where an escape sequence ends, before the sequence is looked up. One
that names no key is therefore dropped whole, and no part of it is typed.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

ESCAPE_SECONDS = 0.08
"""After this much silence, call `flush`: a lone Esc was the key, not the start of a sequence."""
AFTER_ESCAPE = "escape+"
"""Begins the name of a key that came with an Esc. Terminals send Alt and a key in this way, and
tmux sends Esc and the next key in this way, so `Keymap.presses` decides which it was."""
LAST_KEYS_SECONDS = 2.0
"""How long a front end that is told to end goes on with the keys that were sent before."""

_STALE_SECONDS = 1.0  # how long the rest of a cut sequence may take over a slow link
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PARAMETERS = r"[0-?][ -?]{0,255}"
_STRING = r"(?:\]\d+;|P\d*[$+>!=|]|_G)[^\a\x1b]*"  # replies about colours, versions and pictures
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]"  # the Linux console's F1 to F5
    r"|\[M[^\x1b]{3}"  # a mouse report in the oldest form
    r"|\[\d+\$(?!y)"  # rxvt's Shift
    rf"|\[(?![M\[])[@-~]|\[{_PARAMETERS}[@-~]|O[\d;]*[@-~]|{_STRING}(?:\a|\x1b\\))"
)
_CUT = rf"\[{_PARAMETERS}|O[\d;]+|{_STRING}\x1b?"
_CUT_SEQUENCE = re.compile(rf"\x1b(?:{_CUT})")
_UNFINISHED = re.compile(rf"\x1b\x1b?(?:{_CUT}|\[\[?|\[M[^\x1b]{{0,2}}|O|[\]P]\d*|_)?\Z")
_BROKEN = re.compile(rf"\x1b(?:\[{_PARAMETERS}|\[M[^\x1b]{{0,2}}|O[\d;]+|{_STRING})")
_LATE_TAIL = re.compile(r"\[200~.*|\[[\d<][\d;]*[~A-Zmu]|[\[O][A-DFHP-S]", re.DOTALL)
_KEY_SEQUENCE = re.compile(r"\x1b([\[O])(\d{0,7})[\d:]*(?:;(\d{0,3})(:\d)?(?:;(\d{1,7}))?)?(\D)")

_CONTROLS = {chr(code): f"ctrl+{chr(code + 64).lower()}" for code in range(32)} | {
    "\b": "backspace",
    "\t": "tab",
    "\r": "enter",
    "\x1b": "escape",
    "\x7f": "backspace",
}
_ARROWS = ("up", "down", "right", "left")
_BY_LETTER = dict(zip("ABCDFHPQRS", (*_ARROWS, "end", "home", "f1", "f2", "f3", "f4"), strict=True))
_EDITING = ("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end")
_FUNCTION_CODES = (*range(11, 16), *range(17, 22), *range(23, 27), 28, 29, *range(31, 35))
_BY_NUMBER = dict(enumerate(_EDITING, 1)) | {
    code: f"f{number}" for number, code in enumerate(_FUNCTION_CODES, 1)
}
_KITTY_KEYPAD = (
    *"0123456789./*-+",
    *("enter", "=", ",", "left", "right", "up", "down"),
    *("pageup", "pagedown", "home", "end", "insert", "delete"),
)
_KITTY_CODES = {57363 + n: f"f{n}" for n in range(13, 25)} | dict(enumerate(_KITTY_KEYPAD, 57399))
_SHIFT, _ALT, _CTRL, _META = 1, 2, 4, 8
_RXVT_MODIFIERS = {"~": 0, "$": _SHIFT, "^": _CTRL, "@": _CTRL | _SHIFT}
_IRREGULAR = {
    "\x1b[Z": "shift+tab",
    "\x1bOM": "enter",
    **{f"\x1b[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)},
    **{f"\x1b[{letter}": f"shift+{arrow}" for letter, arrow in zip("abcd", _ARROWS, strict=True)},
    **{f"\x1bO{letter}": f"ctrl+{arrow}" for letter, arrow in zip("abcd", _ARROWS, strict=True)},
    **{f"\x1bO{chr(ord(character) + 64)}": character for character in "*+,-./0123456789"},
}
_SAME_AS = {
    "ctrl+ ": "ctrl+@",
    "shift+backspace": "backspace",
    "shift+f11": "f23",  # a switch interface may send these two, and xterm sends them alike
    "shift+f12": "f24",
}


class Decoded(NamedTuple):
    kind: Literal["key", "paste", "report"]
    text: str
    """A key's name as in the table of actions, the pasted text, or a sequence that is no key."""


class KeyDecoder:
    def __init__(self) -> None:
        self._own_keys = _keys_of_this_terminal()
        self._held = ""
        self._pasted: list[str] | None = None
        self._fed_at = 0.0
        self._flushed_escape = False

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._fed_at

    def feed(self, data: str) -> Iterator[Decoded]:
        if self.silent_seconds > _STALE_SECONDS:
            if self._pasted is None and _CUT_SEQUENCE.fullmatch(self._held):
                self._held = ""
        elif self._flushed_escape and _LATE_TAIL.fullmatch(data):
            self._held = "\x1b"  # nobody types this in one instant: the link cut it from its Esc
        self._flushed_escape = False
        yield from self._decode(self._held + data, final=False)
        self._fed_at = time.monotonic()

    def flush(self) -> Iterator[Decoded]:
        if self._held and self._pasted is None and not _CUT_SEQUENCE.fullmatch(self._held):
            self._flushed_escape = self._held == "\x1b"
            yield from self._decode(self._held, final=True)

    def _decode(self, data: str, *, final: bool) -> Iterator[Decoded]:
        self._held, at = "", 0
        while at < len(data):
            if self._pasted is not None:
                end = data.find(_PASTE_END, at)
                if end < 0:  # a read may end inside the marker
                    cut = max(at, len(data) - len(_PASTE_END))
                    self._pasted.append(data[at:cut])
                    self._held = data[cut:]
                    return
                text = "".join(self._pasted) + data[at:end]
                self._pasted, at = None, end + len(_PASTE_END)
                yield Decoded("paste", text.replace("\0", ""))
            elif data.startswith(_PASTE_START, at):
                self._pasted, at = [], at + len(_PASTE_START)
            elif not final and _UNFINISHED.match(data, at):
                self._held = data[at:]
                return
            else:
                sent, key = self._next_key(data, at)
                at += len(sent)
                if key == "escape" and sent == "\x1b" and at < len(data):
                    sent, second = self._next_key(data, at)
                    if second and not second.startswith(("escape", "alt+")):
                        key, at = AFTER_ESCAPE + second, at + len(sent)
                yield Decoded("key", key) if key else Decoded("report", sent)

    def _next_key(self, data: str, at: int) -> tuple[str, str | None]:
        """The character or sequence at `at`, and the key that it names."""
        if data[at] != "\x1b":
            return data[at], _character_key(ord(data[at]))
        for sent, key in self._own_keys.items():
            if data.startswith(sent, at):
                return sent, key
        if found := _SEQUENCE.match(data, at) or _BROKEN.match(data, at):
            key_name = _IRREGULAR.get(found[0]) or _sequence_key(found[0])
            return found[0], _SAME_AS.get(key_name or "", key_name)
        return "\x1b", "escape"


def _keys_of_this_terminal() -> dict[str, str]:
    """Sequences that mean something else in other terminals, and inside tmux."""
    term, program = os.environ.get("TERM", ""), os.environ.get("TERM_PROGRAM")
    if term.startswith(("tmux", "screen")) or "TMUX" in os.environ:
        return {}
    if term.startswith("linux"):
        return {"\x1b\t": "shift+tab"}
    if term.startswith("st-"):
        return {"\x1b[P": "delete"}
    if sys.platform == "darwin" or program == "Apple_Terminal" or term.startswith("nsterm"):
        return {"\x1bb": "alt+left", "\x1bf": "alt+right"}
    return {}


def _character_key(code: int) -> str | None:
    return None if 0x80 <= code < 0xA0 else _CONTROLS.get(chr(code), chr(code))


def _sequence_key(sequence: str) -> str | None:
    """Reads the forms of xterm, rxvt and Konsole, and the kitty protocol."""
    if not (parts := _KEY_SEQUENCE.fullmatch(sequence)) or parts[4] == ":3":  # 3 is a release
        return None
    introducer, first, second, _, third, final = parts.groups()
    number, modifiers = int(first or 1), max(int(second or 1) - 1, 0)
    if final in _BY_LETTER:
        if introducer == "O" and not second:
            number, modifiers = 1, max(number - 1, 0)
        is_position_report = final == "R" and second and not 0 < modifiers < _META
        return None if number != 1 or is_position_report else _chord(_BY_LETTER[final], modifiers)
    if introducer == "O" or not first:
        return None
    if final == "u" or (final == "~" and number == 27 and third):
        return _code_point_key(number if final == "u" else int(third), modifiers)
    if final in _RXVT_MODIFIERS and number in _BY_NUMBER:
        return _chord(_BY_NUMBER[number], modifiers | _RXVT_MODIFIERS[final])
    return None


def _code_point_key(code: int, modifiers: int) -> str | None:
    is_character = code < 0xD800 or 0xF900 <= code <= sys.maxunicode  # kitty's codes lie between
    if not (key := _character_key(code) if is_character else _KITTY_CODES.get(code)):
        return None
    if len(key) == 1 and not modifiers & (_ALT | _CTRL | _META):
        return key.upper()[0] if modifiers & _SHIFT else key
    return _chord(key, modifiers)


def _chord(key: str, modifiers: int) -> str:
    names = (("alt+", _ALT | _META), ("ctrl+", _CTRL), ("shift+", _SHIFT))
    return "".join(name for name, bits in names if modifiers & bits) + key
