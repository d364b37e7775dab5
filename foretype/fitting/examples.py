"""Types episodes through the real predictors, and keeps what each network saw and should say."""

import random
from collections.abc import Iterable, Iterator
from math import log

import numpy as np

from foretype.fitting.episodes import Episode
from foretype.learning.memory import Memory
from foretype.prediction.casing import as_offered
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.mixture import ABSENT
from foretype.prediction.outlook import Outlook
from foretype.prediction.ranking import SHORTLIST
from foretype.prediction.successors import Vector
from foretype.prediction.vocabulary import load_vocabulary
from foretype.settings import Settings
from foretype.text.tokens import WORD

Example = tuple[Vector, Vector, Vector]
"""Features, offsets and payoffs."""
_Word = tuple[Knowledge, Outlook, str, str]
_SHIFT_SKIPPED = 0.25  # people who find Shift hard type "lond" for London
_PREFIXES_KEPT = (0.7, 0.8, 0.6, 0.5, 0.3, 0.2, 0.1, 0.1)


def words_of(episodes: Iterable[Episode], settings: Settings) -> Iterator[_Word]:
    """Each word, with the outlook before it and the character after it."""
    for episode in episodes:
        with Memory(None, settings, create=False) as memory:
            memory.learn_message("\n".join(episode.past)).result()
            vocabulary = load_vocabulary(settings)
            knowledge = Knowledge(vocabulary, memory, settings, episode.without, background=False)
            if settings.neural:
                from foretype.prediction.neural import Neural

                knowledge.neural = Neural(vocabulary, memory)
            for document in episode.documents:
                for word in WORD.finditer(document):
                    if word[0][0].isalpha():
                        outlook = knowledge.outlook(document[: word.start()])
                        yield knowledge, outlook, word[0], document[word.end() : word.end() + 1]
                if episode.learns:
                    memory.learn_message(document).result()
            knowledge.close()


def for_gate(words: Iterable[_Word]) -> Iterator[Example]:
    for knowledge, outlook, word, mark in words:
        vocabulary = knowledge.vocabulary
        targets = [((), vocabulary.token_id(word, outlook.place.opens))]
        if mark and mark in ",.?!-":
            targets.append(((word.lower(),), vocabulary.id_of(mark)))  # type: ignore[arg-type]
        for added, number in targets:
            forecast = outlook.setting.forecast(added)
            yield forecast.features, forecast.priors, np.array(forecast.by_component(number), "f")


def for_ranker(words: Iterable[_Word]) -> Iterator[Example]:
    """An example for some of each word's prefixes, chosen by chance alone.

    Stopping once a word is listed would teach that a word passed over is wrong. That holds for
    a simulated typist, but people do not read every list.
    """
    chance = random.Random(0)
    for knowledge, outlook, word, _ in words:
        keys = word.lower() if chance.random() < _SHIFT_SKIPPED else word
        for length, share in zip(range(len(word) + 1), _PREFIXES_KEPT, strict=False):
            if chance.random() > share:
                continue
            typed = keys[:length]
            shortlist = knowledge.ranking.shortlist(outlook, typed)
            size = len(shortlist.ids)
            if not size:
                break
            forms = [knowledge.vocabulary.forms[number] for number in shortlist.ids]
            right = [as_offered(form, typed, outlook.place) == word for form in forms]
            if not any(right) or outlook.place.lower_case:
                right = [form.lower() == word.lower() for form in forms]
            features = np.resize(shortlist.features, (SHORTLIST, shortlist.features.shape[1]))
            offsets, payoffs = np.full(SHORTLIST + 1, ABSENT, "f"), np.zeros(SHORTLIST + 1, "f")
            offsets[:size], offsets[-1] = shortlist.features[:, 0], log(shortlist.unlisted)
            payoffs[:size], payoffs[-1] = right, not any(right)
            yield features, offsets, payoffs
