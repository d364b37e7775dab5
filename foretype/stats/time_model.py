"""What typing costs in time, when reading a list is not free.

A letter costs a key press, and a glance at each suggestion on screen. A selection costs a key
press, and a search down the list that on average ends half-way.
"""

from dataclasses import dataclass

from foretype.stats.tally import CHARACTERS_A_WORD


@dataclass(frozen=True)
class Typist:
    key_seconds: float
    glance_seconds: float
    """Added to a letter by each suggestion on screen."""
    search_seconds: float
    """Added to a selection by each suggestion read."""

    @property
    def words_a_minute(self) -> float:
        """With no suggestions."""
        return 60 / (self.key_seconds * CHARACTERS_A_WORD)

    def seconds_saved(
        self, keys_saved: float, letters: float, selections: int, size: float
    ) -> float:
        """Negative if time is lost. `letters` are those typed with a list of `size` on screen."""
        glancing = letters * size * self.glance_seconds
        searching = selections * (size + 1) / 2 * self.search_seconds
        return keys_saved * self.key_seconds - glancing - searching

    def time_savings(self, keys: int, keys_saved: int, selections: int, size: float) -> float:
        """Percent less time than typing every character, with a list before each of `keys`."""
        unaided = (keys + keys_saved) * self.key_seconds
        saved = self.seconds_saved(keys_saved, keys - selections, selections, size)
        return 100 * saved / unaided if unaided > 0 else 0.0


# For simulations: 10 and 60 words a minute. The reading times are assumed, not measured on people.
TYPISTS = {
    "slow": Typist(key_seconds=1.2, glance_seconds=0.08, search_seconds=0.25),
    "fast": Typist(key_seconds=0.2, glance_seconds=0.08, search_seconds=0.25),
}
