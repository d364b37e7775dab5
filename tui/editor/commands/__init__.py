"""What each action does. A command is the method named after its action."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tui.actions import FORGET_SLOT, slot_of
from tui.editor.commands.editing import Editing
from tui.editor.commands.learning import Learning
from tui.editor.commands.program import Program
from tui.editor.commands.searching import Searching
from tui.editor.commands.speech import Speech
from tui.editor.commands.suggestions import Suggestions


class Commands(Suggestions, Editing, Searching, Learning, Speech, Program):
    def for_action(self, action: str) -> Callable[[], Any]:
        if (slot := slot_of(action)) is not None:
            return partial(self.session.accept, slot)
        if action.startswith(FORGET_SLOT):
            return partial(self.forget_slot, int(action[-1]))
        if action.startswith("quick_phrase_"):
            return partial(self.quick_phrase, int(action[-1]))
        command: Callable[[], Any] = getattr(self, action)
        return command
