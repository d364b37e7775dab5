"""Makes every change to the text, so that each is counted and can be undone."""

from collections.abc import Callable

from foretype.session.buffer import Buffer
from foretype.session.context import Context, ContextReader
from foretype.session.history import Effect, History, Step
from foretype.session.ledger import Change, Ledger
from foretype.session.missed import MissedSavings
from foretype.session.spacing import Space, needs_space


class Writer:
    def __init__(self, buffer: Buffer, clock: Callable[[], float], adds_spaces: bool) -> None:
        self._adds_spaces = adds_spaces
        self.buffer = buffer
        self.ledger = Ledger(buffer, clock)
        self.missed = MissedSavings(buffer, self.ledger.tally)
        self.revision = 0
        self.start_over()

    def start_over(self) -> None:
        self.history = History()
        self.ledger.start_over()
        self._reader = ContextReader(self.buffer)
        self.cursor_jumped()

    def cursor_jumped(self) -> None:
        self.space = Space.PLAIN
        self._space_at = 0
        self._left_at = self.buffer.selected
        self._reader.cursor_jumped()
        self.history.end_run()
        self.missed.forget()

    def context(self) -> Context:
        if self.buffer.selected != self._left_at:
            self.cursor_jumped()
        return self._reader.read(self.owed_space)

    @property
    def owed_space(self) -> int | None:
        """Where a suggestion would put a space before itself."""
        if self.space in (Space.OWED, Space.WITHDRAWN):
            return self._space_at
        start, end = self.buffer.selected
        if (
            self._adds_spaces
            and start == end
            and needs_space(self.buffer.read(max(0, end - 8), end))
        ):
            return end
        return None

    def change(self, start: int, end: int, text: str, origins: bytes) -> Change:
        removed = self.buffer.read(start, end)
        return Change(
            start, removed, text, self.ledger.origins(start, start + len(removed)), origins
        )

    def write(
        self,
        *changes: Change,
        space: Space = Space.PLAIN,
        run: str = "",
        effect: Effect | None = None,
    ) -> None:
        """Make `changes` as one step of undo, or as part of a `run` of like steps."""
        step = Step(list(changes), self.buffer.selected, effect)
        self._apply(step.changes)
        self.history.record(step, run)
        step.do_effect()
        if space is Space.OWED:
            self._space_at = self._left_at[1]
        elif space is Space.WITHDRAWN and self.space is not space:
            self._space_at = changes[0].start
        withdrawn_in_vain = space is Space.WITHDRAWN and self._left_at[1] <= self._space_at
        self.space = space if self._adds_spaces and not withdrawn_in_vain else Space.PLAIN
        self.missed.wrote()

    def undo(self) -> list[Change]:
        if not (step := self.history.back()):
            return []
        self._apply([change.reversed() for change in reversed(step.changes)])
        self.buffer.select(*step.cursor_before)
        if step.undo_effect:
            step.undo_effect()
        self._left_at, self.space = self.buffer.selected, Space.PLAIN
        self.missed.forget()
        return step.changes

    def redo(self) -> list[Change]:
        if not (step := self.history.forward()):
            return []
        self._apply(step.changes)
        step.do_effect()
        self.cursor_jumped()
        return step.changes

    def _apply(self, changes: list[Change]) -> None:
        for change in changes:
            self._reader.count_fences_to(change.start)
            self.ledger.count_change(change)
            self.buffer.replace(change.start, change.start + len(change.removed), change.inserted)
        self._left_at = self.buffer.selected
        self.revision += 1
