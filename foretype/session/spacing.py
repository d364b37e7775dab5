"""Where the spaces go around a suggestion. Text that was typed by hand is never changed.

A suggestion's space stays on screen, unless the next keys show that it does not belong there.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from foretype.english.words import CLITICS
from foretype.session.cursor import Cursor, rest_of_word
from foretype.text.place import closer_of
from foretype.text.tokens import fold

CLOSERS = ".,;:!?…)]}”"
_CLOSED = re.compile(rf'[^\W\d][{re.escape(CLOSERS)}]+"?\Z')
_NAME_ENDING = re.compile(
    r"\. (com|org|net|edu|gov|io|co|txt|md|pdf|docx?|html|json|ya?ml|toml|py|js|rs|sh|png|jpg)\Z"
)
# Matched at the end of the text, our space and the typed character.
_CARRIES_ON = re.compile(r"(?:\] [(\[]|\d[.,:] \d|\d %|: [/:]|\) \()\Z")
_STANDS_APART = re.compile(r"\w(?:! =|: [=)(]|; \))\Z")  # an operator, or a face
_DASH = re.compile(r"( ?)[—–]")


class Space(Enum):
    """What the session knows about the space nearest before the cursor."""

    PLAIN = auto()
    """It is the writer's own, or there is none."""
    ADDED = auto()
    """It came with a suggestion, and gives way to punctuation."""
    AFTER_STOP = auto()
    """It was moved behind a full stop, and goes if the next word proves to be `com` or `txt`."""
    OWED = auto()
    """It was left out because punctuation follows, and is written if another word comes."""
    JOINED = auto()
    """It gave way to `'` or `-`, and comes back if that opens a quote, a dash or an option."""


class Keystroke(NamedTuple):
    """A typed character replaces `erase` characters with `lead`, itself and `trail`."""

    erase: int = 0
    lead: str = ""
    trail: str = ""
    space: Space = Space.PLAIN
    back: int = 0
    """How many characters before the cursor `erase` ends and `lead` goes."""


def needs_space(before: str) -> bool:
    """Whether a word put straight after `before` would stick to its punctuation."""
    return bool(_CLOSED.search(before))


def place_character(character: str, space: Space, before: str) -> Keystroke:
    if space is Space.OWED:
        return Keystroke(lead=" " * character.isalnum())
    if space is Space.JOINED:
        return _after_joiner(character, before)
    if space is Space.AFTER_STOP and character.islower():
        return Keystroke(space=space)
    if space is Space.AFTER_STOP and not before.endswith(" "):
        ending = None if character.isalnum() else _NAME_ENDING.search(before[-8:])
        return Keystroke(1, back=len(ending[1])) if ending else Keystroke()
    return Keystroke() if space is Space.PLAIN else _after_our_space(character, before)


def place_suggestion(text: str, cursor: Cursor, add_space: bool) -> tuple[int, str, Space]:
    """The end of the range that `text` replaces, and what is written there."""
    end, after = cursor.end, cursor.after
    following = rest_of_word(after)
    if cursor.typed and following and fold(cursor.typed + following) == fold(text):
        end, after = end + len(following), after[len(following) :]  # `h` typed before `ello`
    if not add_space or text.endswith(("\n", "(", "/")) or not cursor.place.is_prose:
        return end, text, Space.PLAIN
    if after.startswith((*CLOSERS, *cursor.place.closer[:1])):
        return end, text, Space.OWED
    return end + after.startswith(" "), text + " ", Space.ADDED


def _after_our_space(character: str, before: str) -> Keystroke:
    written, after_word = before[-4:] + character, before[-2:-1].isalnum()
    if _STANDS_APART.search(written):
        return Keystroke(2, lead=f" {before[-2]}")
    if _CARRIES_ON.search(written):
        return Keystroke(1, trail=" ", space=Space.ADDED) if character == "%" else Keystroke(1)
    if character in CLOSERS or _closes(character, before):
        is_stop = character == "." and after_word
        return Keystroke(1, trail=" ", space=Space.AFTER_STOP if is_stop else Space.ADDED)
    if after_word and character in "-'’":
        return Keystroke(1, space=Space.JOINED)
    is_tight_dash = character in "—–" and _DASH.findall(before)[-1:] == [""]  # as the last was
    return Keystroke(1) if character in " \n/" or is_tight_dash else Keystroke()


def _closes(character: str, before: str) -> bool:
    """Whether it closes what is open, or is the second half of `**` or `~~`."""
    text = before[:-1]
    is_half_closed = text[-1:] == character != text[-2:-1] and closer_of(text[:-1]) == character * 2
    return is_half_closed or closer_of(text).startswith(character)


def _after_joiner(character: str, before: str) -> Keystroke:
    if before.endswith("-"):
        return Keystroke(lead=" ", back=1) if character in " ->" else Keystroke()
    if not character.isalpha():
        return Keystroke()
    ending = re.split("['’]", before[-8:])[-1] + character
    if any(clitic.startswith(ending.lower()) for clitic in CLITICS):
        return Keystroke(space=Space.JOINED)
    return Keystroke(lead=" ", back=len(ending))
