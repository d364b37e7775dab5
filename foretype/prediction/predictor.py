"""One document's predictor: a request in, a list out.

1. `document_ngrams` reads the text up to the word, and gives its Context.
2. `mixture` gives every word a probability from the base model, the history and the document.
   The neural model's `scorer` mixes in its own, if it is ready.
3. `ranking` orders the words that start with the typed letters, and `candidates` adds
   corrections and abbreviations.
4. `gaps` weighs them by the words after the cursor, or `phrases` grows them into phrases.
5. `selection` chooses those that are expected to save the most keys.

Steps 1 and 2 are done once for each word, and kept in a NextWord. `listing` runs the rest.
"""

import re
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

from foretype.background import Background
from foretype.errors import StoreError
from foretype.model import Model
from foretype.model.vocabulary import Dialect, Vector, Vocabulary
from foretype.neural.scorer import Deadline
from foretype.prediction import explanation
from foretype.prediction.abbreviations import bank_chances
from foretype.prediction.candidates import Scored, WordSearch
from foretype.prediction.document_ngrams import DocumentNgrams
from foretype.prediction.features import NETWORKS
from foretype.prediction.listing import Listing
from foretype.prediction.mixture import Mixture, Sources
from foretype.prediction.next_word import NextWord
from foretype.prediction.ranking import Ranker
from foretype.prediction.selection import Candidate
from foretype.prediction.thinning import thinned
from foretype.prediction.user_model import TakenCounts, UserModel, taken_context
from foretype.prediction.word_filter import WordFilter
from foretype.settings import Settings
from foretype.spelling.corrector import Corrector
from foretype.suggestion import NEVER, NOW, Answer, Request, Suggestion, Taken
from foretype.text.place import deciding_initial, place_of
from store import lookups

if TYPE_CHECKING:
    from foretype.neural.model import NeuralDocument, NeuralModel
    from foretype.prediction.baseline import Baseline

_TOPIC_TOKENS = 300
_TO_THIN = 7  # suggestions
_PROMPT_OPENINGS = 40
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w|\Z)")

Result = TypeVar("Result")


class Shared(Protocol):
    """What the predictors of one user share. The Engine provides it."""

    model: Model
    vocabulary: Vocabulary
    dialect: Dialect
    background: Background
    method: str
    without: frozenset[str]

    @property
    def settings(self) -> Settings: ...

    @property
    def learning(self) -> bool: ...

    @property
    def neural(self) -> "NeuralModel | None": ...

    def follow_profile(self) -> UserModel: ...

    def go_on_without_profile(self, error: StoreError) -> None: ...


