"""Mixes the count-based predictors, with weights that depend on the evidence.

Each predictor gives several distributions, one for each length of context. A small fitted
network weights them (Neubig and Dyer 2016, "Generalizing and hybridizing count-based and
neural language models").
"""

from functools import cached_property
from math import log1p
from weakref import proxy

import numpy as np

from foretype.prediction.bundled import Bundled, Row
from foretype.prediction.document import Document, Place
from foretype.prediction.history import History
from foretype.prediction.network import Network
from foretype.prediction.successors import Ids, Successors, Vector
from foretype.prediction.taken import TakenSuggestions
from foretype.prediction.vocabulary import FIRST_WORD, Vocabulary
from foretype.text.tokens import GAP, NUMBER, START

# Word frequencies (two registers, history, document, recent), then base rows in two registers,
# then history's and the document's contexts, shortest first.
COMPONENTS = (
    *("bundled", "bundled", "history", "document", "recent"),
    *["bundled"] * 6,
    *["history"] * 5,
    *["document"] * 4,
)
_ROWS, _OWN = 5, 11
ABSENT = -40.0
_DOCUMENT_WORDS = 3000
_RECENCY = (0.5 ** (np.arange(200)[::-1] / 25)).astype(np.float32)
_RECENCY_TOTALS = np.cumsum(_RECENCY[::-1]).tolist()
_MOOD_WORDS = 40


