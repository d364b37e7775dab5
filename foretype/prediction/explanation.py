"""Which predictors a suggestion is owed to: for the statistics, and to say why it was offered."""

import re
from collections import Counter
from typing import NamedTuple

from foretype.neural.scorer import Deadline
from foretype.prediction.next_word import NextWord
from foretype.spelling.edit_costs import errors_between
from foretype.suggestion import NOW
from foretype.text.display import counted
from foretype.text.tokens import WORD, fold
from store import lookups

_LITERAL = re.compile(r"\d+\b|[\w-]+[./:@=]\S")
_IN_WORDS = {
    "bundled": "everyday English",
    "history": "what you have written before",
    "document": "this document",
    "recent": "your last few lines",
    "taken": "your taking it here before",
    "neural": "the neural model",
}


class Provenance(NamedTuple):
    predictor: str
    shares: dict[str, float]
    """Each predictor's part in the first word's probability. Empty for a text offered whole."""
    errors: list[str]
    """The spelling errors that the suggestion mends."""


def source_of(word: NextWord, typed: str, text: str) -> Provenance:
    sources, words = word.mixture.sources, WORD.findall(text)
    if not words or sources.user.shortcuts.get(typed.lower(), "").lower() == text.lower():
        return Provenance("shortcut", {}, [])
    if _LITERAL.match(text):
        return Provenance("document", {}, [])
    is_completion = fold(words[0]).startswith(fold(typed))
    if not is_completion and [each[0] for each in map(fold, words)] == list(fold(typed)):
        return Provenance("initials", {}, [])
    vocabulary, distribution = sources.vocabulary, word.mixture.after()
    number = vocabulary.token_id(words[0], word.context.opens_sentence)
    parts = Counter(distribution.by_predictor(number))
    usual = vocabulary.base.context_id(words[0].lower())  # with no typed capital, and American
    if usual is not None and usual != number:
        parts.update(distribution.by_predictor(usual))
        number = number if vocabulary.forms[number].islower() else usual
    shares = {name: part / (sum(parts.values()) or 1) for name, part in parts.items()}
    if scorer := word.scorer(typed, Deadline(NOW)):
        neural = scorer.share_of(number)
        shares = {name: share * (1 - neural) for name, share in shares.items()} | {"neural": neural}
    if is_completion:
        return Provenance(max(shares, key=shares.__getitem__), shares, [])
    return Provenance("spelling", shares, errors_between(fold(typed), fold(words[0])))


def explain(word: NextWord, typed: str, text: str) -> str:
    source = source_of(word, typed, text)
    lines = [f"Why “{text}”:"]
    lines += {
        "shortcut": [f"It is your shortcut '{typed}'."],
        "initials": [f"Its initials are '{typed}'."],
        "spelling": [f"It may be what '{typed}' is aiming at."],
        "document": [] if source.shares else ["You have written it before, letter for letter."],
    }.get(source.predictor, [])
    for name, share in Counter(source.shares).most_common():
        if share >= 0.01:
            lines.append(f"{share:4.0%} from {_IN_WORDS[name]}")
    for name, uses in lookups.sources_using(word.mixture.sources.user.store.reader, text, 3):
        lines.append(f"In {counted(uses, 'sentence')} of {name}")
    return "\n".join(lines)
