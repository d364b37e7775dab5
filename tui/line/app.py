"""Runs the prompt: keys in, drawing out, and a safe end however it comes."""

import asyncio
import select
import sys
import textwrap
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.output import create_output

from foretype.errors import ForetypeError, note_fault
from foretype.session import StringBuffer
from foretype.settings.file import load_settings
from foretype.workspace.workspace import KEEP_SECONDS, Launch, Workspace
from tui.actions import Keymap
from tui.line.key_input import decode_input
from tui.line.keys import Keys
from tui.line.messages import Messages
from tui.line.terminal import Terminal
from tui.line.view import View
from tui.terminal import closing
from tui.terminal.key_decoder import ESCAPE_SECONDS, LAST_KEYS_SECONDS, Decoded


@closing.reporting_faults()
def converse(terminal: Terminal, launch: Launch, *, once: bool, text: str = "") -> int:
    """Run the line mode, and return its exit status."""
    Keymap(load_settings(launch.user))  # a mistake in the keys is met before a profile is made
    workspace = Workspace(launch, StringBuffer(), "line")
    workspace.engine.store.on_slow_close = lambda: terminal.tell(closing.SLOW_CLOSE)
    if workspace.is_first_run and workspace.engine.learning:
        terminal.tell(f"What you write is learnt, and kept only in {launch.user.folder}")
    if workspace.settings.scanning != "off":
        terminal.tell("The prompt needs a keyboard. To scan, run 'foretype' alone.")
    prompt = Prompt(terminal, workspace, Messages(workspace, text, once=once))
    try:
        status = asyncio.run(prompt.run())
        if status and not prompt.left_by_choice:
            closing.ignore_ending_signals()
        workspace.keep()
        if once and status == 0:
            workspace.speaker.wait()
    finally:
        workspace.close()
    prompt.keys.messages.copying.shutdown()
    for notice in workspace.take_notices():
        terminal.tell(notice.text)
    if prompt.keys.messages.unsent.strip() and not workspace.drop_unsaved:
        fate = "is kept for next time" if workspace.draft.is_backed_up else "could not be kept"
        how = ": press Up then" if once and workspace.draft.is_backed_up else ""
        terminal.tell(f"Your unfinished message {fate}{how}.")
    if not once and (savings := closing.savings_line(workspace.session.tally)):
        terminal.tell(savings)
    return status


class Prompt:
    """The prompt_toolkit application, and what it does with keys, notices and signals."""

    def __init__(self, terminal: Terminal, workspace: Workspace, messages: Messages) -> None:
        self.left_by_choice = False
        self._terminal, self._workspace, self._once = terminal, workspace, messages.once
        self.keys = Keys(workspace, messages, self._send, self._leave)
        self.keys.proofreading.on_change = self._start_refresh
        self._refreshing: asyncio.Task[None] | None = None
        output = create_output(terminal.screen)
        output.enable_cpr = False  # type: ignore[attr-defined]  # a round trip that we can spare
        self._app: Application[int] = Application(
            View(self.keys).layout(),
            output=output,
            erase_when_done=True,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = ESCAPE_SECONDS
        decode_input(self._app.input, self._on_input)

    async def run(self) -> int:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._crashed)
        if sys.platform != "win32":
            for number in closing.ENDING_SIGNALS:
                loop.add_signal_handler(number, self._end, 128 + number)

        def notify() -> None:
            with suppress(RuntimeError):  # the prompt has closed; notices are printed after it
                loop.call_soon_threadsafe(self._print_notices)

        self._workspace.on_notice = notify
        try:
            return await self._app.run_async(
                self._begin, set_exception_handler=False, handle_sigint=False
            )
        except (EOFError, OSError):  # the terminal has gone
            return 1

    def _on_input(self, burst: list[Decoded]) -> None:
        for kind, text in burst:
            if self._app.is_done:
                return
            try:
                if kind == "paste":
                    self.keys.take_paste(text)
                elif kind == "key":
                    self.keys.press(text, time.monotonic())
            except ForetypeError as error:
                self._workspace.say(str(error), is_problem=True)
            self._workspace.draft.keep()  # a stalled terminal can hold up the timer
            self._print_notices()
        self._start_refresh()

    def _start_refresh(self) -> None:
        self._app.invalidate()
        if self._refreshing:
            self._refreshing.cancel()
        self._refreshing = self._app.create_background_task(self._refresh())

    async def _refresh(self) -> None:
        if not self.keys.question:
            await self._workspace.refresh(self._app.invalidate)
            self._app.invalidate()

    def _begin(self) -> None:
        if not self._once:
            self.keys.perform("ask_at_start")
        self._print_notices()
        self._start_refresh()
        self._app.create_background_task(self._keep())
        self._app.after_render += self._start_engine

    def _start_engine(self, _: object) -> None:
        self._app.after_render -= self._start_engine
        self._workspace.engine.start()

    async def _keep(self) -> None:
        """Also while no key is pressed: a failed write is tried again, and problems come late."""
        while True:
            await asyncio.sleep(KEEP_SECONDS)
            self._workspace.keep()
            self._print_notices()

    def _send(self) -> None:
        self.keys.messages.finish(lambda message: self._above(self._terminal.deliver, message))
        if self._once:
            self._exit(0)

    def _leave(self) -> None:
        self.left_by_choice = True
        self._exit(1 if self._once else 0)

    def _print_notices(self) -> None:
        for notice in self._workspace.take_notices():
            width = self._app.output.get_size().columns - 1
            wrapper = textwrap.TextWrapper(max(width, 1), break_on_hyphens=False)
            lines = map(wrapper.fill, f"({notice.text})".split("\n"))
            self._above(self._terminal.tell, "\n".join(lines))

    def _above(self, write: Callable[[str], None], text: str) -> None:
        """Write over the prompt, which is then drawn again below. Keys stay raw throughout."""
        self._app.renderer.erase()
        write(text)
        self._app.invalidate()

    def _end(self, status: int) -> None:
        source, deadline = self._app.input, time.monotonic() + LAST_KEYS_SECONDS
        with suppress(OSError), set_app(self._app):  # the terminal may be gone
            while time.monotonic() < deadline and select.select([source], [], [], 0.01)[0]:
                source.read_keys()
                if source.closed or self._app.is_done:
                    break
        self._exit(status)

    def _exit(self, status: int) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=status)

    def _crashed(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        note_fault(context.get("exception"))
        self._exit(1)
