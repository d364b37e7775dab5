"""What the long commands share: a progress bar, and tidying up when they are stopped."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foretype.errors import ForetypeError
from foretype.text.display import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_LONGEST_LABEL = 36


def unwind_on_signals() -> None:
    """Have them act as Ctrl+C does. One that is ignored, as under nohup, stays so."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def progress_bar(*, shows_time_taken: bool = False) -> "Progress":
    """It is drawn on standard error, if that is a terminal. By default it shows the time left."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn() if shows_time_taken else progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def label(doing: str) -> str:
    return printable(doing)[:_LONGEST_LABEL]


@contextmanager
def installing() -> Iterator[Callable[[str, float], None]]:
    """Gives the function to tell each stage, and the fraction of it done."""
    unwind_on_signals()
    try:
        with progress_bar() as bar:
            task = bar.add_task("Starting", total=1)
            yield lambda stage, done: bar.update(task, description=stage, completed=done)
    except KeyboardInterrupt:
        raise ForetypeError("The installation was interrupted, and nothing was changed.") from None
