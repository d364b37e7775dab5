"""When a word may be offered, as far as that is the same for every writer and context."""

from functools import lru_cache
from typing import NamedTuple

from foretype.english.offensive import (
    DELICATE_FROM,
    has_offensive_stem,
    is_delicate,
    may_be_unwelcome,
)
from foretype.model.vocabulary import Lexicon
from foretype.text.tokens import fold
from store.base_model import NEVER

_RARE = -11.5  # log probability
_LIKELIER = 1.0  # nats


class WordRules(NamedTuple):
    letters: int | None
    """How many must be typed first; None if no number will do."""
    is_new: bool
    may_hurt: bool
    usual: int | None
    """The id by which a dialect may rule it out. None for `Harbor`, which is in a name."""


class RuleBook:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.rules = lru_cache(maxsize=20_000)(self._rules_for)

    def _rules_for(self, form: str) -> WordRules:
        lexicon, word = self._lexicon, form.lower()
        usual = lexicon.usual(word)
        is_usual = usual is not None and (form.islower() or form == lexicon.forms[usual])
        return WordRules(
            self._letters_needed(word, usual),
            not lexicon.knows(word),
            may_be_unwelcome(word),
            usual if is_usual else None,
        )

    def _letters_needed(self, word: str, usual: int | None) -> int | None:
        lexicon = self._lexicon
        if len(word) == 1 and word not in "ai":  # a piece of "e.g."
            return None
        if usual is None:
            letters = NEVER * has_offensive_stem(word)
        elif word[0].isdigit():  # "3rd" is no help with a number
            return len(word) - len(word.lstrip("0123456789")) + 1
        elif len(word) == 2 and lexicon.log_unigrams[0, usual] < _RARE:  # the `Ko` of a name
            letters = max(2, lexicon.offered_from[usual])
        else:
            letters = lexicon.offered_from[usual]
        return self._spelt_out(fold(word)) if letters < NEVER and is_delicate(word) else letters

    def _spelt_out(self, key: str) -> int:
        """The letters after which a word is no guess: `inte` is far more often `interest`."""
        lexicon = self._lexicon
        for length in range(DELICATE_FROM, len(key)):
            low, high = lexicon.span(key[:length])
            chances = lexicon.log_unigrams[0, low:high]
            leading = low + (chances > chances.max(initial=-99) - _LIKELIER).nonzero()[0]
            if low == high or any(is_delicate(lexicon.keys[n]) for n in leading.tolist()):
                return length
        return max(DELICATE_FROM, len(key))
