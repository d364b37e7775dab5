"""Turns the neural model's token probabilities into probabilities of words and phrases."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from functools import partial
from math import inf, log
from typing import NamedTuple

import numpy as np

from foretype.model.vocabulary import FIRST_WORD, Vector
from foretype.neural.first_tokens import Branch, Spelling, TokenIndex, UserTokens
from foretype.neural.sizes import Size

WORTH_SCORING = 0.1  # a share of the typed prefix's probability, for a word to be read in full
MOST_SCORED = 4
_MOST_PIECES = 4  # tokens added to spell out an unknown word
_HOPELESS = 1e-9
_LIKELY_TOKEN = 0.02
_TOKENS_AFTER = 5
_CHARACTERS_AFTER = 60


class NeuralFeatures(NamedTuple):
    """The ranker's view of one candidate, as shares of the typed prefix's probability."""

    log_by_counts: float
    log_by_first_token: float
    log_by_all_tokens: float
    is_read_in_full: bool
    token_count: int


class Node(NamedTuple):
    """What the model expects after some tokens."""

    probabilities: Vector
    word_ends: float
    """The probability that the next token does not carry on the last word."""

    @classmethod
    def of(cls, logits: Vector, index: TokenIndex) -> "Node":
        probabilities = np.exp(logits - logits.max())
        probabilities /= probabilities.sum()
        return cls(probabilities, max(1 - float(probabilities.dot(index.inside_word)), 1e-4))


class Deadline:
    """How long one request waits for the model, and the first pass that it gave up on."""

    def __init__(self, at: float) -> None:
        self._at = at
        self.is_endless = at == inf
        self.missed: Future[None] | None = None

    def run(self, start: Callable[[], Future[None]]) -> bool:
        """Start a pass, unless one has been missed. True if it ended in time."""
        if self.missed:
            return False
        work = start()
        if not self.is_endless and wait([work], max(0, self._at - time.monotonic())).not_done:
            self.missed = work
            return False
        work.result()
        return True


class NeuralWord:
    """The passes made for one word. The model's thread fills `nodes` when `start_pass` asks."""

    def __init__(
        self,
        tokens: UserTokens,
        spaced: bool,
        nodes: dict[Branch, Node],
        start_pass: Callable[[list[Branch]], Future[None]],
        size: Size,
        thinks_ahead: bool,
    ) -> None:
        self.tokens, self.spaced, self.nodes = tokens, spaced, nodes
        self.size, self.thinks_ahead = size, thinks_ahead
        self.latest: tuple[Spelling, Vector] | None = None
        """The last list's spelling, and its mixed probability of every id."""
        self.left_to_spell: Callable[[Callable[[Branch], bool]], object] | None = None
        """Spells out the last list's unknown word, given a way to compute each branch."""
        self._start_pass = start_pass
        self._spread: dict[bool, tuple[Vector, Vector]] = {}

    def fetch(self, branches: Iterable[Branch], deadline: Deadline) -> bool:
        """Whether `nodes` holds these branches by the deadline."""
        wanted = [(), *branches]
        if not all(branch in self.nodes for branch in wanted):
            deadline.run(lambda: self._start_pass(wanted))
        return all(branch in self.nodes for branch in wanted)

    def scorer(
        self, by_counts: Vector, capital: bool, scored: frozenset[Branch], deadline: Deadline
    ) -> "NeuralScorer | None":
        if not self.fetch([], deadline):
            return None
        spelling = Spelling(self.spaced, capital)
        if capital not in self._spread:
            # A token's probability is shared among the words that start with it, as the counts
            # would share it. The floor leaves some of it to the words that we do not know.
            tokens, first = (
                self.nodes[()].probabilities,
                self.tokens.first(spelling, len(by_counts)),
            )
            totals = np.bincount(first, by_counts, len(tokens)) + 2e-8
            by_first_token = (tokens / totals).astype(np.float32).take(first) * by_counts
            by_first_token[:FIRST_WORD] = 0
            mixed = self.size.weight * by_first_token + (1 - self.size.weight) * by_counts
            self._spread[capital] = by_first_token, mixed
        self.latest = spelling, self._spread[capital][1]
        return NeuralScorer(self, spelling, (by_counts, *self._spread[capital]), scored, deadline)


