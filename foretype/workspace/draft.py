"""The text being written: its file, its recovery copy, its predictor and what it teaches."""

import itertools
import re
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from foretype.engine import Engine
from foretype.errors import ChangedOnDiskError, ForetypeError
from foretype.formats.document import Document
from foretype.formats.genres import genre_of
from foretype.learning.authorship import Authorship
from foretype.learning.batch import Kind
from foretype.learning.file_kinds import is_secret_file, source_kind
from foretype.learning.lesson import Lesson
from foretype.session import TypingSession
from foretype.session.buffer import END
from foretype.session.cursor import WINDOW
from foretype.suggestion import Taken
from foretype.text import origins
from foretype.text.difference import shared_ends
from foretype.text.origins import LOADED, OWN, SENT
from foretype.workspace import old_formats, scratch
from foretype.workspace.journal import Journal
from foretype.workspace.recovery import (
    LINE_MODE,
    ONE_MESSAGE,
    SCRATCH_PAGE,
    Keeper,
    Snapshot,
    fingerprint,
)


class Contents(NamedTuple):
    text: str
    origins: bytes
    """The authorship of each character."""


class Draft:
    """`place` is a file, or the label of a text that lives in its recovery copy alone.

    A file that cannot be written back, such as a PDF, is the place of a `document` with no path.
    Making a draft puts its text in the session's buffer, with whatever a crash left unsaved.
    """

    def __init__(
        self,
        place: Path | str,
        document: Document,
        engine: Engine,
        session: TypingSession,
        journal: Journal,
        make_keeper: Callable[[str], Keeper],
    ) -> None:
        self.document = document
        self.unsent: Callable[[Contents], Contents] = lambda shown: shown
        """All that a crash would lose, given what is shown. The line mode sets text aside."""
        self._engine, self._session = engine, session
        self._journal, self._make_keeper = journal, make_keeper
        self._aim_at(place)
        self._begin_lessons()
        self.predictor = engine.open(topic=session.predictor.pinned_topic)
        kept = self._recover()
        session.buffer.load(document.text)
        session.start_over(self.predictor)
        self._saved_revision, self._kept = session.revision, (session.revision, engine.private)
        self.is_recovered = bool(kept and kept.text != document.text)
        self._resume(kept)
        self.predictor.read(self.text)

    @property
    def is_scratch(self) -> bool:
        return self.place == SCRATCH_PAGE

    @property
    def title(self) -> str:
        if isinstance(self.place, str):
            return self.place.capitalize()
        return self.place.name if self.document.path else f"Copy of {self.place.name}"

    @property
    def text(self) -> str:
        return self._session.buffer.read(0, END)

    @property
    def shown(self) -> Contents:
        text = self.text
        return Contents(text, self._session.authorship(0, len(text)))

    @property
    def is_edited(self) -> bool:
        """Quick, but stays true until the next `keep` if the edits cancel out."""
        return not self.is_scratch and self._session.revision != self._saved_revision

    @property
    def is_unsaved(self) -> bool:
        return not self.is_scratch and self.unsent(self.shown).text != self.document.text

    @property
    def is_backed_up(self) -> bool:
        return self.keeper.is_safe and self._may_keep

    def keep(self) -> None:
        """Bring the recovery copy up to date, in the background."""
        state = self._session.revision, self._engine.private
        if state != self._kept or not self.keeper.is_safe:
            self._kept = state
            self.keeper.keep(self._snapshot(self.unsent(self.shown)))

    def keep_now(self) -> None:
        if error := self.keeper.keep(self._snapshot(self.shown)).result():
            raise error

    def save(
        self, path: Path | None = None, *, overwrite: bool = False, utf8: bool = False
    ) -> None:
        """Save under a new `path`, or else in place. Raises the errors of `Document.save`."""
        self._session.drop_trailing_spaces()
        text, earlier, name, keeper = self.text, self.document.text, self.name, self.keeper
        if self.is_scratch and not path:
            self.keep_now()
            self.document.text = text
        else:
            self._write_file(text, path, overwrite=overwrite, utf8=utf8)
        self._learn(earlier_text=earlier, earlier_name=name if name != self.name else "")
        if not self.is_scratch:
            keeper.keep(None).result()  # after the lesson, which the same thread writes first
        if keeper is not self.keeper:
            keeper.close()
        self.predictor.read(text)

    def end_message(self) -> Future[None] | None:
        """Learn the whole text as a finished message. The caller then clears it."""
        learning = self._learn(earlier_text=self.document.text, is_last=True)
        self._session.mark(0, origins.changed(self.shown.origins, OWN, SENT))
        self.document.text = ""
        self._begin_lessons()
        self.predictor.read("")
        return learning

    def learn_spoken(self, text: str) -> None:
        """Learn what was just said, if it was said as a message. Deleting it then changes nothing.

        A sentence of a file is taken to be read back for checking, not said to someone.
        """
        unit, buffer = self._engine.settings.speak, self._session.buffer
        is_message = unit == "message" or (unit == "sentence" and self.is_scratch)
        if not (is_message and text and self.kind == "document" and self._engine.learning):
            return
        first, cursor = max(0, buffer.selected[0] - WINDOW), buffer.selected[1]
        pattern = r"\s+".join(map(re.escape, text.split()))
        found = re.finditer(pattern, buffer.read(first, cursor + WINDOW))
        for said in [match for match in found if first + match.start() <= cursor][-1:]:
            known = self._session.authorship(first + said.start(), first + said.end())
            lesson = Lesson(
                *(uuid.uuid4().hex, "message", self.name, said[0]),
                origins=origins.changed(known, SENT, OWN),
                topic=self.predictor.pinned_topic,
                taken=self.predictor.hand_over_taken(),
            )
            self._journal.submit(lesson, Authorship())
            self._session.mark(first + said.start(), origins.changed(known, OWN, SENT))

    def leave(self, *, drop: bool = False) -> None:
        """What is unsaved is kept for the next start, unless the writer chose to `drop` it."""
        contents = self.unsent(self.shown)
        if drop or (self.is_scratch and scratch.is_taken_over(self.keeper, contents.text)):
            self.keeper.keep(None)
        else:
            if self.is_scratch:
                self._learn(earlier_text=self.document.text)
            if self.is_scratch and self._engine.learning:
                # From now on the store says which sentences are the writer's, and can forget.
                contents = Contents(contents.text, origins.changed(contents.origins, OWN, LOADED))
            self.keeper.keep(self._snapshot(contents))
        self.keeper.close()
        self.document.close()
        self.predictor.close()

    def _aim_at(self, place: Path | str) -> None:
        self.place = place
        self.name = place if isinstance(place, str) else str(place.resolve())
        self.keeper = self._make_keeper(self.name)
        if place == ONE_MESSAGE:  # it has a copy of its own, but is learnt like any other message
            self.name = LINE_MODE
        self._session.genre = genre_of(self.name, self.document.text)
        self._session.lay_out_like(self.document.text if self.document.is_plain else None)
        self.kind: Kind | None = "message" if self.name == LINE_MODE else "document"
        """How it is learnt; None if it never is."""
        self._may_keep, self._base = True, ""
        if isinstance(place, Path):
            self.kind, self._may_keep = source_kind(place), not is_secret_file(place)
            self._base = fingerprint(self.document.text)

    def _begin_lessons(self) -> None:
        self._lesson_ids = map(f"{uuid.uuid4().hex}.{{}}".format, itertools.count())
        self._authorship = Authorship()

    def _write_file(self, text: str, path: Path | None, *, overwrite: bool, utf8: bool) -> None:
        old = self.document
        is_stale = old.path and self._base != fingerprint(old.text)
        if is_stale and not overwrite and path in (None, old.path):
            raise ChangedOnDiskError(f"{self.title} was changed after this text was written.")
        with suppress(ForetypeError):  # or a kill just after the save would bring back older text
            self.keep_now()
        if path:
            self.document = old.save_as(path, text, overwrite=overwrite, utf8=utf8)
        else:
            old.save(text, overwrite=overwrite, utf8=utf8)
        if self.document.path and self.document is not old:
            self._aim_at(self.document.path)
        self._base, self._saved_revision = fingerprint(text), self._session.revision

    def _recover(self) -> Snapshot | None:
        document = self.document
        if self.is_scratch:
            page = scratch.gather_page(self.keeper)
            document.text, self._base = (page.text, page.base) if page else ("", "")
            return page
        if not (kept := self.keeper.recover(private=self._engine.private)):
            return None
        text = document.fitted(kept.text, is_current=kept.base == self._base)
        if text != document.text and kept.base not in map(fingerprint, document.earlier_forms()):
            self._base = kept.base or self._base
        return kept if text == kept.text else replace(kept, text=text, origins=None)

    def _resume(self, kept: Snapshot | None) -> None:
        """Bring back unsaved text, and learn a save that a crash kept from being learnt."""
        saved, session = self.document.text, self._session
        learnt = old_formats.take_marker(self.keeper.user, self.name, saved)
        if learnt is not None and (self.is_scratch or learnt != saved):
            learnt = "" if self.is_scratch else learnt
            session.mark(0, old_formats.origins_since(learnt, saved, OWN))
            self._learn(earlier_text=learnt)
        if kept is None or (kept.origins is None and kept.text == saved):
            return
        self.predictor.add_taken([Taken(*row) for row in kept.details.get("taken", ())])
        text, new = kept.text, LOADED if learnt is None else OWN
        known = kept.origins or old_formats.origins_since(saved, text, new)
        # Replacing only the difference leaves the cursor where the writing stopped.
        head, tail = shared_ends(saved, text)
        changed = slice(head, len(text) - tail)
        session.replace(head, len(saved) - tail, text[changed], known[changed])
        session.mark(0, known)
        if text == saved and OWN in known:
            self._learn(earlier_text=None)

    def _snapshot(self, contents: Contents) -> Snapshot | None:
        """None if there is nothing to lose."""
        if not self.is_scratch and contents.text == self.document.text:
            self._saved_revision = self._session.revision
            return None
        if not self._may_keep or (self.is_scratch and not (contents.text or self._base)):
            return None
        details = {"taken": self.predictor.taken.copy()}
        return Snapshot(self.name, *contents, self._base, self._engine.private, details)

    def _learn(self, **details: Any) -> Future[None] | None:
        if self._engine.private or not self.kind:
            return None
        text, known = self.shown
        if self._engine.paused:  # nothing new is learnt, but what was deleted is unlearnt
            known = origins.changed(known, OWN, LOADED)
        else:
            details["taken"] = self.predictor.hand_over_taken()
        lesson_id, topic = next(self._lesson_ids), self.predictor.pinned_topic
        lesson = Lesson(lesson_id, self.kind, self.name, text, known, topic=topic, **details)
        return self._journal.submit(lesson, self._authorship)
