"""All that prediction knows of one user, as it stood at one revision of their profile."""

from collections import Counter, defaultdict
from math import log1p

import numpy as np

from foretype.learning.blocklist import Blocklist
from foretype.model import Model
from foretype.model.vocabulary import FIRST_WORD, Ids, Lexicon, Vector, Vocabulary
from foretype.prediction.recall import Habits
from foretype.prediction.saved_phrases import PhraseBank
from foretype.prediction.syntax import TagModel
from foretype.prediction.user_ngrams import TopicClassifier, UserNgrams, cached
from foretype.spelling.evidence import Evidence
from foretype.suggestion import Taken
from foretype.text.tokens import START, tokenize
from store import choices, lookups
from store.write_queue import WriteQueue

_TAKEN_REMEMBERED = 3000


class UserModel:
    """Any thread may load one. It is replaced, not changed, when the profile changes.

    Unless `with_counts`, it holds the user's choices alone, and is out of date at once.
    """

    def __init__(
        self,
        model: Model,
        vocabulary: Vocabulary,
        store: WriteQueue,
        without: frozenset[str],
        with_counts: bool,
    ) -> None:
        profile = store.reader
        self.store, self._lexicon = store, model.lexicon
        self._uses_history = "history" not in without
        self.revision = lookups.revision(profile) if with_counts else -1
        self.blocked = Blocklist(profile)
        self.shortcuts = choices.shortcuts(profile)
        self.phrases = PhraseBank(profile)
        reviewed = choices.reviewed_words(profile)
        self.approved = {form.lower(): code for form, code in reviewed.items()}
        """Words that the writer vouches for, and the tag code that they gave, if any."""
        word_counts = lookups.word_counts(profile) if with_counts else []
        self.ngrams = UserNgrams(store, vocabulary, word_counts, reviewed)
        self.topics = TopicClassifier(self.ngrams.topics)
        base_tags = None if "bundled" in without else model.tag_counts
        own_tags = lookups.tag_counts(profile) if with_counts else []
        self.tags = TagModel(vocabulary, store, self.approved, base_tags, own_tags)
        self.taken = TakenCounts(vocabulary)
        for row in lookups.latest_taken(profile, _TAKEN_REMEMBERED):
            self.taken.add(Taken(*row))
        self.habits = Habits(profile if with_counts and self._uses_history else None)
        self.evidence = Evidence(model, lambda: store.reader)
        self.unigrams = cached(self._unigrams, 2)

    def warm_up(self) -> None:
        """Read now what most lists need."""
        topic = self.topics.likely(np.zeros(0, np.intp))
        self.ngrams.read_ahead(topic)
        self.unigrams(topic)

    def _unigrams(self, topic: str) -> "Unigrams":
        return Unigrams(self._lexicon, self.ngrams.word_counts(topic), self._uses_history)


class Unigrams:
    """Each word's probability with no context: in the two base registers, and in the history."""

    def __init__(self, lexicon: Lexicon, uses: Vector, uses_history: bool) -> None:
        self._uses = uses
        self.history_size = float(uses.sum())
        self.log_history_size = log1p(self.history_size) if uses_history else 0.0
        self.probabilities = np.zeros((3, len(uses)), np.float32)
        self.probabilities[:2, : lexicon.size] = np.exp(lexicon.log_unigrams)
        self.probabilities[2] = uses / max(self.history_size, 1)
        general, others = self.probabilities[0], self.probabilities[1:]
        self._log_odds = np.log((others + 1e-6) / (general + 1e-6) + 0.1).T.copy()
        self._log_odds[:FIRST_WORD] = 0
        self._log_odds[:, 1] *= bool(self.log_history_size)

    def uses(self, number: int) -> float:
        """How often the user has written a word before."""
        return float(self._uses[number]) if number < len(self._uses) else 0

    def resemblance(self, ids: Ids) -> list[float]:
        """How much likelier these words are in the everyday register, and in the history."""
        known = ids[ids < len(self._log_odds)]
        return list((self._log_odds.take(known, axis=0).sum(axis=0) / (len(ids) + 2)).tolist())


class TakenCounts:
    """How often each word was taken after each two tokens, and which errors that mended."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.after: dict[str, dict[int, float]] = defaultdict(dict)
        self.errors: Counter[str] = Counter()

    def add(self, taken: Taken, times: int = 1) -> None:
        """Count each word of a suggestion in its own context. -1 times undoes that."""
        context = taken.context
        for token in tokenize(taken.text.partition("\n")[0])[1:]:
            number = self._vocabulary.token_id(token, context == START)
            counts = self.after[context]
            counts[number] = counts.get(number, 0) + times
            if counts[number] <= 0:
                del counts[number]
            context = taken_context((*context.split(" "), token.lower()))
        for error in taken.errors:
            self.errors[error] += times


def taken_context(tokens: tuple[str, ...]) -> str:
    """The last two tokens, or START alone."""
    return " ".join(tokens[-2:]).rpartition(f" {START}")[2] or START