class Predictor:
    """Get one from `Engine.open`. It knows this document's words, and no other document's."""

    def __init__(self, engine: Shared, text: str, topic: str | None) -> None:
        self.engine = engine
        self.pinned_topic = topic
        self.taken: list[Taken] = []
        """The suggestions taken since the document was last learnt."""
        self._taken_counts = TakenCounts(engine.vocabulary)
        self._document = DocumentNgrams(engine.vocabulary)
        self._reading: Future[None] | None = None
        self._neural: NeuralDocument | None = None
        self._word: NextWord | None = None
        self._word_depends_on: object = None
        self._networks = {
            name: engine.model.networks[name].fitted_for(*names) for name, names in NETWORKS.items()
        }
        if text:
            self.read(text)

    @property
    def topic(self) -> str:
        """The pinned topic, or the likely one; "" for none."""
        return self.pinned_topic or (self._word.mixture.sources.topic if self._word else "")

    def read(self, text: str) -> None:
        """Let the whole of the document count, not only what is just before the cursor."""
        if self._reading:
            self._reading.cancel()
        self._reading = self.engine.background.submit(lambda: self._document.read_whole(text))

    def suggest(self, request: Request, deadline: float = NEVER) -> Answer:
        """Waits for the neural model until the deadline. With none, the list is repeatable."""
        waiting, typed = Deadline(deadline), request.typed
        full = request._replace(count=max(request.count, _TO_THIN)) if request.typist else request
        chosen = self._guarded(lambda: self._choose(full, waiting))
        if self._neural and deadline != NEVER:
            self._neural.think_ahead(typed, [(each.text, each.probability) for each in chosen])
        apostrophe = _apostrophe(request.before)
        found = [
            Suggestion(each.text.replace("'", apostrophe), each.calibrated, len(typed))
            for each in chosen
        ]
        if request.typist:
            found = thinned(found, typed, request.typist, request.count, request.passed)
        return Answer(found, waiting.missed)

    def take(self, request: Request, text: str) -> tuple[str, Taken | None]:
        """Raise a suggestion's frequency. Returns the predictor that it is mostly owed to, and
        a record for `take_back`, if anything was raised.
        """
        word = self.next_word(request)
        source = explanation.source_of(word, request.typed, text)
        if not (self.engine.learning and source.shares):
            return source.predictor, None
        taken = Taken(taken_context(word.context.tokens), text, source.errors)
        self.add_taken([taken])
        return source.predictor, taken

    def add_taken(self, records: list[Taken]) -> None:
        self.taken += records
        for taken in records:
            self._taken_counts.add(taken)
        self._word_depends_on = None

    def take_back(self, taken: Taken) -> None:
        if taken in self.taken:
            self.taken.remove(taken)
            self._taken_counts.add(taken, times=-1)
            self._word_depends_on = None

    def hand_over_taken(self) -> list[Taken]:
        """The records to store with the text. From then on they count through the profile."""
        taken = self.taken.copy()
        for record in taken:
            self.take_back(record)
        return taken

    def explain(self, request: Request, text: str) -> str:
        """Which predictors and sources a suggestion owes its place to, in a few lines."""
        if (method := self.engine.method) != "mixture":
            return f"It comes from the {method} method, over all that was learnt."
        word = self.next_word(request)
        if text.replace("’", "'") in bank_chances(word, request.typed, self.engine.settings):
            return f"Why “{text}”:\nIt is in your phrase bank."
        return explanation.explain(word, request.typed, text)

    def is_doubtful(self, word: str) -> bool:
        return (self._word or self.next_word(Request(""))).filter.is_doubtful(word)

    def offerable(self, words: list[Suggestion]) -> list[Suggestion]:
        """Those that may be offered before any of their letters is typed."""
        allows = (self._word or self.next_word(Request(""))).filter.allows
        return [word for word in words if allows(word.text.replace("’", "'"))]

    def next_letters(self, before: str) -> dict[str, float]:
        request = Request(before)
        return self.next_word(request).next_letters(request.typed, Deadline(NOW))

    def next_word(self, request: Request) -> NextWord:
        """Steps 1 and 2, unless they have been done for this word."""
        engine, typed = self.engine, request.typed
        before = request.before.removesuffix(typed)
        user = self._guarded(engine.follow_profile)
        whole, neural = self._document.whole, engine.neural
        initial = deciding_initial(before, typed)
        depends_on = before, initial, user, whole, neural, engine.dialect, self.pinned_topic
        if self._word is None or depends_on != self._word_depends_on:
            self._word, self._word_depends_on = self._begin_word(before, initial, user), depends_on
        return self._word

    def close(self) -> None:
        """Cancel the work that is being done for this document."""
        if self._reading:
            self._reading.cancel()
        if self._neural:
            self._neural.cancel()
        self._word = self._neural = None

    def _choose(self, request: Request, deadline: Deadline) -> list[Candidate]:
        word, settings, without = self.next_word(request), self.engine.settings, self.engine.without
        if self.engine.method != "mixture":
            return self._baseline.suggest(word, request)
        place = request.place or place_of(request.before)
        is_english = place.span == "words"
        tolerates = is_english and settings.spelling_tolerance and "spelling" not in without
        correct = self._correct if tolerates or request.wants == "correction" else None
        listing = Listing(word, request, WordSearch(word, correct, deadline))
        if request.wants == "filler":
            return listing.fillers()
        if request.wants == "correction":
            return listing.corrections()
        if not is_english:
            return listing.literals(place)
        phrases = settings.phrases and "phrases" not in without
        return listing.completions(place, settings, phrases=phrases)

    def _begin_word(self, before: str, initial: str, user: UserModel) -> NextWord:
        engine, last = self.engine, self._word
        context = self._document.move_to(before, initial)
        topic = self.pinned_topic or user.topics.likely(self._document.latest_ids(_TOPIC_TOKENS))
        sources = last.mixture.sources if last else None
        if (
            last
            and sources
            and (sources.user, sources.topic, last.dialect) == ((user, topic, engine.dialect))
        ):
            ranker, word_filter = last.ranker, last.filter  # with their caches
        else:
            gate, *rankers = self._networks.values()
            sources = Sources(
                *(engine.vocabulary, engine.model.ngrams, gate, user, topic),
                *(user.unigrams(topic), self._document, self._taken_counts),
            )
            ranker = Ranker(sources, rankers[0], rankers[1], engine.without)
            word_filter = WordFilter(engine.model, sources, engine.dialect)
        mixture = Mixture(sources, context, engine.without)
        neural_word = None
        if neural := self._neural_document():
            openings = (
                None
                if "prompt" in engine.without
                else _Openings(user, topic, bool(mixture.features.log_history_size))
            )
            neural_word = neural.begin_word(context.text, mixture.features.like_everyday, openings)
        return NextWord(before, context, mixture, ranker, word_filter, engine.dialect, neural_word)

    def _neural_document(self) -> "NeuralDocument | None":
        model = self.engine.neural
        if model is not (self._neural.model if self._neural else None):
            if self._neural:
                self._neural.cancel()
            vocabulary, interactive = self.engine.vocabulary, self.engine.background.has_thread
            self._neural = model.open(vocabulary, interactive=interactive) if model else None
        return self._neural

    def _correct(self, key: str, probabilities: Vector) -> Scored:
        habits = self.engine.follow_profile().taken.errors + self._taken_counts.errors
        return self._corrector.meant(key, probabilities, habits)

    @cached_property
    def _corrector(self) -> Corrector:
        return Corrector(self.engine.model, self.engine.vocabulary)

    @cached_property
    def _baseline(self) -> "Baseline":
        from foretype.prediction.baseline import Baseline  # for research only

        return Baseline(self.engine.method)

    def _guarded(self, work: Callable[[], Result]) -> Result:
        try:
            return work()
        except StoreError as error:
            self.engine.go_on_without_profile(error)
            return work()


@dataclass(frozen=True)
class _Openings:
    """Reads how the user's latest texts began, for the neural model's prompt."""

    user: UserModel
    topic: str
    has_history: bool

    def __call__(self) -> list[str]:
        with suppress(StoreError):  # the other predictors meet it too, and report it
            if self.has_history:
                return lookups.latest_openings(self.user.store.reader, self.topic, _PROMPT_OPENINGS)
        return []


def _apostrophe(before: str) -> str:
    """The one that the writer used last inside a word."""
    return ["'", *_APOSTROPHE.findall(before[-500:] if "’" in before[-500:] else "")][-1]
