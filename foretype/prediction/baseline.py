"""Puts a classic method in the mixture's place, with the same capitals and the same bans."""

from foretype import classic
from foretype.prediction.casing import as_offered
from foretype.prediction.knowledge import Knowledge
from foretype.suggestion import Request, Suggestion
from foretype.text.tokens import fold, typed_word
from store import lookups
from store.errors import ForetypeError

_TOKENS_READ = 60


class Baseline:
    def __init__(self, method: str, knowledge: Knowledge) -> None:
        self.method, self._knowledge = method, knowledge
        self._trained: tuple[int, classic.ClassicMethod] | None = None

    def suggest(self, request: Request) -> list[Suggestion]:
        knowledge, typed = self._knowledge, typed_word(request.before)
        place = knowledge.outlook(request.before.removesuffix(typed)).place
        tokens, vocabulary = knowledge.document.near.tokens[-_TOKENS_READ:], knowledge.vocabulary
        spare = len(request.hidden) + 3
        found: dict[str, Suggestion] = {}
        for word, score in self._model().predict(tokens, fold(typed), request.count + spare):
            number = vocabulary.opener_id(word)
            form = vocabulary.forms[knowledge.dialect.respelt.get(number, number)]
            text = as_offered(form, typed, place)
            if (
                text != typed
                and text not in request.hidden
                and knowledge.permitted(form, len(typed))
            ):
                found.setdefault(text, Suggestion(text, score))
        return list(found.values())[: request.count]

    def _model(self) -> classic.ClassicMethod:
        revision = self._knowledge.mixture.history.revision
        if self._trained is None or self._trained[0] != revision:
            sentences = lookups.all_sentences(self._knowledge.memory.reader)
            if not sentences:
                raise ForetypeError(
                    f"The {self.method} method works from learnt text alone, and there is none."
                    " Run 'foretype learn' first."
                )
            self._trained = revision, classic.build(self.method, sentences)
        return self._trained[1]
