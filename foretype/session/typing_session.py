"""The one place that knows what each key does to the text, and what it counts for."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from foretype.files import with_plain_line_ends
from foretype.prediction.predictor import Predictor
from foretype.session import search
from foretype.session.arranging import Arranging
from foretype.session.cursor import WINDOW, Cursor
from foretype.session.key_counts import Change
from foretype.session.keyboard import back_to_lone_i, continues_number
from foretype.session.spacing import place_character, place_suggestion
from foretype.session.undo import Acceptance, Step, UndoStack
from foretype.text import origins
from foretype.text.characters import character_at
from foretype.text.origins import LOADED, OWN, PASTED, PAUSED, SUGGESTED, TYPED, UNCOUNTED

_LONGEST_CHARACTER = 32  # code points; even, so that a row of flags is not cut inside one


class TypingSession(Arranging):
    """A front end calls one method for each key, then one of the refreshes, then draws.

        session = TypingSession(engine.open(), StringBuffer())
        for letter in "rem":
            session.type(letter)        # Enter is "\\n"
            session.refresh()           # a screen awaits refresh_soon(), cancelled by the next key
        session.slots, session.best     # ["remember", "remain", "", ...], 0: draw these
        session.accept()                # or accept(slot), or accept(word_only=True)
        session.tally                   # 4 keys, 5 saved

    Make every edit through the session, undo included. Move the cursor in the buffer itself,
    then call `moved`. After putting another text in the buffer, call `start_over`. Before acting
    on a key, drop it if `is_repeat`; type a printable key that has an action if `types_itself`.

    `indents` makes `tab` indent in a line's leading space. A `speaker` is told what
    is best. `referee` follows the rules that other predictors are measured by: the
    list is exactly the predictor's, and punctuation moves no space, so the typist must say with
    `accept(slot, space=...)` whether the text goes on with one.
    """

    on_written: Callable[[int, str], None] = staticmethod(lambda start, typed: None)
    """Told where a key wrote, and the character typed: "" for a suggestion."""
    _cut = ("", b"")

    def is_repeat(self, key: str, seconds: float) -> bool:
        return self.keyboard.is_repeat(key, seconds, self.settings.repeat_filter_ms)

    def types_itself(self, character: str, slot: int | None = None) -> bool:
        """Whether a printable key is text just now, although it takes `slot` or has an action."""
        cursor, shown = self.cursor, self._list
        if self.keyboard.literal or self.keyboard.shift == "once" or not cursor.place.is_prose:
            return True
        if continues_number(character, cursor.before):
            return True
        return slot is not None and not (shown.expected_now(cursor) and self._pick(slot) == slot)

    def take_literally(self) -> None:
        """Have the next key type itself: the way to begin a number when digits accept."""
        self.count_key(spent=True)
        self.keyboard.literal = True

    def type(self, character: str, *, is_echo: bool = False) -> None:
        """An echo is what another program has written already, so it gets no capital."""
        self._restore_space()
        cursor, (start, end) = self.cursor, self.buffer.selected
        self.count_key("letter")
        character = self.keyboard.shifted(character)
        erase, lead, trail, space, back = place_character(
            character, self._edits.space, cursor.before
        )
        to_i = 0
        is_prose = cursor.place.is_prose and cursor.place.closer != "`"
        if self.settings.capitals and is_prose and not is_echo:
            before = self.buffer.read(max(0, start - WINDOW), start) + lead
            back = back or (to_i := back_to_lone_i(character, before))
            if self.settings.scanning == "off":  # the board has its own Caps
                character = self.keyboard.opening(character, before, start)
        passed = self._edits.change(start - back, start, "", b"")
        moved_space = self._counter.origins(start - erase, start) if trail else b""
        text = lead + (passed.removed.upper() if to_i else passed.removed) + character + trail
        made = self._made(SUGGESTED, lead) + passed.removed_origins + self._made(TYPED, character)
        change = self._edits.change(start - erase - back, end, text, made + moved_space)
        self._note_paragraph()
        self._edits.write(change, space=space, run="typing")
        self._tell_and_wrap(change, start, character)
        if character == "\n":
            self._continue_line()
        elif character == " ":
            self._prefer_typed_head()
        if character.isspace():
            self._edits.steps.end_run()

    def tab(self) -> None:
        if self.tab_indents:
            self.type("\t")
        else:
            self.accept()

    def accept(
        self, slot: int | None = None, *, word_only: bool = False, space: bool = True
    ) -> str:
        """Take a slot (from 0), or the best. Returns the text taken: "" if there was none."""
        cursor, shown = self.cursor, self._list
        if not shown.expected_now(cursor):
            if cursor.kind == "word":
                self.more()  # nothing is written that the writer had no chance to see
            return ""
        if (slot := self._pick(slot, word_only)) is None:
            if shown.is_thinned(cursor):
                self.more()
            return ""
        text, *rest = self.slots[slot].split(maxsplit=1) if word_only else [self.slots[slot]]
        self._take(cursor, slot, text, space and cursor != shown.correcting)
        shown.filled = self.cursor if cursor.kind == "blank" else None
        shown.carried = (self.cursor, slot, rest[0]) if rest else None
        if rest:
            shown.ask(self.cursor)
        return text

    def backspace(self) -> None:
        start, end = self.buffer.selected
        if start == end:
            before = self.buffer.read(max(0, start - _LONGEST_CHARACTER), start)
            start -= len(before) - character_at(before, len(before) - 1)[0]
        self.delete(start, end)

    def delete_forward(self) -> None:
        start, end = self.buffer.selected
        if start == end:
            end += character_at(self.buffer.read(end, end + _LONGEST_CHARACTER), 0)[1]
        self.delete(start, end)

    def delete(self, start: int, end: int) -> None:
        """One key deletes a range."""
        change = self._edits.change(start, end, "", b"")
        self._count_mending([change])
        if change.removed:
            self._edits.write(change, run="deleting" if end - start == 1 else "")

    def paste(self, text: str) -> None:
        """Pasted text is not the writer's, unless it is what they cut last."""
        text = with_plain_line_ends(text)
        cut, its_origins = self._cut
        known = its_origins if text == cut else origins.repeated(PASTED, text)
        self.replace(*self.buffer.selected, text, known)

    def cut(self) -> str:
        """Remove the selection. It is taken to live on elsewhere, so its savings stand."""
        change = self._edits.change(*self.buffer.selected, "", b"")
        if change.removed:
            self._cut = change.removed, origins.authorship(change.removed_origins)
            self._edits.write(change._replace(removed_origins=self._cut[1]))
        return change.removed

    def replace(self, start: int, end: int, text: str, authorship: bytes | None = None) -> None:
        """Put in text that counts on neither side of the savings. By default it is the writer's."""
        if text or start != end:
            self.replace_each([(start, end)], text, authorship)

    def replace_each(
        self, spans: Sequence[search.Span], text: str, authorship: bytes | None = None
    ) -> None:
        """As `replace`, for several ranges in order, as one step of undo."""
        start = spans[0][0]
        whole = self._edits.change(start, spans[-1][1], "", b"")
        kept = [slice(a[1] - start, b[0] - start) for a, b in pairwise(spans)]
        inserted = text.join(["", *(whole.removed[part] for part in kept), ""])
        each = self._made(UNCOUNTED, text) if authorship is None else authorship
        known = each.ljust(len(text), b"\0").join(
            [b"", *(whole.removed_origins[part] for part in kept), b""]
        )
        self._edits.write(whole._replace(inserted=inserted, inserted_origins=known))
        self._edits.cursor_jumped()

    def authorship(self, start: int, end: int) -> bytes:
        """For each character, whether it may be learnt: see `origins`."""
        return origins.authorship(self._counter.origins(start, end))

    def mark(self, start: int, authorship: bytes) -> None:
        """Change the authorship of the characters from `start` on, but not how they count."""
        end = start + len(authorship)
        counted = int.from_bytes(origins.counting(self._counter.origins(start, end)))
        both = (counted | int.from_bytes(authorship)).to_bytes(len(authorship))
        self._counter.set_origins(start, end, both)

    def start_over(self, predictor: Predictor) -> None:
        super().start_over(predictor)
        self._cut = self._cut[0], origins.changed(self._cut[1], LOADED, PASTED)

    def count_afresh(self) -> None:
        self._counter.settle()

    def forget_undo(self) -> None:
        self._edits.steps = UndoStack()
        self.drop_list()

    def undo(self) -> None:
        self._count_step(self._edits.undo(), times=-1)

    def redo(self) -> None:
        self._count_step(self._edits.redo(), times=1)

    def text_to_speak(self) -> str:
        """The selection, or else the sentence at the cursor."""
        start, end = self.buffer.selected
        after = self.buffer.read(end, end + WINDOW)
        return self.buffer.read(start, end) or search.sentence_at(self.cursor.before, after)

    def _take(self, cursor: Cursor, slot: int, text: str, add_space: bool) -> None:
        self.count_key("selection", spent=True)
        acceptance = Acceptance(self._list.request(cursor), text, slot)
        self._count_acceptance(acceptance, times=1)
        add_space = add_space and (cursor.kind != "blank" or bool(cursor.after[:1].isalnum()))
        end, written, space = place_suggestion(self.keyboard.shifted(text), cursor, add_space)
        written = " " * self._edits.owes_space + written
        # As many characters as it replaces were there already, so they count as they did.
        replaced = b"" if cursor.kind == "blank" else self._counter.origins(cursor.start, end)
        made = replaced[: len(written)] + self._made(SUGGESTED, written[len(replaced) :])
        if written.endswith(" ") and origins.counting(made)[-1] != SUGGESTED:
            made = made[:-1] + self._made(origins.RETYPED_SPACE, " ")
        change = self._edits.change(cursor.start, end, written, made)
        self._note_paragraph()
        self._edits.write(change, space=space, acceptance=acceptance)
        self._tell_and_wrap(change, change.start, "")

    def _tell_and_wrap(self, change: Change, start: int, typed: str) -> None:
        self.on_written(start, typed)
        if "\n" not in change.inserted:
            self._wrap()

    def _made(self, counting: int, text: str) -> bytes:
        """The origins of text that the writer makes now."""
        return origins.repeated(
            counting | (OWN if self.predictor.engine.learning else PAUSED), text
        )

    def _count_step(self, step: Step | None, times: int) -> None:
        self._count_mending(step.changes if step else [])
        if step and step.acceptance:
            self._count_acceptance(step.acceptance, times)

    def _count_acceptance(self, acceptance: Acceptance, times: int) -> None:
        """Raise the suggestion's frequency and count it; -1 times takes both back."""
        text = acceptance.text
        if times > 0:
            acceptance.predictor, acceptance.taken = self.predictor.take(acceptance.request, text)
        elif acceptance.taken:
            self.predictor.take_back(acceptance.taken)
        self.tally.count_taken(acceptance.slot + 1, len(text.split()), acceptance.predictor, times)

    def _count_mending(self, changes: Sequence[Change]) -> None:
        self._count_time("other")
        mends_suggestion = bool(sum(change.suggested_gain for change in changes))
        self._counter.count_key(spent=mends_suggestion, corrects=True)
