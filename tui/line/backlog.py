"""Finished messages that wait for a busy profile. After a kill, the next start learns them."""

import json
from concurrent.futures import Future
from contextlib import suppress

from foretype.learning.changes import Learnt
from foretype.learning.memory import Memory
from foretype.users import User
from tui.line.draft import KeptDraft
from tui.line.history import SOURCE_NAME


class Backlog:
    def __init__(self, user: User, memory: Memory) -> None:
        self._memory = memory
        self._file = KeptDraft(user, [], "line mode backlog")  # the draft reports a full disk
        self._waiting: list[tuple[str, str, Future[Learnt]]] = []
        if memory.learning:
            with suppress(ValueError):  # there is none
                for message, topic in json.loads(self._file.recover()[0]):
                    self.learn(message, topic)

    def learn(self, message: str, topic: str) -> Future[Learnt]:
        learning = self._memory.learn_message(message, SOURCE_NAME, topic)
        self._waiting.append((message, topic, learning))
        return learning

    def keep(self) -> None:
        self._waiting = [entry for entry in self._waiting if not entry[2].done()]
        entries = [entry[:2] for entry in self._waiting]
        self._file.keep(json.dumps(entries) if entries else "", may_learn=True)

    def close(self) -> None:
        """Call once the memory has closed."""
        self.keep()
        self._file.close()
