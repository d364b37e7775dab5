"""How a front end ends: the signals that end it, and its last words."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from foretype.errors import FAULT_REPORT, ForetypeError, note_fault
from foretype.text.display import counted, printable

if TYPE_CHECKING:
    from foretype.stats.tally import Tally

ENDING_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")
]
SLOW_CLOSE = "Finishing the learning. If another program holds the profile, it waits 15 seconds."


def tell(*lines: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        for line in filter(None, lines):
            print(printable(line), file=sys.stderr)


def ignore_ending_signals() -> None:
    """A closing terminal sends more than one, and the text is still to be put away."""
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def reporting_faults() -> Iterator[None]:
    """Print a report at the end in place of Python's traceback, for a fault on any thread."""
    usual_hook = threading.excepthook
    threading.excepthook = lambda fault: note_fault(fault.exc_value)
    try:
        yield
    except ForetypeError:
        raise
    except Exception as error:
        note_fault(error)
        raise SystemExit(1) from None
    finally:
        threading.excepthook = usual_hook
        tell(*FAULT_REPORT)
        FAULT_REPORT.clear()


def savings_line(tally: "Tally") -> str:
    if not tally.keys:
        return ""
    saved, pressed = tally.keys_saved, f"{tally.keys:,} pressed"
    keys = counted(abs(saved), "key")
    if saved < 0:
        return f"Suggestions cost you {keys} this time ({pressed})."
    return f"You saved {keys}: {tally.savings:z.0f}% ({pressed})."
