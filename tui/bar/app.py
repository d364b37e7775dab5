"""The bar's process. It ends when its standard input does, and never holds up the program."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from foretype.errors import ForetypeError
from foretype.session import StringBuffer
from foretype.settings.file import load_settings
from foretype.users import User
from foretype.workspace.commands import Commands
from foretype.workspace.workspace import KEEP_SECONDS, Launch, Workspace
from tui.bar import bindings
from tui.bar.echo import Edit
from tui.bar.keys import Keys
from tui.bar.launch import KEY_PIPE, Job
from tui.bar.screen import FACTS, Screen
from tui.bar.tmux import Client, Server, TmuxError, command
from tui.bar.tty import Tty
from tui.bar.view import View
from tui.bar.writing import Writing
from tui.terminal import closing

# More output, or more looks that find no typing, within KEEP_SECONDS is a flood.
_FLOOD_BYTES, _FLOOD_LOOKS = 32_000, 30
_FLOOD_REST_SECONDS, _WRITING_REST_SECONDS = 0.25, 0.04
_NOTICE_SECONDS = 5


class Bar:
    def __init__(self, workspace: Workspace, job: Job, server: Server, pane: str) -> None:
        self._workspace, self._session = workspace, workspace.session
        self._job, self._server, self._pane = job, server, pane
        self._keys = Keys(workspace.settings)
        self._commands = Commands(workspace, self._keys)
        self._writing = Writing(workspace, job.started)
        self._view = View(server, pane, Path(job.folder, "view"), len(self._session.slots))
        self._terminal = Tty(server.show(pane, "#{pane_tty}"))
        self._news = asyncio.Event()
        self._pressed: list[str] = []
        self._screen: Screen | None = None
        self._listing: asyncio.Task[None] | None = None
        self._listed_for: object = None
        self._claim = ""
        self._bytes = self._idle_looks = 0
        self._is_resting = self._is_resized = self._is_ending = False
        self._notice, self._notice_ends = "", 0.0

    async def run(self) -> None:
        loop, path = asyncio.get_running_loop(), Path(self._job.folder, KEY_PIPE)
        pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        loop.add_reader(pipe, self._on_keys, pipe)
        loop.add_reader(sys.stdin, self._end)
        for number in closing.ENDING_SIGNALS:
            loop.add_signal_handler(number, self._end)
        keeping = asyncio.create_task(self._keep())
        try:
            bindings.borrow(self._server, self._pane, path, self._keys.actions, self._keys.hide_key)
            self._view.open()
            self._workspace.engine.start()
            while not self._is_ending:  # `tmux attach -d` detaches the bar's client too
                self._client = await Client.attach(self._server, self._pane, self._on_change)
                try:
                    await self._watch()
                except TmuxError:
                    await asyncio.sleep(KEEP_SECONDS)
                    if self._client.is_attached:  # so the pane has gone
                        return
                finally:
                    await self._client.close()
        finally:
            keeping.cancel()
            self._view.close()
            self._writing.close()

    async def _watch(self) -> None:
        self._writing.stop()
        self._is_resting = False
        while not self._is_ending:
            self._news.clear()
            key = self._pressed.pop(0) if self._pressed else None
            if key == self._keys.hide_key:
                self._toggle()
            if self._view.pane:
                await self._look()
            elif not self._client.is_attached:
                return
            if key in self._keys.actions:
                await self._perform(key)
            await self._update()
            if not self._pressed:
                await self._wait()

    async def _look(self) -> None:
        facts, rows, heights = await self._client.ask(
            command("display-message", "-p", "-t", self._pane, FACTS),
            command("capture-pane", "-ep", "-t", self._pane),
            command("list-panes", "-t", self._pane, "-F", "#{pane_id} #{pane_height}"),
        )
        if not rows:
            raise TmuxError("The program's pane has gone.")
        old, revision = self._screen, self._session.revision
        self._screen = Screen.parse(facts[0], rows, Path(self._job.command[0]).name)
        self._writing.see(self._screen)
        if self._writing.is_active and self._terminal.is_reading_secret():
            self._writing.stop()
        self._idle_looks = self._idle_looks + 1 if revision == self._session.revision else 0
        if self._is_resized:
            await self._fit(dict(map(str.split, heights)).get(self._view.pane))
        is_flood = self._bytes > _FLOOD_BYTES or self._idle_looks > _FLOOD_LOOKS
        if self._is_resting and old == self._screen and not is_flood:
            self._rest(False)
        elif is_flood and self._view.pane:
            self._rest(True)

    async def _fit(self, height: str | None) -> None:
        self._is_resized = False
        self._view.invalidate()
        if height is None:  # closed by the user, which hides the bar
            self._toggle()
        elif int(height) != self._view.height and not (
            self._screen and self._screen.is_out_of_reach
        ):
            await self._client.ask(
                command("resize-pane", "-t", self._view.pane, "-y", self._view.height)
            )

    def _rest(self, is_resting: bool) -> None:
        """While resting, the bar hears no output, and looks only now and then."""
        if is_resting != self._is_resting:
            self._is_resting = is_resting
            self._client.hear(self._pane, is_wanted=not is_resting)
            self._news.set()

    async def _wait(self) -> None:
        seconds = None
        if self._is_resting and self._view.pane:
            seconds = _WRITING_REST_SECONDS if self._writing.is_active else _FLOOD_REST_SECONDS
        elif self._writing.give_up_at is not None:
            seconds = self._writing.give_up_at - time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()

    def _toggle(self) -> None:
        self._writing.stop()
        if self._view.pane:
            self._view.close()
        else:
            with suppress(TmuxError):  # there is no room for it
                self._view.open()
        self._rest(not self._view.pane)

    async def _perform(self, key: str) -> None:
        action = self._commands.for_action(self._keys.actions[key])
        if not action or self._session.is_repeat(key, time.monotonic()):
            return
        if not self._terminal.has_unread_keys() and (edit := self._writing.perform(action)):
            await self._send(edit)
        self._listed_for = None
        self._take_notices()

    async def _send(self, edit: Edit) -> None:
        name = f"foretype-{os.getpid()}"
        await self._client.ask(
            *[command("send-keys", "-t", self._pane, "BSpace")] * len(edit.erased),
            command("set-buffer", "-b", name, "--", edit.inserted),
            command("paste-buffer", "-p", "-b", name, "-t", self._pane),
            command("delete-buffer", "-b", name),
        )

    async def _update(self) -> None:
        """Claim or release the keys, and start on a list if the text has changed."""
        is_active = self._writing.is_active
        claim = f"{self._pane} {self._screen.last_break}" if is_active and self._screen else ""
        wanted = (self._session.revision, self._session.buffer.selected) if is_active else None
        # Another pane's bar may have made a claim meanwhile, so each edit renews this one.
        if claim != self._claim or (claim and wanted != self._listed_for):
            await self._client.ask(command("set-environment", "-gh", bindings.WRITING, claim))
            self._claim = claim
        if wanted != self._listed_for:
            self._listed_for = wanted
            if self._listing:
                self._listing.cancel()
            self._listing = asyncio.create_task(self._list()) if is_active else None
        if not self._listing or self._listing.done():
            self._draw()

    async def _list(self) -> None:
        await self._workspace.refresh(self._draw)
        self._draw()

    def _draw(self) -> None:
        if not self._screen:
            return
        if time.monotonic() < self._notice_ends and not self._writing.is_active:
            self._view.tell(self._notice, self._screen.width)
            return
        engine, texts = self._workspace.engine, self._session.slots * self._writing.is_active
        state = "private · " if engine.private else "paused · " if engine.paused else ""
        slots = [(self._keys.label(f"slot_{n}"), text) for n, text in enumerate(texts, 1)]
        status = f"{state}{self._keys.hide_label} hide"
        self._view.draw(slots, self._session.best, status, self._screen.width)

    def _take_notices(self) -> None:
        """Problems are shown, and printed again at the end. The status tells of all else."""
        for notice in self._workspace.take_notices():
            if notice.is_problem:
                self._notice, self._notice_ends = notice.text, time.monotonic() + _NOTICE_SECONDS
                closing.tell(notice.text)

    async def _keep(self) -> None:
        while True:
            await asyncio.sleep(KEEP_SECONDS)
            self._bytes = self._idle_looks = 0
            if self._writing.is_active:  # it can end with no output, as after an unechoed Enter
                self._news.set()
            self._workspace.keep()
            self._take_notices()
            if not self._listing or self._listing.done():
                self._draw()

    def _on_change(self, size: int) -> None:
        self._bytes += size
        self._is_resized |= not size
        if not (size and self._is_resting):
            self._news.set()

    def _on_keys(self, pipe: int) -> None:
        self._pressed += os.read(pipe, 4096).decode(errors="replace").split()
        self._news.set()

    def _end(self) -> None:
        asyncio.get_running_loop().remove_reader(sys.stdin)
        self._is_ending = True
        self._news.set()


@closing.reporting_faults()
def main(job: Job, server: Server, pane: str) -> None:
    user = User(job.user)
    overrides = {"neural": job.neural and load_settings(user).neural}
    launch = Launch(user, overrides=overrides, private=job.private, topic=job.topic)
    workspace = Workspace(launch, StringBuffer(), "with")
    bar = Bar(workspace, job, server, pane)
    try:
        asyncio.run(bar.run())
    except TmuxError as error:
        closing.tell(f"The bar has stopped. {error}")
    finally:
        bindings.give_back(server, pane)
        workspace.close()
    closing.tell(*(notice.text for notice in workspace.take_notices() if notice.is_problem))
    closing.tell(closing.savings_line(workspace.session.tally))


if __name__ == "__main__":
    try:
        main(Job.read(sys.argv[1]), Server(sys.argv[2]), sys.argv[3])
    except ForetypeError as error:
        closing.tell(f"foretype: {error}")
