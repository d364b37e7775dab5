"""The words that a writer may mean: completions, corrections and abbreviations, on one scale."""

import unicodedata
from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter
from typing import NamedTuple

from foretype.english.words import clashes_with_article
from foretype.model.vocabulary import Vector
from foretype.neural.scorer import Deadline, NeuralScorer
from foretype.prediction.abbreviations import from_initials
from foretype.prediction.next_word import Listed, NextWord
from foretype.prediction.ranking import SHORTLIST, Shortlist
from foretype.prediction.selection import Candidate
from foretype.text.tokens import MAX_WORD, fold

_SURE, _LEAST_AS_CORRECTION = 0.9, 0.004
_GAIN_A_LETTER = 0.15
_LAST_LETTER_GAIN = 0.9
# The probabilities of some ways to type a word.
_MARK_LEFT_OUT = 0.6  # "well" for "we'll"
_MARK_MISPLACED = 0.01  # "don'" for "done"
_CAPITAL_LEFT_OUT = 0.3  # "clap" for "Clap", where both are words
_WRONG_ARTICLE = 0.05
_SPACE_LEFT_OUT = 0.05
_USUAL_PAIR = 0.005
# Slow searches start only when the words that match the letters are, together, this unlikely.
_MAY_BE_MISSPELT = 1e-3
_MAY_BE_UNKNOWN = 1e-5

Scored = list[tuple[float, int]]
"""Probabilities and ids."""
_Pairs = list[tuple[float, tuple[int, int]]]


class Found(NamedTuple):
    words: list[Candidate]
    """Best first, cased as they would be written."""
    neural: NeuralScorer | None
    mass: float
    """The probability of all that fits the typed letters. The words have shares of it."""


