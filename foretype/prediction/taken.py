"""The suggestions that the writer took: their own frequencies, and what they teach."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable

from foretype.prediction.successors import Successors
from foretype.prediction.vocabulary import Vocabulary
from foretype.text.tokens import START, tokenize
from store import lookups
from store.profile import Profile

_REMEMBERED = 3000
_MOST_WEIGHT = 0.25
_LEARNING_RATE = 0.02
_LARGEST_SHIFT = 1.0


def context_of(trail: Iterable[str]) -> str:
    """The last two tokens, or START alone."""
    return " ".join([*trail][-2:]).rpartition(f" {START}")[2] or START


class TakenSuggestions:
    def __init__(self, profile: Profile, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._counts: dict[str, dict[int, float]] = defaultdict(dict)
        self._credit: dict[str, float] = defaultdict(float)
        self.slips: Counter[str] = Counter()
        """How often each kind of spelling error was mended."""
        for context, suggestion, slips, credit in lookups.latest_taken(profile, _REMEMBERED):
            self.add(context, suggestion, json.loads(slips), json.loads(credit))

    def add(
        self, context: str, text: str, slips: list[str], credit: dict[str, float], times: int = 1
    ) -> None:
        """Count a suggestion, each word of a phrase in its own context. -1 times undoes it."""
        for token in tokenize(text.partition("\n")[0])[1:]:
            number = self._vocabulary.token_id(token, context == START)
            counts = self._counts[context]
            counts[number] = counts.get(number, 0) + times
            if counts[number] <= 0:
                del counts[number]
            context = context_of([*context.split(" "), token.lower()])
        for slip in slips:
            self.slips[slip] += times
        for predictor, amount in credit.items():
            self._credit[predictor] += times * amount

    def successors(self, trail: tuple[str, ...]) -> tuple[float, Successors] | None:
        """What was taken in this context, and its weight: more, the more it agrees."""
        counts = self._counts.get(context_of(trail)) if self._counts else None
        if not counts:
            return None
        total = sum(counts.values())
        return _MOST_WEIGHT * total / (total + 4 * len(counts)), Successors.of(counts)

    def shift(self, predictor: str) -> float:
        """What to add to a predictor's log weight for this writer: a sum of gradient steps."""
        return max(-_LARGEST_SHIFT, min(_LARGEST_SHIFT, _LEARNING_RATE * self._credit[predictor]))
