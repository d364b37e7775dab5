"""Weighs candidates by the words that come after the cursor."""

from foretype.prediction.outlook import Outlook
from foretype.prediction.selection import Option
from foretype.prediction.vocabulary import GAP_ID
from foretype.text.tokens import GAP, START, extend

_TOKENS_READ = 2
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
    likelihoods = [_likelihood(outlook, option, following) for option in options]
    total = sum(option.probability for option in options)
    mean = sum(o.probability * p for o, p in zip(options, likelihoods, strict=True)) / (total or 1)
    doubt = 0 if fills_gap else _MORE_TO_WRITE
    for option, likelihood in zip(options, likelihoods, strict=True):
        option.probability *= doubt + (1 - doubt) * likelihood / mean
    return sorted(options, key=lambda option: -option.probability)


def _likelihood(outlook: Outlook, option: Option, following: list[str]) -> float:
    vocabulary = outlook.setting.mixture.vocabulary
    added = tuple(vocabulary.forms[number].lower() for number in option.ids)
    likelihood = 1.0
    for token in following:
        number = vocabulary.usual(token.lower())
        if number is None or number == GAP_ID:
            break
        likelihood *= (
            outlook.blind_setting.forecast(added).probability(vocabulary.id_of(token)) + 1e-9
        )
        added += (token.lower(),)
    return likelihood
