"""Texts that a few letters stand for: the writer's shortcuts, and initials."""

from foretype.learning.initials import by_initials
from foretype.prediction.casing import capitalise
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.mixture import Mixture
from foretype.prediction.selection import Option
from foretype.text.tokens import WORD

_CHANCE_OF_INITIALS = 0.02
"""That a sentence or phrase which the writer has used before is typed by its initials."""
_FEW_WORDS = 200


def shortcut(mixture: Mixture, typed: str, opens_sentence: bool) -> list[Option]:
    text = mixture.history.shortcuts.get(typed.lower())
    if text is None:
        return []
    is_prose = text.partition(" ")[0].rstrip(",").replace("'", "").isalpha()
    capital = is_prose and (opens_sentence or typed[0].isupper())
    return [Option(capitalise(text) if capital else text, 1, len(text))]


def initials(knowledge: Knowledge, typed: str, opens_sentence: bool, mass: float) -> list[Option]:
    """`mass` is the probability of the words that really start with the typed letters."""
    mixture = knowledge.mixture
    each = _CHANCE_OF_INITIALS / (mixture.history_size + _FEW_WORDS) ** 0.7
    if len(typed) < 2 or not mixture.log_history_size or mass > 300 * each:
        return []
    found = [
        (text, uses * each)
        for text, uses in by_initials(knowledge.memory.reader, typed)[:3]
        if all(map(knowledge.permitted, WORD.findall(text)))
    ]
    total = mass + sum(chance for _, chance in found)
    capital = opens_sentence or typed[0].isupper()
    return [
        Option(capitalise(text) if capital else _mid_sentence(mixture, text), chance / total, 1.5)
        for text, chance in found
    ]


def _mid_sentence(mixture: Mixture, text: str) -> str:
    first = WORD.match(text)
    usual = mixture.vocabulary.usual(first[0].lower()) if first else None
    if usual is None or not mixture.vocabulary.forms[usual].islower():
        return text
    return text[0].lower() + text[1:]
