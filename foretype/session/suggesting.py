"""The part of a typing session that offers suggestions. It never changes the text."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress

from foretype.prediction.predictor import Predictor
from foretype.session import search
from foretype.session.buffer import END, Buffer
from foretype.session.cursor import Cursor
from foretype.session.edits import Edits
from foretype.session.keyboard import Keyboard
from foretype.session.pace import PAUSE_SECONDS
from foretype.session.shown_list import ShownList
from foretype.session.slots import completes
from foretype.settings import Settings
from foretype.speech.speaker import Speaker
from foretype.stats.tally import KeyKind
from foretype.suggestion import NEVER, NOW, Answer, Request, Suggestion
from foretype.text.place import Genre

PATIENCE_SECONDS = 0.04
"""How long a screen waits for the neural model before it shows a list without it."""
_FILLER_PATIENCE_SECONDS = 1.5  # the writer has asked, and is waiting


class Suggesting:
    """Asks the predictor for lists, and holds the one on show."""

    def __init__(
        self,
        predictor: Predictor,
        buffer: Buffer,
        speaker: Speaker | None = None,
        *,
        indents: bool = False,
        referee: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.predictor, self.buffer = predictor, buffer
        self.keyboard = Keyboard()
        self._speaker, self._indents = speaker, indents
        self._edits = Edits(buffer, clock, adds_spaces=not referee)
        self._counter = self._edits.counter
        self._list = ShownList(self.settings, keeps_matching=not referee)
        self.tally, self.pace = self._counter.tally, self._list.pace

    @property
    def settings(self) -> Settings:
        """The engine's. After changing them, call `drop_list`."""
        return self.predictor.engine.settings

    @property
    def genre(self) -> Genre:
        """What kind of text the buffer holds."""
        return self._edits.genre

    @genre.setter
    def genre(self, genre: Genre) -> None:
        self._edits.genre = genre

    @property
    def revision(self) -> int:
        """Rises with every change to the text."""
        return self._edits.revision

    @property
    def word_gain(self) -> int:
        return self._counter.word_gain

    @property
    def cursor(self) -> Cursor:
        return self._edits.cursor

    @property
    def request(self) -> Request:
        return self._list.request(self.cursor)

    def start_over(self, predictor: Predictor) -> None:
        """Begin on the buffer's new text. What the old one saved stays in the tally."""
        self.predictor = predictor
        self._edits.start_over()
        self.drop_list()

    @property
    def slots(self) -> list[str]:
        """The text of each slot; "" if empty. With three lists, they come one after another."""
        return self._list.slots

    @property
    def best(self) -> int | None:
        return self._list.pick(None)

    @property
    def best_phrase(self) -> int | None:
        """The slot whose first word `accept(word_only=True)` takes."""
        return self._list.pick(None, word_only=True)

    @property
    def tab_indents(self) -> bool:
        cursor = self.cursor
        if not self._indents or cursor.kind == "blank":
            return False
        return cursor.kind == "word" and (cursor.in_leading_space or not cursor.place.is_prose)

    @property
    def ghost(self) -> str:
        """What the best suggestion would add, when it can be drawn at the cursor."""
        cursor, best = self.cursor, self.best
        at_line_end = not cursor.after and cursor.end == self.buffer.selected[0]
        if best is None or not self.settings.ghost_text or not at_line_end or self.tab_indents:
            return ""
        text = self.slots[best]
        fits = self._list.fits(best, cursor) and completes(text, cursor.typed)
        lead = " " * self._edits.owes_space
        return lead + text[len(cursor.typed) :] if fits else ""

    def refresh(self, deadline: float = NEVER) -> None:
        """Fill the slots, with the neural model if it answers by the deadline."""
        cursor = self.cursor
        if cursor != self._list.cursor:
            self._show(cursor, self._ask(cursor, deadline).suggestions)

    async def refresh_soon(self, on_cleared: Callable[[], object] = lambda: None) -> None:
        """Fill the slots without blocking. Before a wait they are emptied: draw `on_cleared`."""
        cursor = self.cursor
        if cursor == self._list.cursor:
            return
        pause, is_blank = self._list.pause_seconds(cursor), cursor.kind == "blank"
        if pause or is_blank:
            self._list.hide()
            on_cleared()
        if pause:
            await asyncio.sleep(pause)
            self._list.ask(cursor)
        await self._show_within(cursor, _FILLER_PATIENCE_SECONDS if is_blank else PATIENCE_SECONDS)

    async def fill_at_pause(self, on_waiting: Callable[[], object]) -> None:
        """If the list is thinned, draw `on_waiting`, and fill it unless a key cancels this."""
        cursor = self.cursor
        if cursor == self._list.cursor and self._list.is_thinned(cursor):
            on_waiting()
            await asyncio.sleep(PAUSE_SECONDS)
            if cursor == self._list.cursor == self.cursor:
                self._list.ask(cursor)
                await self._show_within(cursor, PATIENCE_SECONDS)

    async def _show_within(self, cursor: Cursor, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        answer = self._ask(cursor, NOW)
        while answer.unfinished and await _ends_by(answer.unfinished, deadline):
            answer = self._ask(cursor, NOW)
        if cursor == self.cursor:
            self._show(cursor, answer.suggestions)

    def drop_list(self) -> None:
        """Have the next refresh start afresh, as when a word has been forgotten."""
        self._list.reset(self.settings)

    def more(self) -> None:
        """Ask for a list if there is none, or else for the next candidates."""
        self.count_key(spent=True)
        cursor = self.cursor
        if self._list.is_thinned(cursor):
            self.refresh(NOW)
            self._list.ask(cursor)
            self._show(cursor, self._ask(cursor, NOW).suggestions)
            return
        if self._list.expected_now(cursor):
            self.refresh(NOW)
        elif self._list.cursor != cursor:
            self._list.hide()
        self._list.turn_page(cursor)

    def next_blank(self) -> bool:
        """Select the next `___`. The list then holds words to fill it."""
        span = search.next_blank(self.buffer.read(0, END), self.buffer.selected[1])
        if span:
            self.buffer.select(*span)
            self.moved()
        return bool(span)

    def next_doubtful(self) -> bool:
        """Go to the end of the next doubtful word. The list then holds its corrections."""
        text, position = self.buffer.read(0, END), self.buffer.selected[1]
        span = next(search.words(text, position, self.predictor.is_doubtful), None)
        if span:
            self.correct(span[1])
        return bool(span)

    def correct(self, end: int, meant: Sequence[Suggestion] = ()) -> None:
        """Go to the word that ends here, and list what was `meant`, or else its corrections."""
        self.buffer.select(end, end)
        self.moved()
        self.drop_list()
        self._list.correcting = self.cursor
        self._list.ask(self.cursor)
        if meant:
            self._show(self.cursor, meant)

    def moved(self) -> None:
        """The writer moved the cursor. That is time spent writing, but not an editing key."""
        self._count_time("other")
        self._edits.cursor_jumped()

    def count_key(self, kind: KeyKind = "other", *, spent: bool = False) -> None:
        """Count a key. Front ends call it for a scanned selection that edits nothing."""
        self._count_time(kind)
        self._counter.count_key(spent=spent)

    def _ask(self, cursor: Cursor, deadline: float) -> Answer:
        if not cursor.typed and cursor != self._list.cursor:
            self.pace.review()
        if not self._list.wanted(cursor):
            return Answer([])
        return self.predictor.suggest(self._list.request(cursor), deadline)

    def _pick(self, slot: int | None, word_only: bool = False) -> int | None:
        if not self._list.fits(self._list.pick(slot, word_only), self.cursor):
            self.refresh(NOW)  # the keys came faster than the screen
        return self._list.pick(slot, word_only)

    def _show(self, cursor: Cursor, suggestions: Sequence[Suggestion]) -> None:
        self._list.show(cursor, suggestions)
        if ranked := self._list.ranked:
            self.tally.lists_shown += 1
            self._edits.missed.shown(cursor.start, ranked)
        if self._speaker:
            self._speaker.suggest(ranked[0] if ranked else "")

    def _count_time(self, kind: KeyKind) -> None:
        gap = self._counter.count_time(kind, len(self._list.ranked), self.settings.idle_seconds)
        if gap and kind == "letter":
            self.pace.add(gap)


async def _ends_by(work: Future[None], deadline: float) -> bool:
    """Wait for work on another thread. If it is late it goes on, for the next list to use."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def tell(_: object) -> None:
        with suppress(RuntimeError):  # the front end has closed meanwhile
            loop.call_soon_threadsafe(ended.set)

    work.add_done_callback(tell)
    with suppress(TimeoutError):
        await asyncio.wait_for(ended.wait(), deadline - time.monotonic())
    return ended.is_set()
