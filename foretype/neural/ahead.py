"""Chooses what the model computes between two keys: whatever the next list is likeliest to need."""

import heapq
from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import NamedTuple

from foretype.model.vocabulary import Vector
from foretype.neural.first_tokens import Branch, Spelling
from foretype.neural.scorer import MOST_SCORED, WORTH_SCORING, NeuralWord
from foretype.neural.sizes import TOKENS_AHEAD
from foretype.text.tokens import fold

_TOKENS_A_PASS = 4  # a key may have to wait for one pass, and longer ones are hardly cheaper
_MOST_NODES = 96  # for one word: each holds 0.4 MB, and as much again in the largest model's cache
_WORTH_COMPUTING = 0.01
_MARKS = {",": 0.1, ".": 0.1, "\n": 0.03, "?": 0.02, "!": 0.015, ":": 0.015}
"""The chance of each after a word."""
_RARE_WORD_ENDS = 0.05


class Guess(NamedTuple):
    """A branch that the next list may need."""

    chance: float
    """That it will."""
    branch: Branch
    share: float = 1
    """Its probability on that list."""


def guesses(
    word: NeuralWord,
    typed: str,
    listed: list[tuple[str, float]],
    branch_of: Callable[[str], Branch],
) -> list[Guess]:
    """For each thing that the next key may do: take a suggestion, end the word, add a letter."""
    # Without one of these the next list has no model at all, so even the unlikely come early.
    found = [Guess(0.3 + chance, branch_of(text)) for text, chance in listed]
    ends = 1.0
    if word.latest:
        ends, leaders = _after_a_letter(word, *word.latest, fold(typed))
        found += leaders
    if typed:
        found.append(Guess(0.3 + ends, branch_of(typed)))
    return found + [Guess(ends * p, branch_of(typed + mark)) for mark, p in _MARKS.items()]


def passes(word: NeuralWord, guessed: list[Guess]) -> Iterator[list[Branch]]:
    """The likeliest branches first, and then their likely continuations. Run each as it comes."""
    queue = [(-guess.chance, guess) for guess in guessed if guess.branch]
    heapq.heapify(queue)
    nodes, seen = word.nodes, set()
    limit = min(len(nodes) + TOKENS_AHEAD, _MOST_NODES)
    while queue and len(nodes) < limit:
        chosen: list[Guess] = []
        new: set[Branch] = set()
        while queue and len(new) < _TOKENS_A_PASS:
            guess = heapq.heappop(queue)[1]
            branch = guess.branch[: TOKENS_AHEAD // 2]
            if branch not in seen and guess.chance > _WORTH_COMPUTING:
                seen.add(branch)
                chosen.append(guess._replace(branch=branch))
                new |= {branch[: end + 1] for end in range(len(branch))} - nodes.keys()
        if new:
            yield sorted(new)
        # A long word's last letters must still have room for the marks that may end it.
        for chance, branch, share in chosen if len(nodes) < _MOST_NODES // 2 else ():
            following = nodes[branch].probabilities
            for token in (following > word.size.worth_reading / 2 / share).nonzero()[0].tolist():
                p = float(following[token])
                heapq.heappush(queue, (-chance * p, Guess(chance * p, (*branch, token), share * p)))


def _after_a_letter(
    word: NeuralWord, spelling: Spelling, probabilities: Vector, key: str
) -> tuple[float, list[Guess]]:
    """The chance that the word is complete, and the words that would lead after one more letter."""
    lexicon, encode = word.tokens.vocabulary.base, word.tokens.index.encode
    mass = float(probabilities[slice(*lexicon.span(key))].sum()) + 1e-12
    found, goes_on = [], 0.0
    for letter in ascii_lowercase:
        low, high = lexicon.span(key + letter)
        chance = float(probabilities[low:high].sum()) / mass
        goes_on += chance
        if chance > _WORTH_COMPUTING:
            shares = probabilities[low:high] / (chance * mass)
            for at in (shares > WORTH_SCORING).nonzero()[0].tolist()[:MOST_SCORED]:
                share = float(shares[at])
                branch = encode(spelling.of(lexicon.forms[low + at]))
                found.append(Guess(chance * share, branch, share))
    return max(1 - goes_on, _RARE_WORD_ENDS) if key else 1, found
