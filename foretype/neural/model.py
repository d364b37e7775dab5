"""The loaded neural model, which a process shares, and each document's cache of it."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Event
from typing import NamedTuple
from weakref import WeakValueDictionary

from foretype.model.vocabulary import Lexicon, Vocabulary
from foretype.neural import WORKER, ahead, prompt
from foretype.neural.first_tokens import Branch, TokenIndex, UserTokens
from foretype.neural.folder import model_folder
from foretype.neural.prompt import Openings
from foretype.neural.runtime import DOCUMENT_START, MAX_CONTEXT, Decoder, LanguageModel
from foretype.neural.scorer import NeuralWord, Node
from foretype.text.window import Window

_CHARACTERS_READ = 3000
_CHARACTERS_HELD = 2300  # where a slide costs little: the largest model caches 0.1 MB for each
_CHARACTERS_KEPT = 1300  # when the window slides
_DRAWING_SECONDS = 0.015  # the list is drawn first, or the two would share the interpreter
_SHARE_OF_A_FREE_CORE = 0.4  # with less, a second pass would use up the turn of the next key
_TAIL = 100  # characters by which a text is known to go on from another


class NeuralModel:
    """Loading takes about a second, and raises ModelError if the files are damaged."""

    def __init__(self, lexicon: Lexicon, threads: int | None) -> None:
        self.lexicon = lexicon
        self.runtime = LanguageModel(threads=threads)
        self.tokens = TokenIndex(self.runtime.vocabulary, self.runtime.encode, lexicon)

    def open(self, vocabulary: Vocabulary, *, interactive: bool = False) -> "NeuralDocument":
        return NeuralDocument(self, vocabulary, interactive)


class _Position(NamedTuple):
    """Where a word begins."""

    text: str
    openings: Openings | None
    word: NeuralWord
    run: Callable[[list[Branch]], None]


class NeuralDocument:
    """What the model has read of one document. Its passes run on WORKER, never while typing.

    An `interactive` one thinks ahead and avoids reading text again, so its lists depend a little
    on what came before them.
    """

    def __init__(self, model: NeuralModel, vocabulary: Vocabulary, interactive: bool) -> None:
        self.model, self._interactive = model, interactive
        self._tokens = UserTokens(model.tokens, vocabulary)
        self._decoder = Decoder(model.runtime, shifts=interactive)
        limit = _CHARACTERS_HELD if interactive else _CHARACTERS_READ
        self._window = Window(whole=limit, keep=_CHARACTERS_KEPT, limit=limit)
        self._prompts = prompt.Prompts(keeps=interactive)
        self._latest: _Position | None = None
        self._interruption = Event()
        """Stops the thinking ahead, after its pass."""

    def begin_word(self, text: str, like_everyday: float, openings: Openings | None) -> NeuralWord:
        """For the word after `text`. Passes that are queued for earlier words are dropped."""
        nodes = self._computed_ahead(text, openings) if self._interactive else {}
        read = text[self._window.start(text) :]

        @cache
        def context() -> list[int]:
            chosen = self._prompts.choose(read, like_everyday, openings)
            start = [DOCUMENT_START, *self.model.runtime.encode(chosen.text)]
            start += [DOCUMENT_START] * chosen.stands_apart
            return [*start, *self._encode(read)[len(start) - MAX_CONTEXT :]]

        def is_stale() -> bool:
            latest = self._latest
            return not latest or nodes is not latest.word.nodes

        def run(branches: list[Branch]) -> None:
            if not is_stale():
                for branch, logits in self._decoder.run(context(), branches, is_stale).items():
                    if branch not in nodes:
                        nodes[branch] = Node.of(logits, self.model.tokens)

        def start_pass(branches: list[Branch]) -> Future[None]:
            self._interruption.set()
            return WORKER.submit(run, branches)

        spaced = read.endswith((" ", "\t")) and bool(read.rpartition("\n")[2].strip())
        size = self.model.runtime.size
        word = NeuralWord(self._tokens, spaced, nodes, start_pass, size, self._interactive)
        self._latest = _Position(text, openings, word, run)
        return word

    def think_ahead(self, typed: str, listed: list[tuple[str, float]]) -> None:
        """Start on what the key after this list may need. `listed`: texts and probabilities."""
        if not (self._interactive and (position := self._latest)):
            return
        self._interruption.set()
        self._interruption = interruption = Event()
        text, _, word, run = position
        spell, word.left_to_spell = word.left_to_spell, None

        def is_wanted() -> bool:
            return not interruption.is_set() and self._latest is position

        def branch_of(added: str) -> Branch:
            before = text[-2 * _TAIL :]  # a mark takes the place of the space after a suggestion
            before = before if added[0].isalnum() else before.rstrip(" ")
            return self._added_tokens(text, before + added) or ()

        def compute(branch: Branch) -> bool:
            if is_wanted():
                run([branch])
            return branch in word.nodes

        def think() -> None:
            interruption.wait(_DRAWING_SECONDS)
            began, used = time.monotonic(), time.thread_time()
            if is_wanted():
                for branches in ahead.passes(word, ahead.guesses(word, typed, listed, branch_of)):
                    run(branches)
                    share = (time.thread_time() - used) / (time.monotonic() - began or 1)
                    if not is_wanted() or share < _SHARE_OF_A_FREE_CORE:
                        return
                if spell:
                    spell(compute)

        WORKER.submit(think)

    def cancel(self) -> None:
        self._latest = None

    def _computed_ahead(self, text: str, openings: Openings | None) -> dict[Branch, Node]:
        """The last word's nodes that lie beyond the end of `text`, if it goes on from there."""
        last = self._latest
        if not last or last.openings != openings:
            return {}
        taken = self._added_tokens(last.text, text)
        if taken is None:
            return {}
        depth, nodes = len(taken), last.word.nodes.copy()  # the model's thread may be adding some
        return {branch[depth:]: node for branch, node in nodes.items() if branch[:depth] == taken}

    def _added_tokens(self, old: str, new: str) -> Branch | None:
        """Those that `new` has after the end of `old`; None if it does not go on from there."""
        tail = old.rstrip(" ")[-_TAIL:]
        at = new.rfind(tail, -3 * _TAIL) if len(tail) == _TAIL else 0
        if at < 0 or not new.startswith(tail, at) or len(new) - at > 3 * _TAIL:
            return None
        before, after = self._encode(tail), self._encode(new[at:])
        return tuple(after[len(before) :]) if after[: len(before)] == before else None

    def _encode(self, text: str) -> list[int]:
        return self.model.runtime.encode_context(prompt.tidied(text, self._tokens.vocabulary))


_loaded: WeakValueDictionary[object, NeuralModel] = WeakValueDictionary()


def load_neural_model(lexicon: Lexicon, *, interactive: bool) -> NeuralModel:
    """The installed model. While one engine holds it, others get the same."""
    folder = model_folder()
    key = lexicon, folder, folder.stat().st_mtime_ns
    threads = None if interactive else min(2, os.cpu_count() or 1)  # no screen needs a core
    return _loaded.get(key) or _loaded.setdefault(key, NeuralModel(lexicon, threads))
