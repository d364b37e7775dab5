"""Chooses the list that saves the most keys in expectation."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Option:
    text: str
    probability: float
    """That the writer's text goes on with it."""
    gain: float
    """The keys that having it on the list saves, if it does."""
    ids: tuple[int, ...] = ()
    """Its tokens; none for a text that is offered as a whole, such as a shortcut's."""
    parent: "Option | None" = None
    """The option that this one extends by a token."""
    growth: float = 1
    """What the probabilities of phrases made from it are scaled by. A correction has none."""

    def shorter(self) -> Iterator["Option"]:
        option = self.parent
        while option:
            yield option
            option = option.parent


def select(options: list[Option], count: int) -> list[Option]:
    """The likeliest word comes first, and each further slot goes to whatever adds most.

    A writer takes the longest option that fits. So an option earns nothing where a longer one
    on the list fits too, and only what it adds to a shorter one.
    """
    worth = {option: option.probability * option.gain for option in options if option.gain > 0}
    uncovered: dict[Option, float] = {}  # probability left after longer chosen options
    already: dict[Option, float] = {}  # the gain of the longest shorter chosen option
    chosen: list[Option] = []
    words = (option for option in worth if option.parent is None)
    best = max(words, key=lambda option: option.probability, default=None)
    while worth and len(chosen) < count:
        best = best or max(worth, key=worth.__getitem__)
        del worth[best]
        chosen.append(best)
        affected = []
        for option in best.shorter():
            if option in chosen:
                break
            covered = uncovered.get(best, best.probability)
            uncovered[option] = uncovered.get(option, option.probability) - covered
            affected.append(option)
        for option in worth:
            if option.parent and best in option.shorter():
                already[option] = max(already.get(option, 0), best.gain)
                affected.append(option)
        for option in worth.keys() & affected:
            added = option.gain - already.get(option, 0)
            worth[option] = uncovered.get(option, option.probability) * added
        best = None
    return chosen[:1] + sorted(chosen[1:], key=lambda option: -option.probability)
