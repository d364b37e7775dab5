"""A simulated typist, who reads the list before each letter and takes the longest match."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random

from foretype.prediction.predictor import Predictor
from foretype.session import StringBuffer, TypingSession
from foretype.session.spacing import Space, place_character
from foretype.stats.tally import Tally
from foretype.suggestion import Request
from foretype.text.tokens import WORD


@dataclass
class Record:
    """What came of the typing."""

    tally: Tally
    neural: bool
    characters: int = 0
    words: int = 0
    first: int = 0
    """Words that led the list before any of their letters was typed."""
    in_three: int = 0
    suggestions_read: int = 0
    mending_keys: int = 0
    """Backspaces, what is typed again after them, and spaces typed to keep one in its place."""
    list_seconds: list[float] = field(default_factory=list)


class SimulatedTypist:
    """Types through a real session, so its keys are counted as a person's are."""

    def __init__(
        self,
        predictor: Predictor,
        *,
        referee: bool = False,
        on_word: Callable[[], None] = lambda: None,
    ) -> None:
        self.buffer = StringBuffer()
        self._session = TypingSession(predictor, self.buffer, referee=referee)
        self._referee = referee
        self._on_word = on_word
        self._text = ""
        self._space = Space.PLAIN
        self.record = Record(self._session.tally, bool(predictor.engine.neural))

    def write(self, text: str, keys_hit: str | None = None) -> None:
        """Write `text` on a new page. `keys_hit` is the same text with the typist's slips."""
        self._text, self._space = text, Space.PLAIN
        self.buffer.replace(0, len(self.buffer.text), "")
        self._session.start_over(self._session.predictor)
        for word in WORD.finditer(text):
            if word.end() > len(self.buffer.text):
                self._mend_and_type_to(word.start())
                self._write_word(word.end(), keys_hit or text)
            self._on_word()
        self._mend_and_type_to(len(text), spare_space=True)
        # A space that a suggestion left at the very end costs no key, and is no saving either.
        self._session.replace(len(text), len(self.buffer.text), "")
        self.record.characters += len(text)

    def _write_word(self, end: int, keys_hit: str) -> None:
        """A slip goes unnoticed to the end of its word, where the list is read once more."""
        start = len(self.buffer.text)
        for position in range(start, end):
            self._read_list()
            if position == start:
                self._score_next_word(start, self._session.slots)
            if self._take_longest(end):
                return
            self._type_after_page(keys_hit[position])
        if not self._text.startswith(self.buffer.text):
            self._read_list()
            if not self._take_longest(end):
                self._mend_and_type_to(end)

    def _read_list(self) -> None:
        began = time.perf_counter()
        self._session.refresh()
        self.record.list_seconds.append(time.perf_counter() - began)
        self.record.suggestions_read += sum(map(bool, self._session.slots))

    def _take_longest(self, word_end: int) -> bool:
        text, session = self._text, self._session
        start = session.cursor.start
        if session.cursor.before.endswith(" ") and not self.buffer.text.endswith(" "):
            return False  # straight after punctuation, a suggestion would bring a space
        fitting = [
            offered
            for offered in session.slots
            if text.startswith(offered, start)
            and start + len(offered) >= word_end
            and not self._splits_word(start + len(offered))
            # The editor would turn the hyphen of "pre- and" into a dash.
            and (self._referee or not text.startswith("- ", start + len(offered)))
        ]
        if not fitting:
            return False
        longest = max(fitting, key=len)
        end = start + len(longest)
        # Every word counts for accuracy, or phrases would hide the easy ones.
        for word in WORD.finditer(text, word_end, end):
            request = Request(text[: word.start()], count=len(session.slots))
            self._score_next_word(word.start(), session.predictor.suggest(request).texts)
        space = not self._referee or text.startswith(" ", end)
        session.accept(session.slots.index(longest), space=space)
        added = not self._referee and self.buffer.text.endswith(" ")
        self._space = Space.ADDED if added else Space.PLAIN
        return True

    def _splits_word(self, position: int) -> bool:
        words = WORD.finditer(self._text, max(0, position - 2), position + 2)
        return any(word.start() < position < word.end() for word in words)

    def _score_next_word(self, start: int, ranked: Iterable[str]) -> None:
        word = next(WORD.finditer(self._text, start))[0].lower()
        openers = list(dict.fromkeys(m[0].lower() for s in ranked if (m := WORD.search(s))))
        self.record.words += 1
        self.record.first += word in openers[:1]
        self.record.in_three += word in openers[:3]

    def _mend_and_type_to(self, end: int, *, spare_space: bool = False) -> None:
        """Make the page read as the text up to `end`, whatever slips and added spaces it has."""
        wanted = self._text[:end]
        while (page := self.buffer.text) != wanted and not (spare_space and page == f"{wanted} "):
            last = len(page) - 1
            if wanted.startswith(page):
                self._type_after_page(wanted[last + 1])
            elif last < end and page == f"{wanted[:last]} " and self._takes_space(wanted[last]):
                self._type(wanted[last])
            else:
                self.record.mending_keys += 1 + (page[-1] != " ")
                self._session.backspace()
                self._space = Space.PLAIN

    def _takes_space(self, character: str) -> bool:
        """Whether an added space gives way to `character`. The typist knows the editor's ways."""
        stroke = place_character(character, self._space, self.buffer.text)
        return bool(stroke.erase) and not stroke.back

    def _type_after_page(self, character: str) -> None:
        if self._takes_space(character):
            self.record.mending_keys += 1
            self._type(" ")  # a space typed by hand stays
        self._type(character)

    def _type(self, character: str) -> None:
        self._space = place_character(character, self._space, self.buffer.text).space
        self._session.type(character)


SLIP_RATE = 1 / 20
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {key: (row, column) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}
_TOUCHING = {(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)}  # each row is set to the right
NEIGHBOURS = {
    key: [other for other, (r, c) in _PLACES.items() if (r - row, c - column) in _TOUCHING]
    for key, (row, column) in _PLACES.items()
}


def with_slips(text: str, random: Random) -> str:
    """`text` with one letter in twenty replaced by a neighbour on a QWERTY keyboard."""

    def hit(meant: str) -> str:
        if meant.lower() not in NEIGHBOURS or random.random() >= SLIP_RATE:
            return meant
        neighbour = random.choice(NEIGHBOURS[meant.lower()])
        return neighbour.upper() if meant.isupper() else neighbour

    return "".join(map(hit, text))
