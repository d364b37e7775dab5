"""The neural model's view of one place in the text, in terms of our words."""

from collections.abc import Callable, Iterable
from math import exp, log
from typing import NamedTuple

import numpy as np

from foretype.neural.runtime import Branch
from foretype.prediction.first_tokens import FirstTokens, Spelling
from foretype.prediction.mixture import Mixture
from foretype.prediction.selection import Option
from foretype.prediction.successors import Vector
from foretype.prediction.vocabulary import FIRST_WORD

_ODDS = 3
"""The model's weight against that of the count-based predictors together."""
_WORTH_SCORING = 0.1
_WORTH_A_PASS = 0.3
_MOST_SCORED = 4
_MOST_PIECES = 4
_HOPELESS = 1e-9
_FILLERS_SCORED = 12
_TOKENS_AFTER = 5
_CHARACTERS_AFTER = 60


class Node(NamedTuple):
    """What the model expects after some tokens."""

    probabilities: Vector
    word_ends: float

    @classmethod
    def of(cls, logits: Vector, words: FirstTokens) -> "Node":
        probabilities = np.exp(logits - logits.max())
        probabilities /= probabilities.sum()
        return cls(probabilities, max(1 - float(probabilities.dot(words.inside_word)), 1e-4))


class Blend(NamedTuple):
    counted: Vector
    neural: Vector
    mixed: Vector
    capital: bool


