"""The installed language model: tokens in, logits out, with no token computed twice."""

from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from foretype.neural.first_tokens import Branch
from foretype.neural.folder import MAX_POSITIONS, TOKENIZER, check, model_folder
from foretype.neural.network import KeyValueCache, load_network, rotary_tables
from foretype.neural.sizes import require_memory, size_of, unsuited

DOCUMENT_START = 0  # the token that SmolLM2 saw between documents
MAX_CONTEXT = 2048
MAX_NODES = MAX_POSITIONS - MAX_CONTEXT
CHUNK = 32  # tokens between two chances to stop


class LanguageModel:
    """The weights and the tokenizer. Loading is slow, and raises ModelError for a damaged model."""

    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        folder = folder or model_folder()
        self.manifest = check(folder)
        self.size = size_of(folder)
        require_memory(self.size)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        try:
            self.network = load_network(folder, threads or self.size.threads)
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise unsuited(self.size, "it does not load, perhaps for lack of memory") from error
        self.rotary = rotary_tables(folder, self.network)

    def encode(self, text: str) -> list[int]:
        """Text that spells a special token, such as "<|endoftext|>", is ordinary text."""
        encodable = text.encode(errors="replace").decode()  # a terminal can send lone surrogates
        return list(self._tokenizer.encode(encodable, encode_special_tokens=True).ids)

    def encode_context(self, text: str) -> list[int]:
        """As with a word after it, which takes a last space and parts a last line break."""
        text = text.rstrip(" ")
        if text.endswith("\n"):
            return self.encode(text[:-1]) + self.encode("\n")
        return self.encode(text)

    @cached_property
    def vocabulary(self) -> list[str]:
        """Each token's text, leading space included.

        A special token is "", and a part of a character is U+FFFD.
        """
        tokens = range(self.network.get_outputs()[0].shape[-1])
        return [self._tokenizer.decode([token], skip_special_tokens=True) for token in tokens]


class Decoder:
    """Runs the model over one text, and keeps what it has computed. Use it from one thread.

    One that `shifts` also keeps a long run of tokens when those before it are dropped or changed.
    That is quick, but not exact: the run was computed in sight of what has gone.
    """

    def __init__(self, model: LanguageModel, *, shifts: bool = False) -> None:
        self._rotary, self._shifts = model.rotary, shifts
        self._cache = KeyValueCache(model.network)
        # The cache's slots hold the context, then the tree's nodes, each after its parent.
        self._context: list[int] = []
        self._nodes: list[Branch] = []
        self._logits: dict[Branch, np.ndarray] = {}

    def uncached(self, context: Sequence[int]) -> int:
        """At most how many of these tokens `run` would have to compute."""
        return len(context) - self._shared_length(context)

    def run(
        self,
        context: Sequence[int],
        branches: Iterable[Branch] = (),
        should_stop: Callable[[], bool] = lambda: False,
    ) -> dict[Branch, np.ndarray]:
        """Read-only next-token logits for `()` and for every prefix of every branch.

        What earlier calls left undone takes one pass. Only a context with over CHUNK new tokens
        takes more; if `should_stop()` between them, the result is empty and the work is kept.
        Give two tokens or more: the first one's activations are too large for 8 bits, which
        spoils the logits straight after it, though no later ones.
        """
        wanted = dict.fromkeys(b[:end] for b in branches for end in range(1, len(b) + 1))
        if not 0 < len(context) <= MAX_CONTEXT or len(wanted) > MAX_NODES:
            raise ValueError(f"Give 1 to {MAX_CONTEXT} tokens and at most {MAX_NODES} nodes.")
        self._reuse_cache(context)
        # Into an empty cache the attention kernel numbers the positions itself, so no tree can go.
        while (pending := context[len(self._context) :]) and (
            len(pending) > CHUNK or not self._context
        ):
            if should_stop():
                return {}
            self._extend(pending[:CHUNK], [], ends_context=len(pending) <= CHUNK)
        if len(wanted.keys() | self._nodes) > MAX_NODES:
            self._keep_nodes([node for node in self._nodes if node in wanted])
        new_nodes = [node for node in wanted if node not in self._logits]
        if pending or new_nodes:
            self._extend(pending, new_nodes, ends_context=bool(pending))
        return {node: self._logits[node] for node in [(), *wanted]}

    def _shared_length(self, context: Sequence[int]) -> int:
        pairs = enumerate(zip(self._context, context, strict=False))
        return next((i for i, (a, b) in pairs if a != b), min(len(self._context), len(context)))

    def _reuse_cache(self, context: Sequence[int]) -> None:
        """Cut or grow the cached context to a prefix of this one, and keep what still applies."""
        shared = self._shared_length(context)
        if shared == len(self._context):
            grown: Branch = ()
            for token in context[shared:]:
                if (*grown, token) not in self._logits:
                    break
                grown = (*grown, token)
            if grown:
                self._descend(grown)
            if len(self._context) == len(context) and () in self._logits:
                return
            shared = len(self._context)
        elif self._shifts:
            shared = self._shift(context, shared)
        # The last token is computed again if its logits are gone.
        del self._context[min(shared, len(context) - 1) :]
        self._nodes, self._logits = [], {}

    def _shift(self, context: Sequence[int], shared: int) -> int:
        """Put a cached run where `context` has it. Returns how many tokens they then share."""
        start, first, count = SequenceMatcher(
            None, self._context, context, autojunk=False
        ).find_longest_match(shared, None, shared, None)
        if count < CHUNK or first - shared > CHUNK:
            return shared
        self._cache.shift(start, first, count, self._rotary)
        del self._context[shared:]
        self._nodes = []
        if first > shared:
            self._extend(context[shared:first], [], ends_context=False)
        self._context += context[first : first + count]
        return first + count

    def _descend(self, branch: Branch) -> None:
        """Make a computed branch part of the context, and its subtree the tree."""
        depth = len(branch)
        self._keep_nodes([node for node in self._nodes if node[:depth] == branch[: len(node)]])
        self._context += branch
        self._nodes = [node[depth:] for node in self._nodes[depth:]]
        self._logits = {node: self._logits[branch + node] for node in [(), *self._nodes]}

    def _keep_nodes(self, nodes: list[Branch]) -> None:
        slots = self._node_slots()
        self._cache.move([slots[node] for node in nodes], len(self._context))
        self._nodes = nodes
        self._logits = {node: self._logits[node] for node in [(), *nodes]}

    def _node_slots(self) -> dict[Branch, int]:
        return {node: slot for slot, node in enumerate(self._nodes, len(self._context))}

    def _extend(self, tokens: Sequence[int], nodes: list[Branch], *, ends_context: bool) -> None:
        """One pass that adds `tokens` to the context (only when there is no tree), and `nodes`."""
        start, end = len(self._context), len(self._context) + len(tokens)
        slots = {node: slot for slot, node in enumerate(self._nodes + nodes, end)}
        visible = np.zeros((len(tokens) + len(nodes), end + len(slots)), bool)
        visible[:, :end] = np.tri(len(visible), end, start, bool)
        for row, node in enumerate(nodes, len(tokens)):
            visible[row, [slots[node[:depth]] for depth in range(1, len(node) + 1)]] = True
        answered = [(), *nodes] if ends_context else nodes
        logits = self._cache.forward(
            [*tokens, *(node[-1] for node in nodes)],
            [*range(start, end), *(end + len(node) - 1 for node in nodes)],
            visible,
            range(len(visible) - len(answered), len(visible)),
        )
        self._context += tokens
        self._nodes += nodes
        self._logits.update(zip(answered, logits, strict=True))
