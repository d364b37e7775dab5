"""Lets background work share the interpreter with typing."""

import threading
import time


def give_way() -> None:
    """Call between short pieces of work.

    A list releases the interpreter's lock dozens of times, in SQLite and NumPy, and a busy
    thread would keep it for 5 ms each time. One that sleeps more than it works costs little.
    """
    if threading.current_thread() is not threading.main_thread():
        time.sleep(0.002)
