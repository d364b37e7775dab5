"""Work that is done beside the typing."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
_TURN_SECONDS, _REST_SECONDS = 0.001, 0.002
_turn = threading.local()


class Background:
    """Runs jobs one at a time, in order. With no thread, each runs at once in the caller's.

    The thread waits for `start`, so that no job competes with drawing the first frame.
    """

    def __init__(self, *, has_thread: bool) -> None:
        self._thread = ThreadPoolExecutor(1, "background") if has_thread else None
        self._held: list[Callable[[], None]] | None = [] if has_thread else None

    @property
    def has_thread(self) -> bool:
        return self._thread is not None

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        if self._held is not None:
            self._held.append(run)
        elif self._thread:
            self._thread.submit(run)
        else:
            run()
        return future

    def start(self) -> None:
        held, self._held = self._held, None
        for run in held or ():
            assert self._thread
            self._thread.submit(run)

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)


def yield_to_typing() -> None:
    """Call between short pieces of background work, to hand over the interpreter's lock.

    Making one list releases that lock dozens of times, in SQLite and NumPy, and a busy thread
    would keep it for 5 ms each time.
    """
    is_due = time.monotonic() > getattr(_turn, "ends", 0)
    if is_due and threading.current_thread() is not threading.main_thread():
        time.sleep(_REST_SECONDS)
        _turn.ends = time.monotonic() + _TURN_SECONDS
