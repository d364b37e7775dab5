"""How a front end ends: the signals that end it, and its last words."""

import signal
import traceback
from pathlib import Path

from foretype.stats.tally import Tally

ENDING_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")
]


def crash_report(error: BaseException | None) -> list[str]:
    """Where it happened, without the error's message or any value: they may quote the text."""
    if error is None:
        return []
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    return [
        f"Foretype met a fault of its own ({type(error).__name__}). Please report this:",
        *(f"  {Path(frame.filename).name}:{frame.lineno} in {frame.name}" for frame in frames),
    ]


def savings_line(tally: Tally) -> str:
    if not tally.keys:
        return ""
    saved, pressed = tally.keys_saved, f"{tally.keys:,} pressed"
    keys = f"{abs(saved):,} key{'s' * (abs(saved) != 1)}"
    if saved < 0:
        return f"Suggestions cost you {keys} this time ({pressed})."
    return f"You saved {keys}: {tally.savings:.0f}% ({pressed})."