class NeuralScorer:
    """The model's part in one request.

    It uses only the passes that this request and shorter prefixes asked for, whatever else is
    cached, so that a list depends on the text alone. But where the model thinks ahead, a request
    with a deadline uses all that is ready, and does not wait to have its leaders read.
    """

    def __init__(
        self,
        word: NeuralWord,
        spelling: Spelling,
        vectors: tuple[Vector, Vector, Vector],
        scored: frozenset[Branch],
        deadline: Deadline,
    ) -> None:
        self._word, self._spelling, self._deadline = word, spelling, deadline
        self._nodes, self._index = word.nodes, word.tokens.index
        self._weight, self.worth_reading = word.size.weight, word.size.worth_reading
        self._is_hurried = word.thinks_ahead and not deadline.is_endless
        self._forms = word.tokens.vocabulary.forms
        self._by_counts, self._by_first_token, self.probabilities = vectors
        self.scored = scored
        """The words and phrases that have been read in full."""

    def rescore(
        self, ids: list[int], scores: list[float], mass: float
    ) -> tuple[list[float], list[tuple[float, ...]]]:
        """Score the leading words by all their tokens. Returns new scores, and NeuralFeatures."""
        leaders = {
            (number,): score / mass
            for number, score in zip(ids[:MOST_SCORED], scores, strict=False)
            if score > WORTH_SCORING * mass
        }
        if any(
            p > self.worth_reading and self._branch(w) not in self.scored
            for w, p in leaders.items()
        ):
            self.read(list(leaders))
        counted, estimates = (v.take(ids).tolist() for v in (self._by_counts, self._by_first_token))
        new_scores: list[float] = []
        features: list[tuple[float, ...]] = []
        for number, by_counts, estimate in zip(ids, counted, estimates, strict=True):
            branch = self._branch((number,))
            is_read = self._has_read(branch)
            exact = self._chance(branch) * self._nodes[branch].word_ends if is_read else estimate
            new_scores.append(self._weight * exact + (1 - self._weight) * by_counts)
            logs = [log(p / mass + 1e-5) for p in (by_counts, estimate, exact)]
            features.append(NeuralFeatures(logs[0], logs[1], logs[2], is_read, len(branch)))
        return new_scores, features

    def read(self, phrases: list[tuple[int, ...]], *, even_in_a_hurry: bool = False) -> None:
        """Have the model read each of these runs of ids, all in one pass."""
        if self._is_hurried and not even_in_a_hurry:
            return
        branches = [self._branch(ids) for ids in phrases]
        if self._word.fetch(branches, self._deadline):
            self.scored = self.scored.union(branches)

    def ends_inside_a_word(self, ids: tuple[int, ...]) -> bool:
        """Whether the model has read a phrase, and expects its last word to go on."""
        branch = self._branch(ids)
        return (
            ids[-1] >= FIRST_WORD and self._has_read(branch) and self._nodes[branch].word_ends < 0.3
        )

    def mix_following(self, ids: tuple[int, ...], counted: dict[int, float]) -> dict[int, float]:
        """The likeliest ids after `ids`: `counted`, mixed with the model's if it has read them."""
        branch = self._branch(ids)
        if not self._has_read(branch):
            return counted
        node, spaced = self._nodes[branch], self._forms[ids[-1]] != "-"
        mixed = {number: (1 - self._weight) * p for number, p in counted.items()}
        scale = self._weight / (node.word_ends if spaced else 1)
        for token in (node.probabilities > _LIKELY_TOKEN / scale).nonzero()[0].tolist():
            number, share = self._index.word_for(token, spaced)
            if share:
                chance = scale * share * float(node.probabilities[token])
                mixed[number] = mixed.get(number, 0) + chance
        return mixed

    def share_of(self, number: int) -> float:
        """The model's part in a word's mixed probability."""
        if number >= len(self.probabilities) or not self.probabilities[number]:
            return 1.0
        return self._weight * float(self._by_first_token[number] / self.probabilities[number])

    def spell_out(self, typed: str) -> tuple[float, str] | None:
        """The model's likeliest word that starts with `typed`, whether or not we know it.

        It takes a pass for each token. In a hurry those are left for the time between keys.
        """
        word = self._word
        if not self._is_hurried:
            return self._spelt(typed, lambda branch: word.fetch([branch], self._deadline))
        word.left_to_spell = partial(self._spelt, typed)
        return self._spelt(typed, self._nodes.__contains__)

    def _spelt(self, typed: str, is_ready: Callable[[Branch], bool]) -> tuple[float, str] | None:
        index = self._index
        *fixed, last = index.encode(self._spelling.of(typed))
        branch, allowed = tuple(fixed), index.starting_with(index.texts[last])
        for _ in range(_MOST_PIECES):
            if not len(allowed) or not is_ready(branch):
                return None
            node, word = self._nodes[branch], "".join([index.texts[n] for n in branch]).strip()
            if self._chance(branch) < _HOPELESS:
                return None
            if len(word) > len(typed) and node.word_ends > 0.5:
                chance = self._weight * self._chance(branch) * node.word_ends
                return (chance, word) if word.isalpha() else None
            branch += (int(allowed[node.probabilities.take(allowed).argmax()]),)
            allowed = index.letters_only
        return None

    def chances(self, phrases: list[tuple[int, ...]], after: str) -> list[float] | None:
        """The probability of each phrase with the start of `after`; None past the deadline."""
        rest = self._index.encode(after[:_CHARACTERS_AFTER].rstrip())[:_TOKENS_AFTER]
        branches = [self._branch(ids) + rest for ids in phrases]
        is_ready = self._word.fetch([branch[:-1] for branch in branches], self._deadline)
        return list(map(self._chance, branches)) if is_ready else None

    def _branch(self, ids: tuple[int, ...]) -> Branch:
        forms = self._forms
        text = self._spelling.of(forms[ids[0]])
        for number in ids[1:]:
            text += " " * (number >= FIRST_WORD and text[-1] != "-") + forms[number]
        return self._index.encode(text)

    def _has_read(self, branch: Branch) -> bool:
        return branch in (self._nodes if self._is_hurried else self.scored)

    def _chance(self, branch: Branch) -> float:
        chance = 1.0
        for depth, token in enumerate(branch):
            chance *= float(self._nodes[branch[:depth]].probabilities[token])
        return chance