class WordSearch:
    """Finds the candidates for one request. `correct` finds what misspelt letters may mean."""

    def __init__(
        self, word: NextWord, correct: Callable[[str, Vector], Scored] | None, deadline: Deadline
    ) -> None:
        self._word, self._correct, self._deadline = word, correct, deadline
        self._vocabulary = word.mixture.sources.vocabulary

    def before_last_letter(self, typed: str) -> Listed:
        """What was listed one letter ago. If that list was never asked for, it is made now."""
        word, shorter = self._word, typed[:-1]
        if not typed:
            return Listed()
        if shorter not in word.listed:
            # The neural model builds on each shorter prefix, so a list depends on the text alone.
            builds_on = word.neural and len(shorter) < MAX_WORD
            self.find(
                shorter, SHORTLIST, self.before_last_letter(shorter) if builds_on else Listed()
            )
        return word.listed[shorter]

    def find(self, typed: str, count: int, earlier: Listed, *, doubted: bool = False) -> Found:
        """Up to `count` completions, and corrections. `doubted` letters are taken as misspelt."""
        word, key = self._word, fold(typed)
        neural = word.scorer(typed, self._deadline, earlier.scored)
        probabilities = neural.probabilities if neural else word.by_counts
        size = max(count, SHORTLIST)
        shortlist = word.ranker.shortlist(word.mixture, probabilities, typed, size, neural)
        scored = neural.scored if neural else frozenset()
        completions = word.filter.without_typos(self._completions(typed, shortlist))
        corrections: Scored = []
        pairs: _Pairs = []
        mass = shortlist.mass - word.filter.mass_of_typos(shortlist.ids, probabilities)
        if self._correct and (doubted or self._may_be_misspelt(typed, mass)):
            corrections = self._correct(key, probabilities)
            if word.context.is_chosen_capital(typed):  # so a name is likelier than a slip of "well"
                corrections = [(p * self._chance_of_capital(n), n) for p, n in corrections]
            pairs = self._run_together(key, probabilities)
        if neural:  # it would finish a misspelling too, so it must beat the corrections
            to_beat = max([chance for chance, _ in (*corrections, *pairs)], default=0)
            unknown = self._spelt_out(typed, shortlist, neural, completions)
            completions += [pair for pair in unknown if pair[0] > to_beat]
        total = sum([chance for chance, _ in (*completions, *corrections, *pairs)])
        total += max(0, mass) * shortlist.unlisted
        completions.sort(key=itemgetter(0), reverse=True)
        words = self._written(typed, count, completions, corrections, total)
        for chance, ids in pairs:
            text = word.context.cased(" ".join([self._vocabulary.forms[n] for n in ids]), typed)
            words.append(Candidate(text, chance / total, 1, ids, growth=0))
        if (corrections or pairs) and not doubted:
            words = _worth_reading(words, may_be_typo=mass < shortlist.mass / 2)
        words += from_initials(word, typed, total)
        words.sort(key=attrgetter("probability"), reverse=True)
        word.listed[typed] = Listed([each.ids for each in words if each.gain], scored)
        return Found(words, neural, total)

    def _may_be_misspelt(self, typed: str, mass: float) -> bool:
        letters, context = len(fold(typed)), self._word.context
        if letters < 2 or mass > (_MAY_BE_MISSPELT if letters > 2 else _MAY_BE_UNKNOWN):
            return False
        return context.in_capitals or not context.wants_capitals(typed)  # an acronym

    def _chance_of_capital(self, number: int) -> float:
        lexicon = self._vocabulary.base
        return float(lexicon.chance_of_capital[number]) if number < lexicon.size else 1

    def _written(
        self, typed: str, count: int, completions: Scored, corrections: Scored, total: float
    ) -> list[Candidate]:
        """Those that may be offered, as they would be written. Each text comes once."""
        context, word_filter = self._word.context, self._word.filter
        found: dict[str, Candidate] = {}
        as_is = self._word.mixture.sources.user.ngrams.never_capitalised
        accents = _accented_letters(typed)  # nobody types one by accident
        for matches, some in ((True, completions), (False, corrections)):
            for chance, number, casing in self._casings(some, typed):
                if twin := found.get(casing):
                    twin.probability += chance / total
                    continue
                if not chance or (matches and len(found) >= count):
                    continue
                form = word_filter.as_written(number)
                if accents and not accents <= set(form.lower()):
                    continue
                if word_filter.allows(form, len(typed) * matches, context.tokens):
                    keeps_case = form in as_is and typed == typed.lower()
                    text = form if keeps_case else context.cased(form, typed)
                    gain = _gain(text, typed)
                    found[casing] = Candidate(text, chance / total, gain, (number,), None, matches)
        return [*found.values()]

    def _casings(self, words: Scored, typed: str) -> Iterator[tuple[float, int, str]]:
        """Each word with a text that its other casings share, so that they make one candidate.

        A plain word that had a capital in a title or a name must not hide its usual form.
        """
        vocabulary, seen = self._vocabulary, set()
        may_be_plain = typed.islower() and not self._word.context.opens_sentence
        for chance, number in words:
            form = vocabulary.forms[number]
            lowered = form.lower()
            if may_be_plain and form != lowered and lowered not in seen:
                usual = vocabulary.base.usual(lowered)
                if usual is not None and vocabulary.forms[usual] == lowered:
                    yield chance * (1 - _CAPITAL_LEFT_OUT), usual, lowered
                    yield chance * _CAPITAL_LEFT_OUT, number, form
                    continue
            seen.add(lowered)
            yield chance, number, lowered

    def _completions(self, typed: str, shortlist: Shortlist) -> Scored:
        """The words that start with the typed letters."""
        context, forms = self._word.context, self._vocabulary.forms
        lowered = unicodedata.normalize("NFC", typed.lower().replace("’", "'"))
        inexact = _MARK_LEFT_OUT if fold(typed) == lowered else _MARK_MISPLACED
        found = [
            (share * shortlist.mass * (1 if forms[n].lower().startswith(lowered) else inexact), n)
            for share, n in self._word.ranker.rank(shortlist)
        ]
        last = context.tokens[-1]
        return [(p * _WRONG_ARTICLE ** clashes_with_article(last, forms[n]), n) for p, n in found]

    def _spelt_out(
        self, typed: str, shortlist: Shortlist, neural: NeuralScorer, known: Scored
    ) -> Scored:
        """A word that only the neural model knows."""
        if not (3 <= len(typed) < MAX_WORD and shortlist.mass < _MAY_BE_UNKNOWN):
            return []
        chance, spelt = neural.spell_out(typed) or (0, "")
        if not chance or any(self._vocabulary.forms[n].lower() == spelt.lower() for _, n in known):
            return []
        return [(chance, self._vocabulary.token_id(spelt, self._word.context.opens_sentence))]

    def _run_together(self, key: str, probabilities: Vector) -> _Pairs:
        """The two words that `alot` or `thankyou` may be, if it is no word itself."""
        lexicon, found = self._vocabulary.base, []
        for cut in range(1, min(len(key) - 1, MAX_WORD)) if not lexicon.knows(key) else ():
            first, second = lexicon.usual(key[:cut]), lexicon.usual(key[cut:])
            if first is None or second is None or probabilities[first] < _MAY_BE_UNKNOWN:
                continue
            if all(self._word.filter.allows(lexicon.forms[number]) for number in (first, second)):
                follows = self._word.general_mixture.after((key[:cut],)).probability(second)
                if follows > _USUAL_PAIR:
                    chance = float(probabilities[first]) * follows * _SPACE_LEFT_OUT
                    found.append((chance, (first, second)))
        return found


def _worth_reading(words: list[Candidate], *, may_be_typo: bool) -> list[Candidate]:
    """Beside a word that surely fits the letters, unlikely corrections read as nonsense.

    But if that word may be a typo itself, it is shown with its two likeliest corrections.
    """
    if not any(each.growth and each.probability > _SURE for each in words):
        return words
    shown = [each for each in words if not each.growth][: 2 * may_be_typo]
    return [e for e in words if e.growth or e.probability > _LEAST_AS_CORRECTION or e in shown]


def _accented_letters(typed: str) -> set[str]:
    letters = "" if typed.isascii() else unicodedata.normalize("NFC", typed.lower())
    return {letter for letter in letters if letter.isalpha() and not letter.isascii()}


def _gain(text: str, typed: str) -> float:
    """About one key, since a word that is left off this list is usually on the next."""
    left = len(text) - len(typed)
    if left <= 1:
        return 0 if text == typed else _LAST_LETTER_GAIN
    return 1 + _GAIN_A_LETTER * min(left - 2, 4)
