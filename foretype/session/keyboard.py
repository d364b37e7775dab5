"""Help for hands that repeat keys or cannot hold two at once."""

import re

_IN_NUMBER = re.compile(r"(?:\d[.,:/-]?|[$£€#+])\Z")
# Only the pairs that American and British keyboards share.
_SHIFTED = dict(zip("14567890-=[];,./", "!$%^&*()_+{}:<>?", strict=True))


class Keyboard:
    def __init__(self) -> None:
        self.shift = ""
        """Sticky Shift: "once", "lock" or empty."""
        self.literal = False
        """The next key types itself, even if it is an accept key."""
        self._last_press = ("", float("-inf"))

    def is_repeat(self, key: str, seconds: float, filter_ms: int) -> bool:
        """Timed from the last press, heeded or not, so that a key held down counts once."""
        last_key, last_seconds = self._last_press
        self._last_press = (key, seconds)
        return key == last_key and 0 <= (seconds - last_seconds) * 1000 < filter_ms

    def press_shift(self) -> None:
        self.shift = {"": "once", "once": "lock", "lock": ""}[self.shift]

    def shifted(self, text: str) -> str:
        """A typed character or a suggestion as Shift leaves it. This uses up the sticky keys."""
        self.literal = False
        if self.shift == "lock":
            return text.upper()
        if self.shift and not text.isspace():
            self.shift = ""
            return _SHIFTED.get(text) or text[0].upper() + text[1:]
        return text


def continues_number(character: str, before: str) -> bool:
    return character.isdigit() and bool(_IN_NUMBER.search(before[-2:]))
