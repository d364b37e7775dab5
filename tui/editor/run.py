"""Runs the editor, and sees that the text is safe however it ends."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace

from foretype.text.display import printable
from store.errors import ForetypeError
from tui.closing import ENDING_SIGNALS, crash_report, savings_line
from tui.editor.app import EditorApp
from tui.editor.desk import Desk, Launch
from tui.editor.workarounds.terminal import mend_input


def edit(first: Launch) -> int:
    """Returns the exit status."""
    mend_input()
    launch: Launch | None = first
    status = 0
    while launch and not status:
        if launch.rename_to:
            launch = replace(launch, user=launch.user.rename(launch.rename_to), rename_to=None)
        launch, status = _sit_at(Desk(launch))
    return status


def _sit_at(desk: Desk) -> tuple[Launch | None, int]:
    app = EditorApp(desk, no_colour="NO_COLOR" in os.environ)
    try:
        if not sys.stdin.isatty():
            raise ForetypeError("The editor needs a terminal. 'foretype suggest' works in a pipe.")
        gc.freeze()  # or a collection walks all that was loaded, in the middle of a word
        asyncio.run(_run(app))
    finally:
        for number in ENDING_SIGNALS:  # a closing terminal sends more than one
            signal.signal(number, signal.SIG_IGN)
        unsaved = desk.unsaved and not desk.drop_unsaved
        desk.close()
    lines = [*desk.take_problems(), *crash_report(app.crash or app.fault)]
    if unsaved:
        lines.append("Your unsaved text comes back when you open the same file again.")
    with suppress(OSError):  # the terminal may be gone
        for line in filter(None, [*lines, savings_line(desk.session.tally)]):
            print(printable(line), file=sys.stderr)
    return app.return_value, app.return_code or 0


async def _run(app: EditorApp) -> None:
    def end(number: int) -> None:
        app.desk.keep()  # first, in case a dead terminal holds up the rest
        app.exit(return_code=128 + number)

    with suppress(NotImplementedError):  # Windows relies on the recovery copy alone
        for number in ENDING_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, end, number)
    await app.run_async()
