"""The n-grams of the text being written, and the context of its next word."""

import re
from array import array
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foretype.background import yield_to_typing
from foretype.model.ngrams import Successors
from foretype.model.vocabulary import Ids, Vector, Vocabulary
from foretype.prediction.recall import LiteralIndex, addressee
from foretype.text.credentials import redact_secrets, redacted_lines
from foretype.text.place import flowed, without_link_targets
from foretype.text.tokens import START, capitalise, extend, is_word
from foretype.text.window import Window

DOCUMENT_CONTEXT = 4
"""The longest context, in tokens."""
_CONTEXT_TOKENS = 5
_LATEST_PLACES = 60
_SHOUTED_WORDS = 3  # in a row, unless the text has fewer
_WHOLE_CHARACTERS = 150_000
_SENTENCE_GAP = re.compile(r"(?<=[.?!]) (?=[A-Z])")
_PART_OF_LINE = re.compile(r"(?s).{1,2500}\S*\s*")


class Context(NamedTuple):
    """What stands before the word that is being predicted."""

    text: str
    """As much of the text as is kept."""
    tokens: tuple[str, ...]
    """The last few, lower-cased."""
    sentence_length: int
    """In tokens, so far."""
    lower_case: bool
    """The writer began their last sentence without a capital."""
    in_capitals: bool
    """Their last few words were all in capitals."""
    literals: tuple[LiteralIndex, ...] = ()
    """Those of the document."""

    @property
    def opens_sentence(self) -> bool:
        return self.tokens[-1] == START

    def is_chosen_capital(self, typed: str) -> bool:
        """Whether `typed` starts with a capital that says something about the word."""
        return typed[:1].isupper() and not (self.opens_sentence or self.in_capitals)

    def wants_capitals(self, typed: str) -> bool:
        if self.in_capitals:
            return typed == typed.upper()
        return typed.isupper() and sum(map(str.isalpha, typed)) > 1

    def cased(self, form: str, typed: str) -> str:
        """A word keeps its own capitals (`London`, `eBay`). Others take those that are typed."""
        if self.wants_capitals(typed):
            is_acronym = form[:2].isupper() and form.startswith(typed)  # "TVs"
            return form if is_acronym and not self.in_capitals else form.upper()
        has_capital = typed[:1].isupper() or self.opens_sentence
        return capitalise(form) if has_capital and form.partition(" ")[0].islower() else form


class Passage:
    """Tokens, indexed by the token before them. It grows and shrinks at its end."""

    def __init__(self, vocabulary: Vocabulary, *, inflects: bool = True) -> None:
        self._vocabulary = vocabulary
        self._relatives = vocabulary.base.relatives if inflects else lambda _: ()
        self.tokens = [START]
        self.lowered = [START]
        self.ids = array("q", [0])
        self.counts: Counter[int] = Counter()
        self.related = array("q"), array("f")
        """The other inflections of its words: ids and shares."""
        self.places: dict[str, list[int]] = defaultdict(list)

    def read(self, text: str, following: str = "", *, finished: bool = True) -> None:
        first = len(self.tokens)
        extend(self.tokens, text, following, finished=finished)
        for place, token in enumerate(self.tokens[first:], first):
            previous = self.lowered[-1]
            number = self._vocabulary.token_id(token, previous == START)
            self.places[previous].append(place)
            self.lowered.append(token if token.islower() else token.lower())
            self.ids.append(number)
            self.counts[number] += 1
            for other, share in self._relatives(number):
                self.related[0].append(other)
                self.related[1].append(share)

    @cached_property
    def counted(self) -> tuple[Ids, Vector]:
        """`counts` as arrays, for a passage that is finished."""
        return np.fromiter(self.counts, np.intp), np.fromiter(self.counts.values(), np.float32)

    def truncate(self, length: int) -> None:
        while len(self.tokens) > length:
            self.tokens.pop()
            self.lowered.pop()
            number = self.ids.pop()
            self.counts[number] -= 1
            for _ in self._relatives(number):
                self.related[0].pop()
                self.related[1].pop()
            self.places[self.lowered[-1]].pop()

    def count_followers(self, context: tuple[str, ...], counts: list[dict[int, float]]) -> None:
        """Add what followed the last one, two... tokens of `context`, the latest first."""
        lowered, longest = self.lowered, min(len(counts), len(context))
        for place in self.places.get(context[-1], ())[: -_LATEST_PLACES - 1 : -1]:
            number, length = self.ids[place], 0
            while length < longest and length < place:
                if lowered[place - length - 1] != context[-length - 1]:
                    break
                counts[length][number] = counts[length].get(number, 0) + 1
                length += 1


