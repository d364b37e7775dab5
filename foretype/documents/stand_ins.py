"""Visible stand-ins for the characters that an editor would drop or a terminal would obey."""

import itertools
import re

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_SPARE_SYMBOLS = [range(0x2424, 0x2427), range(0x2440, 0x244B), range(0xF0000, 0x110000)]


class StandIns:
    """Each stand-in is a character that `text` does not hold, so the exchange can be undone."""

    def __init__(self, text: str) -> None:
        self._pairs: dict[str, str] = {}
        if unsafe := sorted(set(_UNSAFE.findall(text))):
            used = set(text)
            spare = (c for c in map(chr, itertools.chain(*_SPARE_SYMBOLS)) if c not in used)
            for character in unsafe:
                picture = chr(0x2400 + ord(character))
                fits = character < " " and picture not in used
                self._pairs[character] = picture if fits else next(spare)

    def show(self, text: str) -> str:
        for character, stand_in in self._pairs.items():
            text = text.replace(character, stand_in)
        return text

    def restore(self, text: str) -> str:
        for character, stand_in in self._pairs.items():
            text = text.replace(stand_in, character)
        return text
