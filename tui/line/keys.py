"""What each key does at the prompt, and the commands that only the prompt has."""

import re
from collections.abc import Callable, Generator
from concurrent.futures import wait
from contextlib import suppress

from foretype.text.characters import character_at
from foretype.workspace.commands import Commands, Dialogue, Question
from foretype.workspace.workspace import Workspace
from tui.actions import ACTIONS, LINE_ACTIONS, Action, Keymap
from tui.line.messages import PATIENCE_SECONDS, Messages
from tui.terminal.key_decoder import AFTER_ESCAPE

MAX_MESSAGE = 1_000_000
_WORD_BEFORE = re.compile(r"\S*\s*\Z")
_WORD_AFTER = re.compile(r"\s*\S*")
_LOOK = 200  # characters searched for the edge of a word
_USUAL_KEYS = {"ctrl+u": "clear", "ctrl+c": "quit"}
_HELP = (
    "Enter finishes a message; Up and Down recall earlier ones. {accept} takes the best "
    "suggestion, {next_word} one word of a phrase, and {more} shows more. {menu} opens the "
    "menu. {quit} quits, and keeps an unfinished message for next time."
)


class Keys(Commands):
    """While there is a `question`, it is shown in place of the list, and takes the next key.

    Any member that has the name of an action is run by that action's key.
    """

    keymap: Keymap

    def __init__(
        self,
        workspace: Workspace,
        messages: Messages,
        send: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(workspace, Keymap(workspace.settings))
        self.messages = messages
        self.question: Question | None = None
        self._dialogue: Dialogue | None = None
        self._buffer, self._send, self._leave = workspace.session.buffer, send, leave

    def press(self, key: str, seconds: float) -> None:
        """`key` is named by the decoder."""
        closes_question = self.question and key.startswith(AFTER_ESCAPE)
        for each in key.split("+", 1) if closes_question else self.keymap.presses(key):
            is_repeat = self.session.is_repeat(each, seconds)
            if not (is_repeat or self.proofreading.stop(self.keymap.action(each))):
                self._press(each)

    def take_paste(self, text: str) -> None:
        self.proofreading.stop()
        self.question = None
        if len(self.workspace.draft.text) + len(text) > MAX_MESSAGE:
            self.say(f"Not pasted: a message holds at most {MAX_MESSAGE:,} characters.")
        else:
            self.session.paste(text)

    def perform(self, action: str) -> None:
        command = self.for_action(action)
        if command and isinstance(dialogue := command(), Generator):
            self._dialogue = dialogue
            self._answer(None)

    def menu(self) -> Dialogue:
        actions = [*(a for a in self.keymap.actions if a.in_line_mode), *LINE_ACTIONS]
        by_key = {action.menu_key: action for action in actions if action.menu_key}
        listed = [(key, self._title(a)) for key, a in by_key.items() if self.keymap.is_daily(a)]
        action = by_key.get((yield Question("", listed)) or "")
        command = action and self.for_action(action.id)
        if command and isinstance(dialogue := command(), Generator):
            yield from dialogue

    def help(self) -> None:
        self.say(_HELP.format_map({action: self.keymap.label(action) for action in ACTIONS}))

    def quit(self) -> Dialogue:
        if self.engine.private and self.messages.unsent.strip():
            question = "A private session keeps no text. Drop this message?"
            if not (yield from self.confirm(question, "drop it")):
                return
        self.workspace.drop_unsaved = self.engine.private
        self._leave()

    def private(self) -> None:
        self.engine.private = not self.engine.private

    def clear(self) -> None:
        self.session.delete(0, len(self.workspace.draft.text))

    def delete_word(self) -> None:
        self.session.delete(self._word_start(), self._buffer.selected[1])

    def copy_all(self) -> None:
        self.messages.copy(self.workspace.draft.text)

    def forget_message(self) -> Dialogue:
        if self.messages.last_was_learnt:
            yield from super().forget_message()
        else:
            self.say("The last message was not learnt.")

    def settings_changed(self) -> None:
        self.keymap.bind(self.workspace.settings)

    def _press(self, key: str) -> None:
        if self.question:
            keys = dict(enumerate((choice for choice, _ in self.question.choices), 1))
            by_place = self.question.text and key.isdecimal() and key not in keys.values()
            self._answer(keys.get(int(key)) if by_place else key.lower())
            return
        action = self.keymap.action_now(key, self.session)
        if action and self.for_action(action):
            self.perform(action)
        elif len(key) == 1 and not action:
            self.session.type(key)
        elif key in _USUAL_KEYS:
            self.perform(_USUAL_KEYS[key])
        else:
            self._edit(key)

    def _answer(self, answer: str | None) -> None:
        """Go on with the dialogue as far as its next question, or its end."""
        self.question = None
        with suppress(StopIteration):
            while self._dialogue and not self.question:
                step, answer = self._dialogue.send(answer), None
                if not isinstance(step, Question):
                    wait([step], PATIENCE_SECONDS)
                    self.messages.stop_browsing()  # one of them may have been forgotten
                elif step.choices:
                    self.question = step
                else:
                    self.say(step.text)

    def _edit(self, key: str) -> None:
        text, cursor = self.workspace.draft.text, self._buffer.selected[1]
        match key:
            case "enter" | "ctrl+j" if text.strip():
                self._send()
            case "backspace":
                self.session.backspace()
            case "ctrl+d" if not text:
                self.perform("quit")
            case "delete" | "ctrl+d":
                self.session.delete_forward()
            case "up" | "down":
                self.messages.recall(-1 if key == "up" else 1)
            case "left":
                self._move(character_at(text, cursor - 1)[0])
            case "right":
                self._move(character_at(text, cursor)[1])
            case "ctrl+left":
                self._move(self._word_start())
            case "ctrl+right" if following := _WORD_AFTER.match(text, cursor):
                self._move(following.end())
            case "home" | "ctrl+a":
                self._move(0)
            case "end" | "ctrl+e":
                self._move(len(text))

    def _title(self, action: Action) -> str:
        number = action.id.removeprefix("quick_phrase_")
        phrases = self.workspace.settings.quick_phrases
        return phrases[int(number) - 1] if number.isdigit() else action.title

    def _word_start(self) -> int:
        cursor = self._buffer.selected[0]
        word = _WORD_BEFORE.search(self.workspace.draft.text, max(0, cursor - _LOOK), cursor)
        return word.start() if word else cursor

    def _move(self, position: int) -> None:
        self._buffer.select(position, position)
        self.session.moved()