class Mixture:
    """The predictors for one state of the history, under one topic."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        bundled: Bundled,
        history: History,
        document: Document,
        taken: TakenSuggestions,
        gate: Network,
        topic: str,
        without: frozenset[str],
    ) -> None:
        self.vocabulary, self.bundled, self.history = vocabulary, bundled, history
        self.document, self.taken, self.gate = document, taken, gate
        self.topic, self.without = topic, without
        self.uses = history.counts(topic, len(vocabulary))
        total = self.history_size = float(self.uses.sum())
        self.log_history_size = 0.0 if "history" in without else log1p(total)
        self.unigrams = np.zeros((3, len(self.uses)), np.float32)
        self.unigrams[:2, : vocabulary.base_size] = np.exp(vocabulary.log_unigrams)
        self.unigrams[2] = self.uses / max(total, 1)
        # For each word: how much likelier it is in the everyday register, and in history.
        self._affinity = np.log(
            (self.unigrams[1:] + 1e-6) / (self.unigrams[0] + 1e-6) + 0.1
        ).T.copy()
        self._affinity[:FIRST_WORD] = 0
        self._affinity[:, 1] *= bool(self.log_history_size)

    def affinity(self, ids: Ids) -> list[float]:
        known = ids[ids < len(self._affinity)]
        return list((self._affinity.take(known, axis=0).sum(axis=0) / (len(ids) + 2)).tolist())


class Setting:
    """What holds for a place in the text, and for the few words that a phrase adds to it."""

    def __init__(self, mixture: Mixture, place: Place, without: frozenset[str]) -> None:
        self.mixture, self.place, self.without = mixture, place, without
        document = mixture.document
        self.words, self.opened = document.latest_ids(_DOCUMENT_WORDS), document.opened
        self.document_size = len(self.words) + len(self.opened.ids) - 2
        self.log_document_size = log1p(self.document_size)
        self.everydayness, familiarity = mixture.affinity(self.words[-_MOOD_WORDS:])
        self.features = [
            mixture.log_history_size,
            self.log_document_size,
            place.lower_case,
            self.everydayness,
            familiarity,
        ]
        self.word_priors = [
            0.0 if present and name not in without else ABSENT
            for name, present in (
                ("history", mixture.log_history_size),
                ("document", self.log_document_size),
                ("recent", len(self.words) > 1),
            )
        ]
        shifts = {name: mixture.taken.shift(name) for name in ("history", "document", "recent")}
        self.shifts = (
            np.array([shifts.get(name, 0) for name in COMPONENTS]) if any(shifts.values()) else None
        )
        self._forecasts: dict[tuple[str, ...], Forecast] = {}

    def forecast(self, added: tuple[str, ...] = ()) -> "Forecast":
        """What comes next, after these further lower-cased tokens."""
        if added not in self._forecasts:
            self._forecasts[added] = Forecast(self, added)
        return self._forecasts[added]


class Forecast:
    """The mixture's distribution for one next token."""

    def __init__(self, setting: Setting, added: tuple[str, ...]) -> None:
        mixture = self._mixture = setting.mixture
        self._setting: Setting = proxy(setting)  # which holds this forecast
        trail, without = (setting.place.trail + added)[-5:], setting.without
        self._rows: list[Row | None] = (
            [None] * 3 if "bundled" in without else mixture.bundled.rows(trail)
        )
        self._own: list[Successors | None] = [
            *(
                [None] * 5
                if "history" in without
                else mixture.history.successors(trail, mixture.topic)
            ),
            *([None] * 4 if "document" in without else mixture.document.successors(trail)),
        ]
        self._taken = None if "taken" in without else mixture.taken.successors(trail)
        self.features, self.priors = self._evidence(trail[-1], len(added))
        logits = mixture.gate(self.features) + self.priors
        if setting.shifts is not None:
            logits += setting.shifts
        weights = np.exp(logits, out=logits).tolist()
        scale = (1 - self._taken[0] if self._taken else 1) / sum(weights)
        self.weights: list[float] = [weight * scale for weight in weights]

    def _evidence(self, last: str, added: int) -> tuple[Vector, Vector]:
        """The gate's inputs, and the log weights that it corrects: Kneser-Ney's, for the base."""
        setting = self._setting
        features = [
            *setting.features,
            log1p(setting.place.in_sentence + added),
            last == START,
            last in (GAP, NUMBER),
            last[0].isalnum(),
        ]
        general = everyday = ABSENT / 2 if "bundled" in self._mixture.without else 0.0
        priors: list[float] = []
        for row in self._rows[::-1]:
            if row:
                features += (1, row.log_seen, row.log_left_over[0], row.log_left_over[1])
                priors[:0] = general + row.log_own[0], everyday + row.log_own[1]
                general += row.log_left_over[0]
                everyday += row.log_left_over[1]
            else:
                features += (0, 0, 0, 0)
                priors[:0] = ABSENT, ABSENT
        priors[:0] = general, everyday, *setting.word_priors
        for own in self._own:
            features += (own.log_total, own.log_types) if own else (0, 0)
            priors.append(0 if own else ABSENT)
        both = np.array(features + priors, np.float32)
        return both[: len(features)], both[len(features) :]

    def _weighted_rows(self) -> list[tuple[Row, float, float]]:
        """Each base row, with the factors that give its two registers their weights."""
        weights = self.weights
        return [
            (row, weights[place] / row.own[0], weights[place + 1] / row.own[1])
            for place, row in zip(range(_ROWS, _OWN, 2), self._rows, strict=True)
            if row
        ]

    def _weighted_own(self) -> list[tuple[float, Successors]]:
        pairs = [(w, own) for w, own in zip(self.weights[_OWN:], self._own, strict=True) if own]
        return [*pairs, self._taken] if self._taken else pairs

    @cached_property
    def likeliest(self) -> dict[int, float]:
        """The few ids that lead in some context, with a lower bound of each one's probability."""
        found: dict[int, float] = {}
        for row, general, everyday in self._weighted_rows():
            for number, in_general, in_everyday in row.head:
                found[number] = found.get(number, 0) + general * in_general + everyday * in_everyday
        for weight, own in self._weighted_own():
            for number, probability in own.head:
                found[number] = found.get(number, 0) + weight * probability
        return found

    def vector(self) -> Vector:
        """The probability of every id."""
        mixture, weights = self._mixture, self.weights
        known = mixture.unigrams.shape[1]
        vector = np.empty(len(mixture.vocabulary), np.float32)
        used = 3 if mixture.log_history_size else 2
        np.dot(np.array(weights[:used], np.float32), mixture.unigrams[:used], out=vector[:known])
        vector[known:] = 0
        heads = self.likeliest
        parts = [(np.fromiter(heads, np.intp), np.fromiter(heads.values(), np.float32))]
        for row, *factors in self._weighted_rows():
            if row.tail:
                parts.append((row.tail[0], np.array(factors, np.float32).dot(row.tail[1])))
        parts += [(own.tail[0], w * own.tail[1]) for w, own in self._weighted_own() if own.tail]
        parts += [(ids, weights[place] * shares) for place, ids, shares in self._document_words()]
        for ids, probabilities in parts:
            np.add.at(vector, ids, probabilities)
        return vector

    def _document_words(self) -> list[tuple[int, Ids, Vector]]:
        """The components that count this document's words, whatever their context."""
        if {"document", "recent"} <= self._setting.without:
            return []
        near, opened = self._setting.words[1:], self._setting.opened.counted
        each = 1 / max(1, self._setting.document_size)
        parts = [(3, opened[0], each * opened[1])] if len(opened[0]) else []
        if len(near):
            recent = near[-len(_RECENCY) :]
            parts.append((3, near, np.full(len(near), each, np.float32)))
            parts.append((4, recent, _RECENCY[-len(recent) :] / _RECENCY_TOTALS[len(recent) - 1]))
        return parts

    def by_component(self, number: int) -> list[float]:
        """The probability that each component gives one id, before weighting."""
        unigrams = self._mixture.unigrams
        found = [*(unigrams[:, number].tolist() if number < unigrams.shape[1] else [0, 0, 0]), 0, 0]
        for place, ids, shares in self._document_words():
            found[place] += float(((ids == number) * shares).sum())
        for row in self._rows:
            pair = zip(row.probabilities(number), row.own, strict=True) if row else [(0, 1)] * 2
            found += [probability / own for probability, own in pair]
        return found + [own.probability(number) if own else 0 for own in self._own]

    def probability(self, number: int) -> float:
        return sum(self.by_predictor(number).values())

    def by_predictor(self, number: int) -> dict[str, float]:
        """What each predictor adds to the probability of one id."""
        shares = dict.fromkeys(COMPONENTS, 0.0)
        for name, weight, p in zip(
            COMPONENTS, self.weights, self.by_component(number), strict=True
        ):
            shares[name] += weight * p
        if self._taken:
            shares["taken"] = self._taken[0] * self._taken[1].probability(number)
        return shares