class Reading:
    def __init__(
        self,
        words: FirstTokens,
        mixture: Mixture,
        spaced: bool,
        nodes: dict[Branch, Node],
        fetch: Callable[[Iterable[Branch]], bool],
    ) -> None:
        """`fetch` fills `nodes` for these branches, or says that they are not ready."""
        self._words, self._vocabulary, self._fetch = words, mixture.vocabulary, fetch
        self._spaced = spaced
        odds = _ODDS * exp(mixture.taken.shift("neural"))
        self.weight = odds / (1 + odds)
        self.nodes = nodes
        self._blends: dict[bool, Blend] = {}
        self._capital = False
        self._asked: set[Branch] = set()
        """What this request may use. It depends on the text alone, not on what is cached."""
        self._scored: dict[str, frozenset[Branch]] = {}
        """The words that were scored by the time that each run of letters had been typed."""

    def blend(self, counted: Vector, capital: bool) -> Blend | None:
        """Every word's probability from one pass, mixed with `counted`.

        A token's probability is shared among the words that start with it as `counted` would.
        """
        self._capital = capital
        if not self._fetch([]):
            return None
        if capital not in self._blends:
            tokens = self.nodes[()].probabilities
            first = self._words.table(Spelling(self._spaced, capital), len(counted))
            # The floor leaves some of a token's probability to the words that we do not know.
            totals = np.bincount(first, counted, len(tokens)) + 2e-8
            neural = (tokens / totals).astype(np.float32).take(first) * counted
            neural[:FIRST_WORD] = 0
            mixed = self.weight * neural + (1 - self.weight) * counted
            self._blends[capital] = Blend(counted, neural, mixed, capital)
        return self._blends[capital]

    def refine(
        self, blend: Blend, ids: list[int], scores: list[float], mass: float, typed: str
    ) -> tuple[list[float], list[tuple[float, ...]]]:
        """Score the leaders by all their tokens. Returns new scores, and features to rank by."""
        leaders = {
            self._branch((number,)): score / mass
            for number, score in zip(ids[:_MOST_SCORED], scores, strict=False)
            if score > _WORTH_SCORING * mass
        }
        self._asked = set(self._scored.get(typed[:-1], ()) if typed else ())
        if any(p > _WORTH_A_PASS and branch not in self._asked for branch, p in leaders.items()):
            self._ask(list(leaders))
        self._scored[typed] = frozenset(self._asked)
        counted, neural = blend.counted.take(ids).tolist(), blend.neural.take(ids).tolist()
        refined, features = [], []
        for number, by_counts, estimate in zip(ids, counted, neural, strict=True):
            branch = self._branch((number,))
            is_exact = branch in self._asked
            exact = self._chance(branch) * self.nodes[branch].word_ends if is_exact else estimate
            refined.append(self.weight * exact + (1 - self.weight) * by_counts)
            logs = (log(p / mass + 1e-5) for p in (by_counts, estimate, exact))
            features.append((*logs, is_exact, len(branch)))
        return refined, features

    def look_beyond(self, phrases: list[tuple[int, ...]]) -> None:
        """Have the model read each of these runs of ids, all in one pass."""
        self._ask([self._branch(ids) for ids in phrases])

    def _ask(self, branches: list[Branch]) -> None:
        if () in self.nodes and self._fetch(branches):
            self._asked.update(branches)

    def is_cut_short(self, ids: tuple[int, ...]) -> bool:
        """Whether the model, having read a phrase, finds its last word only part of one."""
        branch = self._branch(ids)
        return (
            ids[-1] >= FIRST_WORD and branch in self._asked and self.nodes[branch].word_ends < 0.3
        )

    def mix_following(self, ids: tuple[int, ...], counted: dict[int, float]) -> dict[int, float]:
        """The likeliest ids after `ids`: `counted`, mixed with the model's if it has looked."""
        branch = self._branch(ids)
        if branch not in self._asked:
            return counted
        node, spaced = self.nodes[branch], self._vocabulary.forms[ids[-1]] != "-"
        mixed = {number: (1 - self.weight) * p for number, p in counted.items()}
        scale = self.weight / (node.word_ends if spaced else 1)
        for token in (node.probabilities > 0.02 / scale).nonzero()[0].tolist():
            number, share = self._words.word_for(token, spaced)
            if share:
                chance = scale * share * float(node.probabilities[token])
                mixed[number] = mixed.get(number, 0) + chance
        return mixed

    def share_of(self, number: int) -> float | None:
        """The model's part in a word's mixed probability; None if it has not been heard."""
        blend = self._blends.get(self._capital)
        if blend is None:
            return None
        if number >= len(blend.mixed) or not blend.mixed[number]:
            return 1.0
        return self.weight * float(blend.neural[number] / blend.mixed[number])

    def spell_out(self, typed: str) -> tuple[float, str] | None:
        """The model's likeliest word that starts with `typed`, whether or not we know it."""
        texts, words = self._words.texts, self._words
        *fixed, last = words.tokens(Spelling(self._spaced, self._capital).of(typed))
        branch, allowed = tuple(fixed), words.starting_with(texts[last])
        for _ in range(_MOST_PIECES):
            if () not in self.nodes or not len(allowed) or not self._fetch([branch]):
                return None
            node, word = self.nodes[branch], "".join([texts[token] for token in branch]).strip()
            if self._chance(branch) < _HOPELESS:
                return None
            if len(word) > len(typed) and node.word_ends > 0.5:
                chance = self.weight * self._chance(branch) * node.word_ends
                return (chance, word) if word.isalpha() else None
            branch += (int(allowed[node.probabilities.take(allowed).argmax()]),)
            allowed = words.letters_only
        return None

    def rescore_fillers(self, options: list[Option], after: str) -> list[Option]:
        """The best few options, by how likely the model finds each with the text after it."""
        rest = self._words.tokens(after[:_CHARACTERS_AFTER].rstrip())[:_TOKENS_AFTER]
        best = [option for option in options if option.ids][:_FILLERS_SCORED]
        branches = [self._branch(option.ids) + rest for option in best]
        if not self._fetch([branch[:-1] for branch in branches]):
            return options
        for option, branch in zip(best, branches, strict=True):
            option.probability = option.probability**0.3 * self._chance(branch) ** 0.7
        total = sum(option.probability for option in best) or 1
        for option in best:
            option.probability /= total
        return best

    def _branch(self, ids: tuple[int, ...]) -> Branch:
        forms = self._vocabulary.forms
        text = Spelling(self._spaced, self._capital).of(forms[ids[0]])
        for number in ids[1:]:
            text += " " * (number >= FIRST_WORD and text[-1] != "-") + forms[number]
        return self._words.tokens(text)

    def _chance(self, branch: Branch) -> float:
        chance = 1.0
        for depth, token in enumerate(branch):
            chance *= float(self.nodes[branch[:depth]].probabilities[token])
        return chance
