"""Which words may be offered, whichever predictor proposes them."""

from foretype.prediction.caching import remembered
from foretype.prediction.dialect import Dialect
from foretype.prediction.mixture import Mixture
from foretype.text.offensive import has_offensive_stem, is_unwelcome
from store.base_model import NEVER

_OWN_VOICE_USES = 2
_ASKED_FOR = 4  # letters


class Permitted:
    def __init__(self, mixture: Mixture, dialect: Dialect) -> None:
        self._mixture, self._dialect = mixture, dialect
        self._offered_from = remembered(self._judge, 10000)

    def __call__(self, form: str, typed_length: int = 0, after: tuple[str, ...] = ()) -> bool:
        """`after` holds the lower-cased tokens before the word."""
        letters = self._offered_from(form)
        if after and typed_length < _ASKED_FOR and is_unwelcome(after, form.lower()):
            return False
        return letters is not None and (letters <= typed_length or self._is_own_voice(form))

    def is_doubtful(self, word: str) -> bool:
        """Whether a written word is neither known, nor vouched for, nor evidently a name."""
        vocabulary, uses = self._mixture.vocabulary, self._mixture.uses
        if vocabulary.knows(word) or word.lower() in self._mixture.history.approved:
            return False
        if vocabulary.likely_typo(word):
            return True
        number = vocabulary.id_of(word)
        is_habit = number < len(uses) and uses[number] >= _OWN_VOICE_USES
        return word.isascii() and word.isalpha() and word.islower() and not is_habit

    def _judge(self, form: str) -> int | None:
        """How many letters must be typed first; None if no number will do."""
        vocabulary, history = self._mixture.vocabulary, self._mixture.history
        word = form.lower()
        if word in history.blocked:
            return None
        if word in history.approved:
            return 0
        usual = vocabulary.usual(word)
        if len(word) == 1 and word not in "ai":  # a piece of "e.g."
            return None
        if word[0].isdigit() and usual is not None:  # "3rd" is no help with a number
            return len(word) - len(word.lstrip("0123456789")) + 1
        if usual is None:
            return None if vocabulary.likely_typo(form) else NEVER * has_offensive_stem(word)
        if usual in self._dialect.respelt and (form.islower() or form == vocabulary.forms[usual]):
            return None
        return vocabulary.offered_from[usual]

    def _is_own_voice(self, form: str) -> bool:
        """A word that is otherwise held back is offered to a writer who keeps using it."""
        number, uses = self._mixture.vocabulary.opener_id(form), self._mixture.uses
        in_history = uses[number] if number < len(uses) else 0
        return bool(max(in_history, self._mixture.document.uses(number)) >= _OWN_VOICE_USES)