class DocumentNgrams:
    """The text before the cursor, read as it grows, and the whole text as it was last saved."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._window = Window(whole=3500, keep=20_000, limit=40_000)
        self.near = Passage(vocabulary)
        self.whole = Passage(vocabulary)
        self.addressee = ""
        self._whole_literals = LiteralIndex()
        self._earlier_lines = "", LiteralIndex()
        self._read = ""
        self._stops = [(0, 1)]
        """Where reading `_read` can be taken up again: characters, and tokens."""

    def read_whole(self, text: str) -> None:
        """May run on any thread. Of a very long text, both ends are read."""
        if len(text) > _WHOLE_CHARACTERS:
            half = _WHOLE_CHARACTERS // 2
            text = f"{text[:half].rpartition(' ')[0]}\n{text[-half:].partition(' ')[2]}"
        passage = Passage(self._vocabulary, inflects=False)
        lines = list(redacted_lines(flowed(text)))
        for line in lines:
            for part in _PART_OF_LINE.finditer(f"{without_link_targets(line)}\n"):
                passage.read(part[0])
                yield_to_typing()
        self._whole_literals, self.addressee = LiteralIndex(lines), addressee(text)
        self.whole = passage

    def move_to(self, text: str, initial: str = "") -> Context:
        """Follow the writer to the end of `text`, reading only what is new.

        `initial` is the next word's first letter, where that tells whether a sentence goes on.
        """
        text = flowed(text[self._window.start(text) :] + initial).removesuffix(initial)
        written = redact_secrets(text)
        safe = without_link_targets(written)
        settled = safe.rstrip()  # how the last chunk ends may depend on the next
        cut = max(settled.rfind(" "), settled.rfind("\n")) + 1
        stops = self._stops
        while (at := stops[-1][0]) and (at > cut or not safe.startswith(self._read[: at + 1])):
            stops.pop()
        if at:
            self.near.truncate(stops[-1][1])
        else:
            self.near = Passage(self._vocabulary)
        if at < cut:
            self.near.read(safe[at:cut], safe[cut])
            stops.append((cut, len(self.near.tokens)))
        self._read = safe
        if cut < len(safe):
            self.near.read(safe[cut:], initial, finished=False)
        tokens, starts = self.near.tokens, self.near.places.get(START)
        opens = tokens[-1] == START
        lower_case = bool(starts) and tokens[self.near.places[START][-1]].islower()
        in_sentence = 0 if opens or not starts else len(tokens) - starts[-1]
        return Context(
            text,
            tuple(self.near.lowered[-_CONTEXT_TOKENS:]),
            in_sentence,
            lower_case,
            self._is_in_capitals(),
            self._literals(written),
        )

    def _literals(self, safe: str) -> tuple[LiteralIndex, ...]:
        earlier, _, line = safe.rpartition("\n")
        if earlier != self._earlier_lines[0]:
            self._earlier_lines = earlier, LiteralIndex(earlier.split("\n"))
        return self._whole_literals, self._earlier_lines[1], LiteralIndex(_SENTENCE_GAP.split(line))

    def _is_in_capitals(self) -> bool:
        words = [token for token in self.near.tokens[-12:] if is_word(token)][-_SHOUTED_WORDS:]
        if not all(map(str.isupper, words)):
            return False
        usual = (self._vocabulary.forms[self._vocabulary.opener_id(word)] for word in words)
        return any(len(form) > 1 and form.islower() for form in usual)  # "NASA" alone is not

    def successors(self, context: tuple[str, ...]) -> list[Successors | None]:
        counts: list[dict[int, float]] = [{} for _ in range(DOCUMENT_CONTEXT)]
        self.near.count_followers(context, counts)
        self.whole.count_followers(context, counts)
        return [Successors.of(found) if found else None for found in counts]

    def latest_ids(self, count: int) -> Ids:
        return np.frombuffer(self.near.ids[-count:], np.int64)

    def uses(self, number: int) -> int:
        return max(self.near.counts.get(number, 0), self.whole.counts.get(number, 0))
