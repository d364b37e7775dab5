"""Words as numbers. Base words are sorted by folded spelling, so a prefix is a range of ids."""

import threading
from bisect import bisect_left, insort
from functools import cached_property, lru_cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from foretype.prediction.successors import Vector
from foretype.settings import Settings
from foretype.text.tokens import GAP, MARKS, fold
from store.base_model import BUNDLED, TAGS_PER_WORD, BaseModel

if TYPE_CHECKING:
    from foretype.prediction.typos import Typos

FIRST_WORD = len(MARKS)
GAP_ID = MARKS.index(GAP)
_LAST_CHARACTER = "\U0010ffff"
_WELL_KNOWN = -12.0
_COULD_LEAD = 1e-4
_UNEXPECTED_CAPITAL = 0.02


class Vocabulary:
    """A base model's words, then the writer's own, which any thread may add."""

    def __init__(self, model: BaseModel) -> None:
        self.model = model
        words = model.words()
        self.forms = words.forms
        self.base_size = len(words.forms)
        keys = zip(fold(" ".join(words.forms)).split(" "), words.forms, strict=True)
        self.keys = [form if key == form else key for key, form in keys]  # shares 5 MB
        self.offered_from = words.fields["offered_from"].tobytes()
        self._tag_codes = words.fields["tag_codes"].tobytes()
        self._tag_shares = words.fields["tag_shares"].tobytes()
        self.spellings = words.spellings
        self.log_unigrams = np.ascontiguousarray(words.fields["rarity"].T) * np.float32(-0.1)
        """A row for each register: general, everyday."""
        self._ids = {mark: number for number, mark in enumerate(MARKS)}
        self._american: dict[int | None, int] = {uk: us for us, uk in words.spellings.tolist()}
        self._own_by_key: list[tuple[str, str, int]] = []
        self._adding = threading.Lock()
        self.usual = lru_cache(maxsize=20_000)(self._usual)
        self.tags = lru_cache(maxsize=10_000)(self._tags)
        self.likely_typo = lru_cache(maxsize=10_000)(self._likely_typo)

    def __len__(self) -> int:
        return len(self.forms)

    def prepare(self) -> None:
        _ = self.chance_of_capital, self._typos

    def span(self, prefix: str) -> tuple[int, int]:
        """The range of base ids whose folded spelling starts with `prefix`."""
        low = bisect_left(self.keys, prefix, FIRST_WORD, self.base_size)
        return low, bisect_left(self.keys, prefix + _LAST_CHARACTER, low, self.base_size)

    def own_words(self, prefix: str, vector: Vector) -> list[int]:
        """The writer's own words that start with `prefix` and have some probability."""
        if not prefix:  # there may be thousands, and only the likely ones can lead
            likely = self.base_size + (vector[self.base_size :] > _COULD_LEAD).nonzero()[0]
            return sorted(likely.tolist(), key=self.forms.__getitem__)
        low = bisect_left(self._own_by_key, (prefix,))
        high = bisect_left(self._own_by_key, (prefix + _LAST_CHARACTER,), low)
        ids = [number for _, _, number in self._own_by_key[low:high] if number < len(vector)]
        return list(compress(ids, vector.take(ids).tolist())) if ids else []

    def id_of(self, form: str) -> int:
        """The id of a form as it was written inside a sentence. A new one is added."""
        number = self._ids.get(form)
        if number is None:
            with self._adding:
                number = self._ids[form] = self._find_or_add(form)
        return number

    def look_up(self, forms: set[str]) -> None:
        """Prepare `id_of` for many forms: one sweep is quicker than a search for each."""
        if len(forms) > self.base_size // 20:
            base = zip(self.forms, range(self.base_size), strict=False)
            self._ids.update([pair for pair in base if pair[0] in forms])

    def opener_id(self, form: str) -> int:
        """The id of a form that opened a sentence, where its capital says nothing."""
        usual = self.usual(form.lower())
        return self.id_of(form) if usual is None else usual

    def token_id(self, form: str, opens_sentence: bool) -> int:
        return self.opener_id(form) if opens_sentence else self.id_of(form)

    def context_id(self, token: str) -> int | None:
        """The id by which the base model knows a lower-cased token as context."""
        number = self.usual(token)
        return self._american.get(number, number)

    @cached_property
    def chance_of_capital(self) -> Vector:
        """For each base word, roughly how often it has a capital inside a sentence."""
        initials = np.array(self.forms[: self.base_size], "U1")
        return np.where(np.strings.isupper(initials), 1, _UNEXPECTED_CAPITAL).astype(np.float32)

    def _tags(self, number: int) -> tuple[tuple[int, float], ...]:
        """A base word's tag codes and their shares; none if it was never tagged."""
        span = slice(TAGS_PER_WORD * number, TAGS_PER_WORD * (number + 1))
        pairs = zip(self._tag_codes[span], self._tag_shares[span], strict=True)
        return tuple([(code, share / 255) for code, share in pairs if share])

    def knows(self, word: str) -> bool:
        return self.usual(word.lower().replace("’", "'")) is not None

    def _usual(self, word: str) -> int | None:
        """The commonest base form of a lower-cased token."""
        if word in MARKS:
            return MARKS.index(word)
        return max(self._casings(word), key=self.log_unigrams[0].__getitem__, default=None)

    def _casings(self, word: str) -> list[int]:
        key, found = fold(word), []
        number = bisect_left(self.keys, key, FIRST_WORD, self.base_size)
        while number < self.base_size and self.keys[number] == key:
            if self.forms[number].lower() == word:
                found.append(number)
            number += 1
        return found

    def _find_or_add(self, form: str) -> int:
        if form in self._ids:
            return self._ids[form]
        casings = self._casings(form.lower())
        for number in casings:
            if self.forms[number] == form:
                return number
        if casings and form.islower():  # "london" is a missed Shift; "nginx" may be a choice
            usual = self.opener_id(form)
            if self.forms[usual].istitle() or self.log_unigrams[0, usual] > _WELL_KNOWN:
                return usual
        self.keys.append(fold(form))
        self.forms.append(form)
        insort(self._own_by_key, (self.keys[-1], form, len(self.forms) - 1))
        return len(self.forms) - 1

    def _likely_typo(self, word: str) -> bool:
        return not self.knows(word) and self._typos.is_likely(word)

    @cached_property
    def _typos(self) -> "Typos":
        from foretype.prediction.typos import Typos

        return Typos(self)


def load_vocabulary(settings: Settings) -> Vocabulary:
    path = Path(settings.base_model).expanduser() if settings.base_model else BUNDLED
    return Vocabulary(BaseModel(path))
