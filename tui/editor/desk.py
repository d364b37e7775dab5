"""All that one user has open in the editor, apart from the screen."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from foretype.documents import Document, open_document
from foretype.session import TypingSession
from foretype.settings import Settings
from foretype.settings_file import load_settings, save_settings
from foretype.speech import Speaker
from foretype.stats.recorder import Recorder
from foretype.users import User
from store.errors import ForetypeError
from tui.actions import Keymap
from tui.editor.open_text import OpenText
from tui.editor.page import TextPage
from tui.writing_engine import start_engine

_AFTER_FIRST_FRAME = 0.3  # seconds


@dataclass(frozen=True)
class Launch:
    user: User
    path: Path | None = None
    no_neural: bool = False
    method: str = "mixture"
    private: bool = False
    topic: str | None = None
    rename_to: str | None = None
    """The user's new name, which they can be given only while nothing of theirs is open."""


class Desk:
    def __init__(self, launch: Launch) -> None:
        self.launch, self.user = launch, launch.user
        self.stored_settings = load_settings(self.user)
        """The user's own, without what the command line changed."""
        self.keymap = Keymap(self.stored_settings)
        document = open_document(launch.path) if launch.path else None
        self.is_first_run = not (self.user.settings_path.exists() and self.user.store_path.exists())
        self.user.create()
        self.engine = start_engine(
            self.user, self.settings, private=launch.private, method=launch.method
        )
        self.memory = self.engine.memory
        self.speaker = Speaker(self.settings)
        self.recorder = Recorder(self.memory, self._mode, self.settings)
        self.text = OpenText(self.user, self.memory, document, launch.path)
        self.page = TextPage(self.text.document.text)
        self.session = TypingSession(self.engine, self.page, speaker=self.speaker, indents=True)
        self.drop_unsaved = False
        """The writer chose to leave without saving."""
        self._saved_revision = self._kept_revision = self._words_at_start = 0
        self.pin_topic(launch.topic or "")
        self._begin_text()

    @property
    def settings(self) -> Settings:
        stored = self.stored_settings
        return replace(stored, neural=False) if self.launch.no_neural else stored

    @property
    def word_count(self) -> int:
        return self._words_at_start + self.session.word_gain

    @property
    def edited(self) -> bool:
        """Quick, but stays true until the next `keep` if the edits cancel out."""
        return not self.text.is_scratch and self.session.revision != self._saved_revision

    @property
    def unsaved(self) -> bool:
        return not self.text.is_scratch and self.page.text != self.text.document.text

    def take_problems(self) -> list[str]:
        problems: list[str] = []
        for source in (self.text, self.engine, self.memory, self.speaker):
            while source.problems:
                problems.append(source.problems.pop(0))
        return list(dict.fromkeys(problems))

    def keep(self) -> None:
        """Put the text and the figures where a crash cannot take them."""
        if self._kept_revision != self.session.revision or not self.text.is_safe:
            self._kept_revision, text = self.session.revision, self.page.text
            self.text.keep(text)
            if text == self.text.document.text:
                self._saved_revision = self.session.revision
        self.recorder.save(self.session.tally)

    def save(self, path: Path | None, *, overwrite: bool = False, utf8: bool = False) -> None:
        self.text.save(self.page.text, path, overwrite=overwrite, utf8=utf8)
        self._saved_revision = self.session.revision
        self.read_document()

    def open(self, document: Document | None, source: Path | None) -> None:
        self.text.close(self.page.text, drop=self.drop_unsaved)
        self.drop_unsaved = False
        self.text = OpenText(self.user, self.memory, document, source)
        self.text.learning.topic = self.engine.pinned_topic or ""
        self.page.load_text(self.text.document.text)
        self.session.start_over()
        self._begin_text()

    def read_document(self) -> None:
        """Let the engine see the whole text, off the typing path."""
        reading = threading.Timer(_AFTER_FIRST_FRAME, self.engine.open_document, [self.page.text])
        reading.daemon = True
        reading.start()

    def pin_topic(self, topic: str) -> None:
        self.engine.pinned_topic = topic or None
        self.text.learning.topic = topic

    def use(self, settings: Settings) -> None:
        self.keymap = Keymap(settings)
        if settings.learn != self.stored_settings.learn:
            self.text.learning.set_paused(not settings.learn, self.page.text)
        self.stored_settings = settings
        self.session.settings = self.speaker.settings = self.recorder.settings = self.settings
        self.recorder.mode = self._mode

    def change_settings(self, **changes: Any) -> None:
        """They take effect even if the file cannot be written."""
        self.use(replace(self.stored_settings, **changes))
        try:
            save_settings(self.user, **changes)
        except ForetypeError as error:
            self.text.problems.append(str(error))

    def close(self) -> None:
        self.text.close(self.page.text, drop=self.drop_unsaved)
        self.recorder.save(self.session.tally)
        self.speaker.close()
        self.engine.close()

    @property
    def _mode(self) -> str:
        return "editor" if self.settings.scanning == "off" else "scanning"

    def _begin_text(self) -> None:
        self._words_at_start = sum(len(line.split()) for line in self.page.document.lines)
        self._saved_revision = self._kept_revision = self.session.revision
