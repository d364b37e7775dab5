"""The `foretype` command, leaving in BENCHMARK_FOLDER what cannot be seen from outside it."""

import atexit
import os
import time
from pathlib import Path

from tui.cli.main import main

FOLDER = Path(os.environ["BENCHMARK_FOLDER"])


def keep_status() -> None:
    (FOLDER / "status").write_text(Path("/proc/self/status").read_text())


def log_lists() -> None:
    """A line for each list: when, whether the model scored it, and whether it was quite done."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as main does, before NumPy is imported
    from foretype.engine import Engine

    suggest_soon, log = Engine.suggest_soon, (FOLDER / "lists").open("w", buffering=1)

    async def logged(engine, request):
        suggestions = await suggest_soon(engine, request)
        neural = engine._knowledge.neural
        scored = bool(neural and neural._latest and () in neural._latest)
        print(time.monotonic(), int(scored), int(scored and not neural.pending), file=log)
        return suggestions

    Engine.suggest_soon = logged


if __name__ == "__main__":
    atexit.register(keep_status)
    if os.environ.get("BENCHMARK_LISTS"):
        log_lists()
    main()
