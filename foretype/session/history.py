"""What undo takes back: a typed word, a run of deletions, a suggestion or a paste at a time."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from foretype.session.ledger import Change

MAX_STEPS = 2000

Effect = Callable[[], Callable[[], None]]
"""Does something besides changing the text, and returns the way to take that back."""


@dataclass
class Step:
    changes: list[Change]
    cursor_before: tuple[int, int]
    effect: Effect | None = None
    undo_effect: Callable[[], None] | None = None

    def do_effect(self) -> None:
        if self.effect:
            self.undo_effect = self.effect()


class History:
    def __init__(self) -> None:
        self._done: deque[Step] = deque(maxlen=MAX_STEPS)
        self._undone: list[Step] = []
        self._run = ""

    def record(self, step: Step, run: str = "") -> None:
        """Add a step, or join it to the last one if both belong to a `run` of the same name."""
        if run and run == self._run:
            self._done[-1].changes += step.changes
        else:
            self._done.append(step)
        self._run = run
        self._undone.clear()

    def end_run(self) -> None:
        self._run = ""

    def back(self) -> Step | None:
        self.end_run()
        if not self._done:
            return None
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def forward(self) -> Step | None:
        self.end_run()
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._done[-1]
