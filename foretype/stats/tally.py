"""One session's counts and timings. It never holds text or the keys themselves."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from foretype.time_model import CHARACTERS_A_WORD

KeyKind = Literal["letter", "selection", "other"]


@dataclass
class Tally:
    keys: int = 0
    """Editing keys pressed, accept keys and Backspace included. A scanned selection is one."""
    keys_saved: int = 0
    """Suggested characters that survive, less the keys spent taking and mending them."""
    missed_keys: int = 0
    """How many more keys the suggestions on screen would have saved."""
    switch_presses: int = 0
    characters: int = 0
    """Written by keys and suggestions, and still there. Pasted and loaded text is left out."""
    words: int = 0
    corrections: int = 0
    """Keys that deleted or undid something."""
    lists_shown: int = 0
    active_seconds: float = 0.0

    taken_by_slot: Counter[int] = field(default_factory=Counter)  # the first slot is 1
    taken_by_length: Counter[int] = field(default_factory=Counter)  # in words
    taken_by_predictor: Counter[str] = field(default_factory=Counter)

    # The time model's evidence. A plain letter was typed with no list on screen.
    plain_letters: int = 0
    plain_letter_seconds: float = 0.0
    listed_letters: int = 0
    listed_letter_seconds: float = 0.0
    listed_suggestions: int = 0
    """The lengths of the lists on screen before the listed letters, summed."""
    selections: int = 0
    selection_seconds: float = 0.0

    def since(self, earlier: "Tally") -> "Tally":
        """What was counted after `earlier`. Undoing older text cannot make less than none."""
        gained = Tally(**{name: now - getattr(earlier, name) for name, now in vars(self).items()})
        gained.characters, gained.words = max(gained.characters, 0), max(gained.words, 0)
        return gained

    def count_taken(self, slot: int, words: int, predictor: str, times: int = 1) -> None:
        """Count a suggestion that was taken; `times=-1` takes that back."""
        self.taken_by_slot += Counter({slot: times})
        self.taken_by_length += Counter({words: times})
        self.taken_by_predictor += Counter({predictor: times})

    def count_time(self, seconds: float, kind: KeyKind, list_length: int) -> None:
        """Count the gap before a key, in which `list_length` suggestions were on screen.

        Not for a session's first key, nor for a gap longer than the idle threshold.
        """
        self.active_seconds += seconds
        if kind == "selection":
            self.selections += 1
            self.selection_seconds += seconds
        elif kind == "letter" and list_length:
            self.listed_letters += 1
            self.listed_letter_seconds += seconds
            self.listed_suggestions += list_length
        elif kind == "letter":
            self.plain_letters += 1
            self.plain_letter_seconds += seconds

    @property
    def taken(self) -> int:
        return self.taken_by_slot.total()

    @property
    def savings(self) -> float:
        """Keystroke savings in percent. Negative when suggestions cost more than they gave."""
        unaided = self.keys + self.keys_saved
        return 100 * self.keys_saved / unaided if unaided > 0 else 0.0

    @property
    def words_a_minute(self) -> float:
        minutes = self.active_seconds / 60
        return self.characters / CHARACTERS_A_WORD / minutes if minutes else 0.0
