"""The half of a typing session that offers suggestions. It never changes the text."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from foretype.session import search
from foretype.session.buffer import END, Buffer
from foretype.session.context import Context
from foretype.session.keyboard import Keyboard
from foretype.session.ledger import KeyKind
from foretype.session.offers import Offers
from foretype.session.slots import completes
from foretype.session.writer import Writer
from foretype.settings import Settings
from foretype.suggestion import Request, Suggestion

if TYPE_CHECKING:
    from foretype.engine import Engine
    from foretype.speech import Speaker


class Suggesting:
    def __init__(
        self,
        engine: "Engine",
        buffer: Buffer,
        *,
        speaker: "Speaker | None" = None,
        indents: bool = False,
        referee: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.engine = engine
        self.buffer = buffer
        self.keyboard = Keyboard()
        self._speaker = speaker
        self._indents = indents
        self._writer = Writer(buffer, clock, adds_spaces=not referee)
        self._ledger = self._writer.ledger
        self._offers = Offers(engine.settings, keeps_matching=not referee)
        self.tally = self._ledger.tally

    @property
    def settings(self) -> Settings:
        """The engine's settings. Assign new ones here, and the engine gets them too."""
        return self._offers.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._offers.settings = self.engine.settings = settings
        self.drop_list()

    @property
    def revision(self) -> int:
        """Rises with every change to the text."""
        return self._writer.revision

    @property
    def word_gain(self) -> int:
        return self._ledger.word_gain

    @property
    def context(self) -> Context:
        return self._writer.context()

    @property
    def request(self) -> Request:
        return self._offers.request(self.context)

    def start_over(self) -> None:
        """Begin on the buffer's new text. What the old one saved stays in the tally."""
        self._writer.start_over()
        self.drop_list()

    @property
    def slots(self) -> list[str]:
        """The text of each slot; "" if empty. With three lists, they come one after another."""
        return self._offers.slots

    @property
    def best(self) -> int | None:
        return self._offers.pick(None)

    @property
    def best_phrase(self) -> int | None:
        """The slot whose first word `accept(word_only=True)` takes."""
        return self._offers.pick(None, word_only=True)

    @property
    def tab_indents(self) -> bool:
        context = self.context
        if not self._indents or context.kind == "blank":
            return False
        return context.kind == "code" or (context.kind == "word" and context.in_leading_space)

    @property
    def ghost(self) -> str:
        """What the best suggestion would add, when it can be drawn at the cursor."""
        context, best = self.context, self.best
        at_line_end = not context.after and context.end == self.buffer.selected[0]
        if best is None or not self.settings.ghost_text or not at_line_end or self.tab_indents:
            return ""
        text = self.slots[best]
        fits = self._offers.fits(best, context) and completes(text, context.typed)
        lead = " " * (self._writer.owed_space == context.end)
        return lead + text[len(context.typed) :] if fits else ""

    def refresh(self, *, wait: bool = True) -> None:
        """Fill the slots now, with the neural model if `wait`."""
        context = self.context
        if context != self._offers.context:
            found = self._offers.special(self.engine, context)
            suggest = self.engine.suggest if wait else self.engine.suggest_now
            self._show(context, suggest(self._offers.request(context)) if found is None else found)

    async def refresh_soon(self, on_cleared: Callable[[], object] = lambda: None) -> None:
        """Fill the slots without blocking. Before a pause they are emptied: draw `on_cleared`."""
        context = self.context
        if context == self._offers.context:
            return
        if pause := self._offers.pause_seconds(context):
            self._offers.hide()
            on_cleared()
            await asyncio.sleep(pause)
            self._offers.ask(context)
        if context.kind == "blank":  # the wait can be long, and the old list does not fit
            self._offers.hide()
            on_cleared()
        found = await self._offers.special_soon(self.engine, context)
        if found is None:
            found = await self.engine.suggest_soon(self._offers.request(context))
        if context == self.context:
            self._show(context, found)

    def drop_list(self) -> None:
        """Have the next refresh start afresh, as when a word has been forgotten."""
        self._offers.reset()

    def more(self) -> None:
        """Ask for a list if there is none, or else for the next candidates."""
        self.count_key(spent=True)
        context = self.context
        if self._offers.expected_now(context):
            self.refresh(wait=False)
        elif self._offers.context != context:
            self._offers.hide()
        self._offers.turn_page(context)

    def next_blank(self) -> bool:
        """Select the next `___`. The list then holds words to fill it."""
        span = search.next_blank(self.buffer.read(0, END), self.buffer.selected[1])
        if span:
            self.buffer.select(*span)
            self.moved()
        return bool(span)

    def next_doubtful(self) -> bool:
        """Go to the end of the next doubtful word. The list then holds its corrections."""
        text, cursor = self.buffer.read(0, END), self.buffer.selected[1]
        span = search.next_doubtful(text, cursor, self.engine.is_doubtful)
        if span:
            self.buffer.select(span[1], span[1])
            self.moved()
            self.drop_list()
            self._offers.correcting = self.context
            self._offers.ask(self.context)
        return bool(span)

    def moved(self) -> None:
        """The writer moved the cursor. That is time spent writing, but not an editing key."""
        self._count_time("other")
        self._writer.cursor_jumped()

    def count_key(self, kind: KeyKind = "other", *, spent: bool = False) -> None:
        """Count a key. Front ends call it for a scanned selection that edits nothing."""
        self._count_time(kind)
        self._ledger.count_key(spent=spent)

    def _pick(self, slot: int | None, word_only: bool = False) -> int | None:
        if not self._offers.fits(self._offers.pick(slot, word_only), self.context):
            self.refresh(wait=False)  # the keys came faster than the screen
        return self._offers.pick(slot, word_only)

    def _show(self, context: Context, suggestions: Sequence[Suggestion]) -> None:
        self._offers.show(context, suggestions)
        if ranked := self._offers.ranked:
            self.tally.lists_shown += 1
            self._writer.missed.shown(context.start, ranked)
        if self._speaker:
            self._speaker.suggest(ranked[0] if ranked else "")

    def _count_time(self, kind: KeyKind) -> None:
        self._ledger.count_time(kind, len(self._offers.ranked), self.settings.idle_seconds)
