"""Which predictors a suggestion is owed to: for the log, for adapting weights, and to say why."""

from collections import Counter
from typing import NamedTuple

from foretype.prediction.knowledge import Knowledge
from foretype.prediction.mixture import COMPONENTS
from foretype.prediction.outlook import Outlook
from foretype.text.tokens import WORD, fold
from store import lookups

_IN_WORDS = {
    "bundled": "everyday English",
    "history": "what you have written before",
    "document": "this document",
    "recent": "your last few lines",
    "taken": "your taking it here before",
    "neural": "the neural model",
}


class Verdict(NamedTuple):
    predictor: str
    shares: dict[str, float]
    """Each predictor's part in the first word's probability. Empty if it was not predicted."""
    credit: dict[str, float]
    """By how much each share exceeds that predictor's weight: the gradient for its log weight."""
    slips: list[str]

    @property
    def is_prediction(self) -> bool:
        return bool(self.shares)


def judge(knowledge: Knowledge, outlook: Outlook, typed: str, text: str) -> Verdict:
    words = WORD.findall(text)
    if (
        not words
        or knowledge.mixture.history.shortcuts.get(typed.lower(), "").lower() == text.lower()
    ):
        return Verdict("shortcut", {}, {}, [])
    is_completion = fold(words[0]).startswith(fold(typed))
    if not is_completion and [word[0] for word in map(fold, words)] == list(fold(typed)):
        return Verdict("initials", {}, {}, [])
    vocabulary, forecast = knowledge.vocabulary, outlook.setting.forecast()
    number = vocabulary.token_id(words[0], outlook.place.opens)
    parts = forecast.by_predictor(number)
    usual = vocabulary.context_id(words[0].lower())  # without a typed capital or British spelling
    if usual is not None and usual != number:
        parts = {name: parts[name] + part for name, part in forecast.by_predictor(usual).items()}
        number = number if vocabulary.forms[number].islower() else usual
    weights: dict[str, float] = dict.fromkeys(parts, 0.0)
    for name, weight in zip(COMPONENTS, forecast.weights, strict=True):
        weights[name] += weight
    shares = _normalised(parts)
    credit = {name: shares[name] - weights[name] for name in ("history", "document", "recent")}
    if outlook.reading and (neural := outlook.reading.share_of(number)) is not None:
        shares = {name: share * (1 - neural) for name, share in shares.items()} | {"neural": neural}
        credit["neural"] = neural - outlook.reading.weight
    credit = {name: round(amount, 3) for name, amount in credit.items()}
    if is_completion:
        return Verdict(max(shares, key=shares.__getitem__), shares, credit, [])
    from foretype.prediction.slips import slips_between

    return Verdict("spelling", shares, credit, slips_between(fold(typed), fold(words[0])))


def explain(knowledge: Knowledge, outlook: Outlook, typed: str, text: str) -> str:
    verdict = judge(knowledge, outlook, typed, text)
    lines = [f"Why “{text}”:"]
    lines += {
        "shortcut": [f"It is your shortcut '{typed}'."],
        "initials": [f"Its initials are '{typed}'."],
        "spelling": [f"It may be what '{typed}' is aiming at."],
    }.get(verdict.predictor, [])
    for name, share in Counter(verdict.shares).most_common():
        if share >= 0.01:
            lines.append(f"{share:4.0%} from {_IN_WORDS[name]}")
    for source, uses in lookups.sources_using(knowledge.memory.reader, text, 3):
        lines.append(f"In {uses} {'sentence' if uses == 1 else 'sentences'} of {source}")
    return "\n".join(lines)


def _normalised(parts: dict[str, float]) -> dict[str, float]:
    total = sum(parts.values()) or 1
    return {name: part / total for name, part in parts.items()}
