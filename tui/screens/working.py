"""What the screens that work on the profile share: nothing in them waits on the event loop."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from textual.content import Content
from textual.widgets import Static

from foretype.engine import Engine
from foretype.errors import ForetypeError
from store.profile import Profile
from tui.widgets.dialogs import Hints, Page, plain

Result = TypeVar("Result")
Value = TypeVar("Value")


class ProfilePage(Page[Result]):
    """A page with a line of feedback, the widget `#note`."""

    DEFAULT_CSS = "ProfilePage #note { height: auto; max-height: 3; color: $text-muted; }"

    def __init__(self, engine: Engine, title: str, hints: Hints) -> None:
        super().__init__(title, hints)
        self.engine = engine

    def note(self, text: str) -> None:
        self.query_one("#note", Static).update(plain(text))

    async def read(self, query: Callable[[Profile], Value]) -> Value | None:
        """None if it failed; the page then says why."""

        def run() -> Value:
            with self.engine.store.connect() as profile:
                return query(profile)

        try:
            return await asyncio.to_thread(run)
        except ForetypeError as error:
            self.note(str(error))
            return None

    async def settled(self) -> None:
        """Wait for the writes that are queued, such as the learning of the last save."""
        await asyncio.wrap_future(self.engine.store.settled())

    def changed(self) -> None:
        """Called after each change."""

    async def change(self, job: Callable[[Profile], str]) -> str:
        """Run a job after the queued writes, and show what it says. Returns any failure."""

        def run(profile: Profile) -> tuple[bool, str]:
            try:
                return True, job(profile)
            except ForetypeError as error:
                return False, str(error)

        self.note("Working…")
        # Shielded: leaving the page must not cancel a change that the writer has asked for.
        done, said = await asyncio.shield(asyncio.wrap_future(self.engine.store.submit(run)))
        self.note(said)
        self.changed()
        return "" if done else said


def typed_path(text: str) -> Path:
    """A path as people type it, or as a terminal writes it when a file is dropped on it."""
    name = re.sub(r"""\A(['"])(.*)\1\Z""", r"\2", text.strip())
    # Not every leading ~: on Windows, "~draft.txt" would become another user's folder.
    is_from_home = re.match(r"~(?:[^/]*/|\\|\Z)", name)
    return Path(os.path.expanduser(name) if is_from_home else name)  # noqa: PTH111 - never raises


def row(text: str, detail: str) -> Content:
    return Content.assemble(plain(text), "  ", plain(detail).stylize("dim"))
