"""From an outlook and the letters typed so far to the likeliest words.

The mixture picks a shortlist. A second small network then corrects its order for what
no single predictor knows: syntax, capitals, and how far the predictors agree.
"""

from math import log, log1p
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from foretype.prediction.caching import remembered
from foretype.prediction.mixture import Mixture
from foretype.prediction.network import Network
from foretype.prediction.outlook import Outlook
from foretype.prediction.successors import Vector
from foretype.prediction.syntax import Syntax
from foretype.text.tokens import fold

SHORTLIST = 12
_TINY = 1e-12


class Shortlist(NamedTuple):
    ids: list[int]
    features: Vector
    """A row for each id. The first column is the logarithm of its share by the mixture."""
    mass: float
    """The probability that the next word starts with the typed letters."""
    unlisted: float
    """The share of that which belongs to other words."""
    vector: Vector
    """The probability of every id, whatever its letters."""


class Ranking:
    def __init__(self, mixture: Mixture, syntax: Syntax, networks: dict[str, Network]) -> None:
        self._mixture, self._syntax, self._networks = mixture, syntax, networks
        self._vocabulary = mixture.vocabulary
        self._traits = remembered(self._traits_of, 5000)

    def ranked(self, shortlist: Shortlist) -> list[tuple[float, int]]:
        """Each id's probability, given that the typed letters are right; best first."""
        if not shortlist.ids:
            return []
        features = shortlist.features
        network = self._networks["ranker"]
        if features.shape[1] > len(network.inner):
            network = self._networks["neural_ranker"]
        odds = np.exp(network(features)[:, 0] + features[:, 0]).tolist()
        scale = 1 / (sum(odds) + shortlist.unlisted)
        pairs = [(each * scale, number) for each, number in zip(odds, shortlist.ids, strict=True)]
        return sorted(pairs, key=itemgetter(0), reverse=True)

    def shortlist(self, outlook: Outlook, typed: str, size: int = SHORTLIST) -> Shortlist:
        place, reading = outlook.place, outlook.reading
        capital = typed[:1].isupper() and not (place.opens or place.shouting)
        blend = reading and reading.blend(outlook.counted, place.opens or capital)
        vector = blend.mixed if blend else outlook.counted
        key = fold(typed)
        ids, scores, mass = self._likeliest(vector, key, size, capital and not blend)
        if not ids:
            return Shortlist([], np.zeros((0, 0), np.float32), 0, 1, vector)
        unlisted = max(1 - sum(scores) / mass, 1e-4)
        neural: list[tuple[float, ...]] = [()] * len(ids)
        if reading and blend:
            scores, neural = reading.refine(blend, ids, scores, mass, typed)
        shared = (
            log(mass), min(len(key), 6), capital, place.opens, place.lower_case,
            self._mixture.log_history_size, outlook.setting.log_document_size,
        )  # fmt: skip
        without = self._mixture.without
        fits = [1.0] * len(ids) if "tags" in without else self._syntax.fit(place.trail, ids)
        uses = (lambda _: 0) if "document" in without else self._mixture.document.uses
        features: list[float] = []
        for number, score, fit, more in zip(ids, scores, fits, neural, strict=True):
            features += (
                log(score / mass + _TINY), log(fit + 0.02), log1p(uses(number)),
                *self._traits(number), *shared, *more,
            )  # fmt: skip
        rows = np.fromiter(features, np.float32, len(features)).reshape(len(ids), -1)
        return Shortlist(ids, rows, sum(scores) + unlisted * mass, unlisted, vector)

    def _likeliest(
        self, vector: Vector, key: str, size: int, capital: bool
    ) -> tuple[list[int], list[float], float]:
        """The best ids that start with `key`, their scores, and the sum over all that do."""
        low, high = self._vocabulary.span(key)
        scores = vector[low:high]
        if capital:
            scores = scores * self._vocabulary.chance_of_capital[low:high]
        mass = float(np.add.reduce(scores))
        # Taken in order of spelling, so that nothing depends on when a word was first met.
        if own := self._vocabulary.own_words(key, vector):
            scores = np.concatenate([scores, vector.take(own)])
            mass += sum(scores[high - low :].tolist())
        # One comparison is several times faster than a partial sort of a long range.
        best = (scores > mass / 500).nonzero()[0] if len(scores) > 100 * size else ()
        if len(best) < size:
            best = (
                scores.argpartition(-size)[-size:] if len(scores) > size else np.arange(len(scores))
            )
        best = best[scores.take(best).argsort(kind="stable")[: -size - 1 : -1]]
        top = [score for score in scores.take(best).tolist() if score > _TINY]
        count = high - low
        ids = [low + n if n < count else own[n - count] for n in best[: len(top)].tolist()]
        return ids, top, mass

    def _traits_of(self, number: int) -> tuple[float, ...]:
        vocabulary, mixture = self._vocabulary, self._mixture
        form, is_own = vocabulary.forms[number], number >= vocabulary.base_size
        rarity = 16.0 if is_own else -float(vocabulary.log_unigrams[0, number])
        uses = float(mixture.uses[number]) if number < len(mixture.uses) else 0
        return (
            0 if "bundled" in mixture.without else rarity,
            log1p(uses) if mixture.log_history_size else 0,
            form[0].isupper(),
            min(len(form), 12),
            is_own,
        )
