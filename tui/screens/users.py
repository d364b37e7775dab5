"""Create, rename, delete and switch users, and ask who is typing."""

import sys
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from foretype.errors import ForetypeError
from foretype.settings import Settings
from foretype.settings.file import load_settings
from foretype.settings.switch_keys import switches_of
from foretype.text.display import printable
from foretype.users import User, all_users, unused_name
from tui.terminal.closing import reporting_faults
from tui.textual_fixes.crashes import QuietCrashApp
from tui.textual_fixes.running import run_app
from tui.widgets.dialogs import Ask, Dialog, Message, Prompt, plain, written_key
from tui.widgets.switches import SwitchApp


class Rename(NamedTuple):
    """The current user's new name. Their files are open, so the editor does the renaming."""

    name: str


class UsersScreen(Dialog[User | Rename]):
    DEFAULT_CSS = "UsersScreen OptionList { max-height: 55vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,N", "create", "New"),
        Binding("r,R", "rename", "Rename"),
        Binding("d,D", "delete", "Delete"),
        *(Binding(str(n + 1), f"choose({n})") for n in range(9)),
    ]

    def __init__(self, current: User | None) -> None:
        hints = [("enter", "Choose"), ("n", "New"), ("r", "Rename"), ("d", "Delete")]
        super().__init__("Who is typing?", [*hints, ("escape", "Close" if current else "Quit")])
        self.current = current
        self.users: list[User] = []

    def body(self) -> ComposeResult:
        yield OptionList(classes="text")

    def on_mount(self) -> None:
        self._list(self.current)

    def _list(self, highlight: User | None = None) -> None:
        everyone = {*all_users(), *([self.current] if self.current else [])}
        self.users = sorted(everyone, key=lambda user: user.name.casefold())
        options = self.query_one(OptionList)
        options.set_options(
            plain(f" {n}  {printable(user.name)}" + "  (typing now)" * (user == self.current))
            for n, user in enumerate(self.users, 1)
        )
        options.highlighted = self.users.index(highlight) if highlight in self.users else 0

    @property
    def _highlighted(self) -> User | None:
        index = self.query_one(OptionList).highlighted
        return None if index is None else self.users[index]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def action_choose(self, index: int) -> None:
        for user in self.users[index : index + 1]:
            self.finish(None if user == self.current else user)

    def action_create(self) -> None:
        def create(name: str) -> None:
            user = unused_name(name)
            user.create()
            self._list(user)

        self.ask(Prompt("The new user's name:", title="New user"), create)

    def action_rename(self) -> None:
        if not (user := self._highlighted):
            return

        def rename(name: str) -> None:
            if user == self.current:
                self.call_later(self.finish, Rename(unused_name(name, renaming=user).name))
            else:
                self._list(user.rename(name))

        self.ask(Prompt("The new name:", user.name, title="Rename"), rename)

    def action_delete(self) -> None:
        if not (user := self._highlighted):
            return
        if user == self.current:
            self.app.push_screen(Message("Switch to another user before you delete this one."))
            return

        def delete(answer: str) -> None:
            if answer == "y":
                user.delete()
                self._list()

        question = (
            f"Delete {user.name}, with their learnt words, settings, figures, scratch page and "
            "unsaved text? This cannot be undone."
        )
        self.ask(Ask(question, [("n", "No, keep them"), ("y", "Yes, delete")]), delete)


class WhoIsTyping(QuietCrashApp[User], SwitchApp[User]):
    """Scans for the slowest switch user, until another user's switch is pressed."""

    ENABLE_COMMAND_PALETTE = False

    def on_mount(self) -> None:
        self._candidates = _switch_users()
        self.use_switches(next(iter(self._candidates), Settings()))
        self.push_screen(UsersScreen(None), self._chosen)

    def _take_switch(self, event: events.Key) -> bool:
        key = written_key(event)
        everyone = (self._switch_settings, *self._candidates)
        owner = next((each for each in everyone if key in switches_of(each)), everyone[0])
        if owner is not everyone[0] and not self._after_keyboard and (board := self._board()):
            self.use_switches(owner)
            board.settings = owner
        return super()._take_switch(event)

    def _chosen(self, user: User | Rename | None) -> None:
        self.exit(user if isinstance(user, User) else None)


def _switch_users() -> list[Settings]:
    """The slowest first. "Any key" becomes one key, to leave others the keyboard."""
    found = []
    for user in all_users():
        with suppress(ForetypeError):  # its owner is told once they are chosen
            if (settings := load_settings(user)).scanning != "off":
                key = "space" if settings.scanning == "one-switch" else "enter"
                is_any = settings.select_switch.lower() == "any"
                found.append(replace(settings, select_switch=key) if is_any else settings)
    return sorted(found, key=lambda settings: -settings.scan_step_ms)


def choose_user(name: str | None) -> User:
    """The named user. If none is named and there are several, ask; exit if nobody answers."""
    if name is not None or len(all_users()) < 2:
        return User.named(name)
    app = WhoIsTyping()
    with reporting_faults():
        run_app(app)
    return app.return_value or sys.exit(app.return_code or 1)
