"""Finds real words in the wrong place, such as `there weapons`, by a noisy channel.

A lookalike was meant if the neural model prefers it, with the next few tokens, by more than the
cost of the error.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from math import exp
from typing import TYPE_CHECKING

import numpy as np

from foretype.english.inflections import other_forms
from foretype.english.sounds import as_it_sounds, consonant_sounds
from foretype.english.spelling import ALSO_IN_BRITAIN
from foretype.model import Model
from foretype.model.vocabulary import Vector, Vocabulary
from foretype.neural.first_tokens import Branch, Spelling
from foretype.neural.prompt import tidied
from foretype.spelling.edit_costs import EditCosts
from foretype.spelling.lookalikes import Lookalikes
from foretype.suggestion import Suggestion
from foretype.text.tokens import fold, starts_sentence

if TYPE_CHECKING:
    from foretype.neural.model import NeuralModel

_LOOKALIKES = 150
_RAREST, _COMMON = -13.5, -11.0  # log probabilities
_MOST_OFFERED = 3
_TOKENS_AFTER = 4
_TOKENS_A_PASS = 16
_READ_AT_FIRST, _READ_IF_WRONG = 4, 12  # lookalikes
_REMEMBERED, _CHARACTERS_REMEMBERED = 20_000, 80
# In nats.
_LEAST_COST, _MOST_COST = 2.0, 10.0
_MOST_BY_SOUND, _MOST_BY_ENDING = 4.0, 6.0  # however many letters differ
_UNREAD_TOKEN = 4.0
_WORTH_READING = 2.0
_RUNNER_UP = 3.0
# Shares.
_SOUNDS_THE_SAME = 0.7  # of an error's cost
_SURPRISE_MENDED = 0.8  # of the surprisal of the next two tokens, at best, by the right word


class WrongWords:
    """It has its own cache of the model. Make it, and use it, on the model's thread."""

    def __init__(self, model: Model, neural: "NeuralModel", vocabulary: Vocabulary) -> None:
        from foretype.neural.runtime import DOCUMENT_START, Decoder  # the model is optional

        self.neural, self._vocabulary, self._lexicon = neural, vocabulary, model.lexicon
        self._decoder, self._start = Decoder(neural.runtime), DOCUMENT_START
        self._lookalikes, self._costs = model.index(Lookalikes), EditCosts(Counter())
        self._weights = np.exp(model.lexicon.log_unigrams[0] / 2)
        self._by_sound: dict[str, list[int]] = defaultdict(list)
        for number in np.flatnonzero(model.lexicon.log_unigrams[0] > _COMMON).tolist():
            self._by_sound[_sound(model.lexicon.keys[number])].append(number)
        self._confusions = lru_cache(maxsize=5000)(self._find_confusions)
        self._judged: dict[tuple[str, str, str], list[Suggestion]] = {}

    def meant(self, before: str, word: str, after: str) -> list[Suggestion]:
        """What was more likely meant than `word`, best first. For most words, nothing."""
        place = before[-_CHARACTERS_REMEMBERED:], word, after[:_CHARACTERS_REMEMBERED]
        if place not in self._judged:
            if len(self._judged) == _REMEMBERED:
                self._judged.clear()
            self._judged[place] = self._judge(before, word, after)
        return self._judged[place]

    def _judge(self, before: str, word: str, after: str) -> list[Suggestion]:
        key, opens = fold(word), starts_sentence(before)
        is_name = not word.islower() and (
            not (opens and word[1:] == word[1:].lower())
            or re.search(rf"[a-z,] {re.escape(word)}\b", before + after)
        )
        if is_name or not (word.replace("’", "").isascii() and key.isalpha()):
            return []
        lowered = word.lower().replace("’", "'")
        if not (confusions := self._confusions(lowered)):
            return []
        head, whole = (tidied(before + word + end, self._vocabulary) for end in ("", after))
        before, shown = head[: -len(word)], head[-len(word) :]
        if shown.lower() != lowered:  # a secret
            return []
        spelling = Spelling(before.endswith(" "), opens and shown[0].isupper())
        odds = self._log_odds(before, shown, whole[len(head) :], spelling, confusions)
        best = max(odds.values(), default=0)
        total = sum(exp(each - best) for each in (0, *odds.values()))
        cased = Spelling(False, word[0].isupper()).of
        apostrophe = "’" if "’" in word + after else "'"
        return [
            Suggestion(cased(form).replace("'", apostrophe), exp(each - best) / total, len(word))
            for form, each in sorted(odds.items(), key=lambda pair: -pair[1])[:_MOST_OFFERED]
            if each > -_RUNNER_UP
        ]

    def _log_odds(
        self, before: str, word: str, after: str, spelling: Spelling, costs: dict[str, float]
    ) -> dict[str, float]:
        """Of the most promising lookalikes against `word`; none unless one beats it."""
        encode, encode_word = self.neural.runtime.encode, self.neural.tokens.encode
        context = [self._start, *self.neural.runtime.encode_context(f"\n{before}")]
        written, rest = encode_word(spelling.of(word)), tuple(encode(after))
        # Reading on to a round position lets one pass serve the next dozen words.
        ahead = _TOKENS_AFTER + -(len(context) + len(written) + _TOKENS_AFTER) % _TOKENS_A_PASS
        scores = _Scores(self._decoder.run(context, [written + rest[:ahead]]))
        rest = rest[:_TOKENS_AFTER]
        own, own_with_rest = scores.of(written), scores.of(written + rest)
        surprise = own - scores.of(written + rest[:2])
        branches = {form: encode_word(spelling.of(form)) for form in costs}
        hopes = {form: scores.of(branches[form]) - own - costs[form] for form in costs}
        ranked = sorted(hopes, key=lambda form: -hopes[form])

        def read(forms: list[str]) -> dict[str, float]:
            texts = {form: branches[form] + rest for form in forms}
            full = _Scores(self._decoder.run(context, [text[:-1] for text in texts.values()]))
            return {form: full.of(texts[form]) - own_with_rest - costs[form] for form in forms}

        least_hope = _WORTH_READING - _SURPRISE_MENDED * surprise
        odds = read([form for form in ranked[:_READ_AT_FIRST] if hopes[form] > least_hope])
        return read(ranked[:_READ_IF_WRONG]) if max(odds.values(), default=0) > 0 else {}

    def _find_confusions(self, word: str) -> dict[str, float]:
        """The forms that a lower-cased word may stand for, and the cost of each error."""
        lexicon, key = self._lexicon, fold(word)
        if (own := lexicon.context_id(word)) is None:
            return {}
        inflections = other_forms(word) | {f"{key[:-1]}'{key[-1]}"}
        ids = self._lookalikes.find(key, consonant_sounds(key), self._weights, _LOOKALIKES)
        ids += self._by_sound[_sound(key)]
        ids += [number for form in sorted(inflections) for number in lexicon.casings(form)]
        forms = [
            form
            for number in dict.fromkeys(ids)
            if ((form := lexicon.forms[number]).islower() or form.partition("'")[0] == "I")
            and (len(form) > 1 or form in "aI")
            and lexicon.log_unigrams[0, number] > _RAREST
            and lexicon.context_id(form.lower()) != own  # nor is the other dialect an error
            and not {(word, form), (form, word)}.intersection(ALSO_IN_BRITAIN)
        ]
        if not forms:
            return {}
        keys = list(map(fold, forms))
        costs, _ = self._costs.by_eye_or_ear(key, keys)
        alike = np.array(list(map(_sound, keys))) == _sound(key)
        costs[alike] = np.minimum(costs[alike] * _SOUNDS_THE_SAME, _MOST_BY_SOUND)
        most = [_MOST_BY_ENDING if form in inflections else _MOST_COST for form in forms]
        costs = costs.clip(_LEAST_COST, most)
        return {f: cost for f, cost in zip(forms, costs.tolist(), strict=True) if cost < _MOST_COST}


def _sound(key: str) -> str:
    """With no telling one first vowel from another: `are` and `our`, `accept` and `except`."""
    return re.sub("^[AEIOU]", "A", consonant_sounds(as_it_sounds(key)))


class _Scores:
    """Log probabilities of branches, from the logits of one run of the model."""

    def __init__(self, logits: dict[Branch, Vector]) -> None:
        self._logits = logits
        self._log_totals: dict[Branch, float] = {}

    def of(self, branch: Branch) -> float:
        """Tokens beyond what the model has read get a fixed score."""
        return sum(self._of_token(branch[:depth], token) for depth, token in enumerate(branch))

    def _of_token(self, node: Branch, token: int) -> float:
        if (logits := self._logits.get(node)) is None:
            return -_UNREAD_TOKEN
        if node not in self._log_totals:
            top = logits.max()
            self._log_totals[node] = float(top + np.log(np.exp(logits - top).sum()))
        return float(logits[token]) - self._log_totals[node]
