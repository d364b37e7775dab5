"""Which words may be offered, and how they are cased, whichever predictor proposes them."""

from bisect import bisect_right

from foretype.english.offensive import (
    DELICATE_FROM,
    is_unwelcome,
)
from foretype.model import Model
from foretype.model.vocabulary import Dialect, Vector
from foretype.prediction.document_ngrams import Passage
from foretype.prediction.mixture import Sources
from foretype.prediction.user_ngrams import cached
from foretype.prediction.word_rules import RuleBook, WordRules
from foretype.spelling.evidence import EXAMPLES, OpenText, Sentence, Usage
from foretype.spelling.typos import Spelling, TypoFilter
from foretype.text.tokens import START

_HABIT = 2  # uses
_LATEST = 15  # sentences of the document that show how the writer spells
_TELLING = 6  # tokens that tell which language is being written
_LONGEST = 60  # tokens read of a sentence


class WordFilter:
    """Holds back forgotten words, likely typos, offensive words and the other dialect's."""

    def __init__(self, model: Model, sources: Sources, dialect: Dialect) -> None:
        self._model, self._sources, self._dialect = model, sources, dialect
        self._forms = sources.vocabulary.forms
        self._for_anyone = model.index(RuleBook).rules
        self._rules = cached(self._rules_for, 10_000)
        self._text = _Document(model, sources)

    def allows(self, form: str, typed_length: int = 0, after: tuple[str, ...] = ()) -> bool:
        """`after` holds the lower-cased tokens before the word."""
        letters, is_new, may_hurt, _ = self._rules(form)
        if letters is None or (is_new and self._text.is_typo(form)):
            return False
        is_guess = may_hurt and after and typed_length < DELICATE_FROM
        if is_guess and is_unwelcome(after, form.lower()):
            return False
        return letters <= typed_length or self._is_habit(form)

    def mass_of_typos(self, ids: list[int], probabilities: Vector) -> float:
        """Of the words that may be typos: to match one is no sign that the letters are right."""
        known = self._model.lexicon.size
        return sum([float(probabilities[n]) for n in ids if n >= known and self._is_suspect(n)])

    def without_typos(self, scored: list[tuple[float, int]]) -> list[tuple[float, int]]:
        """They are never offered, so they must take no probability from their corrections."""
        known = self._model.lexicon.size
        return [pair for pair in scored if pair[1] < known or not self._is_typo(pair[1])]

    def is_doubtful(self, word: str) -> bool:
        """Whether a written word is neither known, nor vouched for, nor evidently a name."""
        sources = self._sources
        if not self._rules(word).is_new:
            return False
        is_habit = sources.unigrams.uses(sources.vocabulary.id_of(word)) >= _HABIT
        is_plain = word.isascii() and word.isalpha() and word.islower()
        return (is_plain and not is_habit) or self._text.is_typo(word)

    def as_written(self, number: int) -> str:
        """A word's form. The base model's `Que` is `que` to a writer of Spanish."""
        form = self._forms[number]
        if form.islower() or not self._uses(number) or not self._text.may_be_foreign(form):
            return form
        return self._sources.user.evidence.foreign_form(form, self._text)

    def _is_typo(self, number: int) -> bool:
        form = self._forms[number]
        return self._rules(form).is_new and self._text.is_typo(form)

    def _is_suspect(self, number: int) -> bool:
        form, evidence = self._forms[number], self._sources.user.evidence
        return self._rules(form).is_new and (
            evidence.is_suspect(form, self._uses(number)) or self._text.is_typo(form)
        )

    def _rules_for(self, form: str) -> WordRules:
        user, word, rules = self._sources.user, form.lower(), self._for_anyone(form)
        if word in user.blocked:
            return rules._replace(letters=None, is_new=rules.is_new and word not in user.approved)
        if word in user.approved:
            return rules._replace(letters=0, is_new=False)
        return rules._replace(letters=None) if rules.usual in self._dialect.respelt else rules

    def _is_habit(self, form: str) -> bool:
        """A word that is otherwise held back is offered to a writer who keeps using it."""
        return self._uses(self._sources.vocabulary.opener_id(form)) >= _HABIT

    def _uses(self, number: int) -> float:
        return max(self._sources.unigrams.uses(number), self._sources.document.uses(number))


class _Document(OpenText):
    """What the open document shows. Verdicts are kept until its text changes."""

    def __init__(self, model: Model, sources: Sources) -> None:
        self._model, self._document = model, sources.document
        self._evidence = sources.user.evidence
        self._judged_at: object = None
        self._verdicts: dict[str, bool] = {}
        self._spelling: Spelling | None = None
        self._is_english: bool | None = None

    def is_typo(self, form: str) -> bool:
        self._follow()
        if form not in self._verdicts:
            self._verdicts[form] = self._evidence.is_typo(form, self)
        return self._verdicts[form]

    def may_be_foreign(self, form: str) -> bool:
        """Whether this is a place where another language could case a form differently."""
        near = self._document.near
        if near.tokens[-1] == START:
            return form[1:].isupper()
        self._follow()
        if self._is_english is None:
            latest = _sentence(near, len(near.tokens))[-_TELLING:]
            self._is_english = self._model.index(TypoFilter).foreignness(latest) < 0
        return not self._is_english

    def _follow(self) -> None:
        near = self._document.near
        state = near, self._document.whole, len(near.ids), near.ids[-_LONGEST:]
        if state != self._judged_at:
            self._judged_at, self._verdicts = state, {}
            self._spelling = self._is_english = None

    def usage(self, word: str) -> Usage:
        passages = self._document.near, self._document.whole
        places = [(each, each.places.get(word.lower(), [])) for each in passages]
        passage, after = max(places, key=lambda pair: len(pair[1]))
        return Usage([_sentence(passage, place - 1) for place in after[-EXAMPLES:]], len(after))

    def spelling(self) -> Spelling:
        if self._spelling is None:
            passage = max(self._document.near, self._document.whole, key=lambda p: len(p.tokens))
            starts = passage.places.get(START, [])[-_LATEST:]
            sentences = [_sentence(passage, start) for start in starts]
            self._spelling = self._model.index(TypoFilter).spelling_of(sentences)
        return self._spelling


def _sentence(passage: Passage, place: int) -> Sentence:
    """The sentence that holds the token at `place`; of a long one, the part around it."""
    starts = passage.places.get(START, [])
    following = bisect_right(starts, place)
    start = max(starts[following - 1] if following else 0, place - _LONGEST // 2)
    tokens = passage.tokens[start : start + _LONGEST]
    return tuple(tokens[: tokens.index(START)] if START in tokens else tokens)
