"""Weighs candidates by the words that come after the cursor."""

from heapq import nlargest

from foretype.prediction.outlook import Outlook
from foretype.prediction.selection import Option
from foretype.prediction.vocabulary import GAP_ID
from foretype.text.tokens import GAP, START, extend

_TOKENS_READ = 3
_CHARACTERS_READ = 80
_MORE_TO_WRITE = 0.3
"""The chance that a word typed inside a sentence is not the last one to be added there."""


def following_tokens(after: str) -> list[str]:
    """The first tokens of the rest of the sentence."""
    tokens = [GAP]
    extend(tokens, after[:_CHARACTERS_READ])
    rest = tokens[1 : 1 + _TOKENS_READ]
    return rest[: rest.index(START)] if START in rest else rest


def weigh_by_following(
    outlook: Outlook, options: list[Option], following: list[str], *, fills_gap: bool
) -> list[Option]:
    """The options, best first, by how well each leads on to the `following` tokens."""
    likelihoods = _likelihoods(outlook, options, following)
    total = sum(option.probability for option in options)
    mean = sum(o.probability * p for o, p in zip(options, likelihoods, strict=True)) / (total or 1)
    doubt = 0 if fills_gap else _MORE_TO_WRITE
    for option, likelihood in zip(options, likelihoods, strict=True):
        option.probability *= doubt + (1 - doubt) * likelihood / mean
    return sorted(options, key=lambda option: -option.probability)


def _likelihoods(outlook: Outlook, options: list[Option], following: list[str]) -> list[float]:
    """Of the following tokens after each option. Each token halves those that are read on."""
    vocabulary = outlook.setting.mixture.vocabulary
    words = [tuple(vocabulary.forms[n].lower() for n in option.ids) for option in options]
    likelihoods, read = [1.0] * len(options), list(range(len(options)))
    for count, token in enumerate(following):
        if vocabulary.usual(token.lower()) in (None, GAP_ID) or not read:
            break
        number, since = vocabulary.id_of(token), tuple(map(str.lower, following[:count]))
        chances = {
            n: outlook.blind_setting.forecast(words[n] + since).probability(number) + 1e-9
            for n in read
        }
        least = min(chances.values())
        likelihoods = [p * chances.get(n, least) for n, p in enumerate(likelihoods)]
        joint = {n: options[n].probability * likelihoods[n] for n in read}
        read = nlargest(len(read) // 2 + 1, joint, joint.__getitem__)
    return likelihoods
