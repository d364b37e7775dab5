"""All that one user has open in a front end, apart from the screen."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from foretype.engine import Engine
from foretype.errors import ForetypeError, note_fault
from foretype.formats.document import Document
from foretype.learning.file_kinds import source_kind
from foretype.session import Buffer, TypingSession
from foretype.settings import Settings
from foretype.settings.file import load_settings, save_settings
from foretype.speech.speaker import Speaker
from foretype.stats.recorder import Recorder
from foretype.text import origins
from foretype.users import User
from foretype.workspace.draft import Draft
from foretype.workspace.journal import Journal, is_lesson
from foretype.workspace.narrator import Narrator
from foretype.workspace.recovery import (
    BLANK_PAGE,
    SCRATCH_PAGE,
    Keeper,
    Recovery,
    RecoveryCopy,
    recovery_copies,
)
from store.sessions import letter_seconds

KEEP_SECONDS = 0.5
_PREDICTION_FAULT = "No suggestions here: a fault in Foretype. You can write on."


@dataclass(frozen=True)
class Launch:
    """What the command line asked for."""

    user: User
    path: Path | None = None
    overrides: dict[str, Any] = field(default_factory=dict)
    """Settings that hold for this run alone."""
    method: str = "mixture"
    private: bool = False
    topic: str | None = None


class Notice(NamedTuple):
    text: str
    is_problem: bool = False


class Workspace:
    """A front end gives it a buffer and a `mode` for the statistics, and then calls:

        open            first, and for each further text
        engine.start    once the first frame is drawn
        refresh         after each key, before it draws the list
        keep            every KEEP_SECONDS
        take_notices    whenever it draws
        close           however it ends

    Keys go to `session`, and actions to `Commands`. Several workspaces may share an `engine`.
    """

    draft: Draft
    session_type, draft_type = TypingSession, Draft

    def __init__(
        self, launch: Launch, buffer: Buffer, mode: str, engine: Engine | None = None
    ) -> None:
        self.launch, self.user = launch, launch.user
        self.stored_settings = load_settings(self.user)
        """The user's own, without the launch's overrides."""
        self.is_first_run = not self.user.store_path.exists()
        self.drop_unsaved = False
        """The writer chose to leave the text without saving."""
        self.on_notice: Callable[[], object] = lambda: None
        """Called, from any thread, when there is a new notice."""
        self._notices: list[Notice] = []
        self._owns_engine = engine is None
        self.engine = engine or start_engine(launch)
        self.speaker = Speaker(self.settings, partial(self.say, is_problem=True))
        self.recorder = Recorder(self.engine.store, mode, self.settings)
        predictor = self.engine.open(topic=launch.topic or None)
        self.session = self.session_type(predictor, buffer, self.speaker, indents=mode == "editor")
        with suppress(ForetypeError):  # a damaged profile is reported elsewhere
            self.session.pace.assume(letter_seconds(self.engine.store.reader, mode))
        self.narrator = Narrator(
            self.speaker, buffer, lambda text: self.draft.learn_spoken(text), self.say
        )
        self.session.on_written = self.narrator.wrote
        self._disk = ThreadPoolExecutor(1, "recovery")
        self._journal = Journal(self.user, self.engine.store, self._disk)
        if self.engine.learning:
            self._journal.replay()

    @property
    def settings(self) -> Settings:
        return self.engine.settings

    def open(self, place: Path | str | None = None, document: Document | None = None) -> None:
        """Leave the present text for another: by default the scratch page, or a private one."""
        if hasattr(self, "draft"):
            self.draft.leave(drop=self.drop_unsaved)
        self.drop_unsaved, document = False, document or Document()
        place = document.path or place or (BLANK_PAGE if self.engine.private else SCRATCH_PAGE)
        make_keeper = partial(Keeper, self.user, self._disk, partial(self.say, is_problem=True))
        self.draft = self.draft_type(
            place, document, self.engine, self.session, self._journal, make_keeper
        )
        self.narrator.start_over()

    async def refresh(self, draw: Callable[[], object] | None = None) -> None:
        """Fill the session's slots. A fault in prediction must not stop the writing.

        With `draw`, which is called before each wait, a thinned list is filled up at a pause.
        """
        try:
            await self.session.refresh_soon(draw or (lambda: None))
            if draw:
                await self.session.fill_at_pause(draw)
        except ForetypeError as error:
            self.engine.store.report(str(error))
        except Exception as error:
            self.session.drop_list()
            self.engine.store.report(_PREDICTION_FAULT)
            note_fault(error)

    def keep(self) -> None:
        """Put the text and the figures where a crash cannot take them; say what is due."""
        self.narrator.tick()
        self.draft.keep()
        self.recorder.save(self.session.tally)

    def close(self) -> None:
        self.draft.leave(drop=self.drop_unsaved)
        self.recorder.save(self.session.tally)
        self._disk.shutdown()
        if self._owns_engine:
            self.engine.close()
        self.speaker.close()

    def say(self, text: str, *, is_problem: bool = False) -> None:
        self._notices.append(Notice(text, is_problem))
        self.on_notice()

    def take_notices(self) -> list[Notice]:
        problems, notices = self.engine.store.problems, []
        while self._notices or problems:
            notices.append(self._notices.pop(0) if self._notices else Notice(problems.pop(0), True))
        return list(dict.fromkeys(notices))

    def use(self, settings: Settings) -> None:
        """Go on with other stored settings."""
        if settings.learn != self.stored_settings.learn:
            self.engine.paused = not settings.learn
        self.stored_settings = settings
        self.engine.settings = replace(settings, **self.launch.overrides)
        self.speaker.settings = self.settings
        self.note_way_of_typing(by_switch=True)
        self.session.drop_list()

    def note_way_of_typing(self, *, by_switch: bool) -> None:
        if self.recorder.follow(self.session.tally, self.settings, by_switch=by_switch):
            self.session.count_afresh()

    def change_settings(self, **changes: Any) -> None:
        """They take effect even if the file cannot be written."""
        self.use(replace(self.stored_settings, **changes))
        try:
            save_settings(self.user, **changes)
        except ForetypeError as error:
            self.say(str(error), is_problem=True)

    def left_copies(self) -> list[RecoveryCopy]:
        """Unsaved text that nothing else will bring back: its file is gone, or was a message."""

        def is_left(copy: RecoveryCopy) -> bool:
            path, kept = Path(copy.name), copy.snapshot
            if copy.name == self.draft.name or is_lesson(kept) or not path.is_absolute():
                return False
            is_gone = source_kind(path) == "message" or not path.exists()
            return is_gone and kept.private in (None, self.engine.private) and copy.is_free()

        return list(filter(is_left, recovery_copies(self.user)))

    def bring_back(self, copy: RecoveryCopy) -> None:
        """Insert one of `left_copies` at the cursor, and remove it once it is safe here."""
        recovery = Recovery(self.user, copy.name)
        if not recovery.adopt(copy):
            raise ForetypeError("Another Foretype has taken that text.")
        cursor = self.session.buffer.selected[1]
        known = origins.changed(copy.snapshot.origins or b"", origins.LOADED, origins.PASTED)
        self.session.replace(cursor, cursor, copy.text, known)
        try:
            self.draft.keep_now()
            if self.draft.is_backed_up:  # a password manager's file has no copy
                recovery.discard()
        finally:
            recovery.close()


def start_engine(launch: Launch) -> Engine:
    """An engine for a front end, which must start whatever state the profile is in."""
    settings = replace(load_settings(launch.user), **launch.overrides)
    launch.user.create()
    start = partial(
        Engine, method=launch.method, writing=True, private=launch.private, interactive=True
    )
    try:
        return start(launch.user, settings)
    except ForetypeError:
        raise
    except Exception as error:  # SQLite does not notice damage inside a value
        note_fault(error)
    engine = start(None, settings)
    engine.store.report(
        f"The profile {launch.user.store_path} may be damaged, and has been kept as it is. Move or"
        " rename it to start afresh. Until then, nothing that is learnt will be kept."
    )
    return engine
