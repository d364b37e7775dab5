"""Runs the neural model on a thread of its own, so that typing need never wait for it."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial

from foretype.learning.memory import Memory
from foretype.neural.runtime import DOCUMENT_START, MAX_CONTEXT, Branch, LanguageModel
from foretype.prediction import prompt
from foretype.prediction.first_tokens import FirstTokens
from foretype.prediction.mixture import Mixture, Setting
from foretype.prediction.reading import Node, Reading
from foretype.prediction.vocabulary import Vocabulary
from foretype.prediction.window import Window
from store.errors import StoreError

_CHARACTERS_READ = 3000
_CHARACTERS_KEPT = 1300  # when the window slides, and all of it must be read afresh
_Nodes = dict[Branch, Node]
_Context = Callable[[], list[int]]


class Neural:
    def __init__(self, vocabulary: Vocabulary, memory: Memory) -> None:
        """Raises ModelError if the model is damaged. Takes about a second."""
        self._vocabulary, self._memory = vocabulary, memory
        self._model = LanguageModel()
        self._words = FirstTokens(self._model, vocabulary)
        self._worker = ThreadPoolExecutor(1, "neural")
        self._window = Window(whole=_CHARACTERS_READ, keep=_CHARACTERS_KEPT, limit=_CHARACTERS_READ)
        self._prompt = lru_cache(maxsize=2)(self._prompt_tokens)
        self._latest: _Nodes | None = None
        self.waits = True
        """If not, a pass that is needed is started, left in `pending`, and done without."""
        self.pending: Future[None] | None = None

    def warm_up(self, mixture: Mixture) -> None:
        """Before the first request: do the slow work that it would otherwise meet."""
        self._words.prepare()
        self._model.run(self._prompt(mixture, ""))

    def reading(self, setting: Setting) -> Reading:
        place, mixture = setting.place, setting.mixture
        text = place.text[self._window.start(place.text) :]

        @lru_cache(maxsize=1)
        def context() -> list[int]:
            written = self._model.encode(prompt.tidied(text, self._vocabulary).rstrip(" "))
            opening = self._prompt(mixture, prompt.subject(text, setting.everydayness))
            return [*opening, *written[len(opening) - MAX_CONTEXT :]]

        nodes: _Nodes = {}
        self._latest = nodes
        spaced = text.endswith((" ", "\t")) and bool(text.rpartition("\n")[2].strip())
        return Reading(self._words, mixture, spaced, nodes, partial(self._fetch, nodes, context))

    async def catch_up(self, seconds: float) -> bool:
        """Whether a pass was pending, and ended in time. One that did not goes on regardless."""
        if not self.pending or seconds <= 0:
            return False
        loop, ended = asyncio.get_running_loop(), asyncio.Event()

        def tell(_: object) -> None:
            with suppress(RuntimeError):  # the editor has closed meanwhile
                loop.call_soon_threadsafe(ended.set)

        self.pending.add_done_callback(tell)
        with suppress(TimeoutError):
            await asyncio.wait_for(ended.wait(), seconds)
        return ended.is_set()

    def close(self) -> None:
        self._latest = None
        self._worker.shutdown(cancel_futures=True)

    def _fetch(self, nodes: _Nodes, context: _Context, branches: Iterable[Branch]) -> bool:
        wanted = [(), *branches]
        if all(branch in nodes for branch in wanted):
            return True
        if self.waits:
            self._worker.submit(self._run, nodes, context, wanted).result()
        elif not self.pending:
            self.pending = self._worker.submit(self._run, nodes, context, wanted)
        return self.waits

    def _run(self, nodes: _Nodes, context: _Context, branches: list[Branch]) -> None:
        def is_stale() -> bool:
            return nodes is not self._latest

        if not is_stale():
            for branch, logits in self._model.run(context(), branches, is_stale).items():
                if branch not in nodes:
                    nodes[branch] = Node.of(logits, self._words)

    def _prompt_tokens(self, mixture: Mixture, about: str) -> list[int]:
        try:
            chosen = prompt.personal_prompt(self._memory, mixture, about)
        except StoreError:  # the other predictors meet a damaged profile too, and report it
            chosen = prompt.NONE
        tokens = self._model.encode(chosen.text)[-MAX_CONTEXT // 2 :]
        return [DOCUMENT_START, *tokens, *[DOCUMENT_START] * chosen.stands_apart]
