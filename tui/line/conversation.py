"""A run of messages: what happens to each as it is written, finished, recalled or forgotten."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from foretype.engine import Engine
from foretype.session import StringBuffer, TypingSession
from foretype.speech import Speaker
from foretype.stats.recorder import Recorder
from foretype.users import User
from tui import clipboard
from tui.line.backlog import Backlog
from tui.line.draft import KeptDraft
from tui.line.history import SOURCE_NAME, History


class Conversation:
    def __init__(self, user: User, engine: Engine, topic: str) -> None:
        settings = engine.settings
        self.user = user
        self.engine = engine
        self.memory = engine.memory
        self.notices: list[str] = []
        self.on_notice: Callable[[], None] = lambda: None
        """Called, from any thread, when a notice arrives after its key was handled."""
        self._topic = topic
        self.draft = KeptDraft(user, self.notices)
        self.backlog = Backlog(user, self.memory)
        self._history = History(self.memory)
        self._recorder = Recorder(self.memory, "line", settings)
        self._last_was_learnt = True
        # A message may have several lines, so it is spoken from here, not line by line.
        whole = settings.speak == "message"
        self.speaker = Speaker(replace(settings, speak="off") if whole else settings)
        text, self._may_learn = self.draft.recover()
        if text:
            self.notices.append("Your unfinished message is back.")
        self.buffer = StringBuffer(text)
        self.session = TypingSession(engine, self.buffer, speaker=self.speaker)
        self._begin()

    @property
    def unsent(self) -> str:
        return self._history.unsent(self.buffer.text)

    @property
    def will_learn(self) -> bool:
        return self._may_learn and self.memory.learning

    def note_key(self) -> None:
        """Call after each key. No part of a message is learnt if some was written in a pause."""
        may_learn = not self.unsent or (self._may_learn and self.memory.learning)
        if may_learn != self._may_learn:
            self._may_learn = may_learn
            self._begin()
        self.draft.keep(self.unsent, self.will_learn)

    def keep(self) -> None:
        """Put the draft and the figures where a crash cannot take them."""
        self.draft.keep(self.unsent, self.will_learn)
        self.backlog.keep()
        self._recorder.save(self.session.tally)

    def finish(self, deliver: Callable[[str], None]) -> None:
        """Enter: deliver, learn, speak and copy the message, and start the next."""
        end = len(self.buffer.text)
        self.buffer.select(end, end)
        self.session.type("\n")
        message = self.buffer.text.rstrip()
        deliver(message)
        self._last_was_learnt = self.will_learn
        if self.will_learn:
            self._history.changes_with(self.backlog.learn(message, self._topic))
        if self.session.settings.speak == "message":
            self.speaker.say(message)
        if self.session.settings.copy_messages:
            self.copy(message)
        self.buffer.replace(0, len(self.buffer.text), self._history.stop_browsing())
        self.session.start_over()
        self.note_key()
        self.keep()

    def recall(self, direction: int) -> None:
        self._show(self._history.move(direction, self.buffer.text))

    def copy(self, text: str) -> None:
        def copy() -> None:
            if not clipboard.copy(text):
                self._tell("No clipboard was found. On Linux, install xclip or wl-clipboard.")

        threading.Thread(target=copy).start()

    def forget_word(self, word: str) -> None:
        self._forget(self.memory.forget_word(word), lambda _: f"'{word}' is forgotten.")

    def forget_last_message(self) -> None:
        if not self._last_was_learnt:
            self.notices.append("The last message was not learnt.")
            return
        self._forget(
            self.memory.forget_last_message(),
            lambda found: "The last message is forgotten." if found else "There is no message.",
        )

    def take_notices(self) -> list[str]:
        taken = []
        for source in (self.notices, self.engine.problems, self.speaker.problems):
            while source:
                taken.append(source.pop(0))
        return taken

    def close(self, *, drop_draft: bool) -> None:
        self.keep()
        if drop_draft:
            self.draft.keep("", may_learn=False)
        self.draft.close()
        self.speaker.close()

    def _forget(self, forgetting: Future[Any], outcome: Callable[[Any], str]) -> None:
        if self._history.browsing:
            self._show(self._history.unsent(self.buffer.text))
        self._history.stop_browsing()
        self._history.changes_with(forgetting)
        if not self._history.settle():
            self.notices.append("The profile is busy. This will be forgotten when it is free.")
        elif forgetting.exception():
            self.notices.append("It is not forgotten: the profile could not be changed.")
        else:
            self.notices.append(outcome(forgetting.result()))
            self.engine.refresh()
            self.session.drop_list()

    def _show(self, text: str) -> None:
        if text != self.buffer.text:
            self.buffer.select(0, len(self.buffer.text))
            self.session.cut()  # set aside, not deleted: what it saved still counts
            self.session.paste(text)
            self.session.start_over()

    def _begin(self) -> None:
        if self._may_learn:
            self.memory.begin("message", SOURCE_NAME, self._topic)
        else:
            self.memory.write_into(None)

    def _tell(self, notice: str) -> None:
        self.notices.append(notice)
        self.on_notice()
