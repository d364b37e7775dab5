"""The one place that knows what each key does to the text, and what it counts for."""

import asyncio
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from foretype.session import search
from foretype.session.buffer import END, Buffer
from foretype.session.context import WINDOW, Context
from foretype.session.keyboard import Keyboard, continues_number
from foretype.session.ledger import GIVEN, SUGGESTED, TYPED, Change, KeyKind
from foretype.session.offers import Offers
from foretype.session.slots import completes
from foretype.session.spacing import Space, place_character, place_suggestion
from foretype.session.writer import Writer
from foretype.settings import Settings
from foretype.suggestion import Request, Suggestion

if TYPE_CHECKING:
    from foretype.engine import Engine
    from foretype.speech import Speaker

_CHARACTER = regex.compile(r"\X")  # a letter with its accents, or a whole emoji


class TypingSession:
    """A front end calls one method for each key, then one of the refreshes, then draws.

        session = TypingSession(engine, StringBuffer())
        for letter in "rem":
            session.type(letter)        # Enter is "\\n"
            session.refresh()           # a screen awaits refresh_soon(), cancelled by the next key
        session.slots, session.best     # ["remember", "remain", "", ...], 0: draw these
        session.accept()                # or accept(slot), or accept(word_only=True)
        session.tally                   # 4 keys, 5 saved

    Make every edit through the session, undo included. Move the cursor in the buffer itself,
    then call `moved`. After putting another text in the buffer, call `start_over`. Before acting
    on a key, drop it if `is_repeat`; type a printable key that has an action if `types_itself`.

    `indents` makes `tab` indent in a line's leading space. A `speaker` is told what is finished
    and what is best. `referee` follows the rules that other predictors are measured by: the
    list is exactly the engine's, and punctuation moves no space, so the typist must say with
    `accept(slot, space=...)` whether the text goes on with one.
    """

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

    # The list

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
        found = self._offers.special(self.engine, context)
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

    # Keys

    def is_repeat(self, key: str, seconds: float) -> bool:
        return self.keyboard.is_repeat(key, seconds, self.settings.repeat_filter_ms)

    def types_itself(self, character: str, slot: int | None = None) -> bool:
        """Whether a printable key is text just now, although it takes `slot` or has an action."""
        context, offers = self.context, self._offers
        if self.keyboard.literal or self.keyboard.shift == "once" or context.kind == "code":
            return True
        if continues_number(character, context.before):
            return True
        return slot is not None and not (offers.expected_now(context) and self._pick(slot) == slot)

    def take_literally(self) -> None:
        """Have the next key type itself: the way to begin a number when digits accept."""
        self.count_key(spent=True)
        self.keyboard.literal = True

    def type(self, character: str) -> None:
        context, (start, end) = self.context, self.buffer.selected
        self.count_key("letter")
        character = self.keyboard.shifted(character)
        erase, lead, trail, space = place_character(character, self._writer.space, context.before)
        moved_space = self._ledger.origins(start - erase, start) if trail else b""
        origins = SUGGESTED * len(lead) + TYPED * len(character) + moved_space
        change = self._writer.change(start - erase, end, lead + character + trail, origins)
        self._write_aloud(change, lambda: self._writer.write(change, space=space, run="typing"))
        if character.isspace():
            self._writer.history.end_run()

    def tab(self) -> None:
        if self.tab_indents:
            self.type("\t")
        else:
            self.accept()

    def accept(
        self, slot: int | None = None, *, word_only: bool = False, space: bool = True
    ) -> str:
        """Take a slot (from 0), or the best. Returns the text taken: "" if there was none."""
        context, offers = self.context, self._offers
        if not offers.expected_now(context):
            if context.kind == "word":
                self.more()  # nothing is written that the writer had no chance to see
            return ""
        if (slot := self._pick(slot, word_only)) is None:
            return ""
        text, *rest = self.slots[slot].split(maxsplit=1) if word_only else [self.slots[slot]]
        self._take(context, slot, text, space and context != offers.correcting)
        offers.carried = (self.context, slot, rest[0]) if rest else None
        if rest:
            offers.ask(self.context)
        return text

    def backspace(self) -> None:
        start, end = self.buffer.selected
        if start == end and start:
            start -= len(_CHARACTER.findall(self.buffer.read(max(0, start - 32), start))[-1])
        self.delete(start, end)

    def delete_forward(self) -> None:
        start, end = self.buffer.selected
        if start == end and (following := _CHARACTER.match(self.buffer.read(end, end + 32))):
            end += following.end()
        self.delete(start, end)

    def delete(self, start: int, end: int) -> None:
        """One key deletes a range."""
        self._writer.context()
        change = self._writer.change(start, end, "", b"")
        self._count_mending([change])
        if change.removed:
            space = Space.WITHDRAWN if self._writer.space is Space.WITHDRAWN else Space.PLAIN
            self._writer.write(change, space=space, run="deleting" if end - start == 1 else "")

    def paste(self, text: str) -> None:
        self.replace(*self.buffer.selected, text.replace("\r\n", "\n").replace("\r", "\n"))

    def cut(self) -> str:
        """Remove the selection. It is taken to live on elsewhere, so its savings stand."""
        change = self._writer.change(*self.buffer.selected, "", b"")
        if change.removed:
            self._writer.write(change._replace(removed_origins=GIVEN * len(change.removed)))
        return change.removed

    def replace(self, start: int, end: int, text: str) -> None:
        """Put in text that was neither typed nor suggested. It counts on neither side."""
        if text or start != end:
            self.replace_each([(start, end)], text)

    def replace_each(self, spans: Sequence[search.Span], text: str) -> None:
        """As `replace`, for several ranges in order, as one step of undo."""
        start = spans[0][0]
        whole = self._writer.change(start, spans[-1][1], "", b"")
        kept = [slice(a[1] - start, b[0] - start) for a, b in pairwise(spans)]
        inserted = text.join(["", *(whole.removed[part] for part in kept), ""])
        origins = (GIVEN * len(text)).join([b"", *(whole.removed_origins[p] for p in kept), b""])
        self._writer.write(whole._replace(inserted=inserted, inserted_origins=origins))
        self._writer.cursor_jumped()

    def undo(self) -> None:
        self._count_mending(self._writer.undo())

    def redo(self) -> None:
        self._count_mending(self._writer.redo())

    def moved(self) -> None:
        """The writer moved the cursor. That is time spent writing, but not an editing key."""
        self._count_time("other")
        self._writer.cursor_jumped()

    def count_key(self, kind: KeyKind = "other", *, spent: bool = False) -> None:
        """Count a key. Front ends call it for a scanned selection that edits nothing."""
        self._count_time(kind)
        self._ledger.count_key(spent=spent)

    def text_to_speak(self) -> str:
        """The selection, or else the sentence at the cursor."""
        context = self.context
        selection = self.buffer.read(*self.buffer.selected)
        rest = self.buffer.read(self.buffer.selected[1], context.end) + context.after
        return selection or search.sentence_at(context.before, rest)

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

    def _take(self, context: Context, slot: int, text: str, add_space: bool) -> None:
        self.count_key("selection", spent=True)
        request = self._offers.request(context)

        def record() -> Callable[[], None]:
            taken, words = self.engine.take(request, text), len(text.split())
            self.tally.count_taken(slot + 1, words, taken.predictor)

            def take_back() -> None:
                taken.undo()
                self.tally.count_taken(slot + 1, words, taken.predictor, times=-1)

            return take_back

        add_space = add_space and (context.kind != "blank" or bool(context.after[:1].isalnum()))
        end, written, space = place_suggestion(self.keyboard.shifted(text), context, add_space)
        written = " " * (self._writer.owed_space is not None) + written
        # As many characters as it replaces were there already, and are not its doing.
        replaced = b"" if context.kind == "blank" else self._ledger.origins(context.start, end)
        origins = replaced[: len(written)].ljust(len(written), SUGGESTED)
        change = self._writer.change(context.start, end, written, origins)
        self._write_aloud(change, lambda: self._writer.write(change, space=space, effect=record))

    def _write_aloud(self, change: Change, write: Callable[[], None]) -> None:
        start = max(0, change.start - WINDOW)
        old = self.buffer.read(start, self.buffer.selected[0])
        write()
        if self._speaker:
            self._speaker.follow(old, self.buffer.read(start, self.buffer.selected[0]))

    def _count_mending(self, changes: Sequence[Change]) -> None:
        self._count_time("other")
        mends_suggestion = bool(sum(change.suggested_gain for change in changes))
        self._ledger.count_key(spent=mends_suggestion, corrects=True)

    def _count_time(self, kind: KeyKind) -> None:
        self._ledger.count_time(kind, len(self._offers.ranked), self.settings.idle_seconds)
