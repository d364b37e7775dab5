"""Runs a front end in a real pseudo-terminal, and times keys by what reaches the screen."""

import os
import select
import time
from contextlib import suppress
from pathlib import Path
from signal import SIGKILL
from typing import NamedTuple, Self

import pexpect
import pyte

from benchmarks.workshop import megabytes, status_of
from foretype.errors import ForetypeError

ROWS, COLUMNS = 24, 80
QUIET_SECONDS = 0.06  # longer than a list waits for the neural model
PATIENCE_SECONDS = 120
BACKSPACE, TO_THE_END, SAVE, QUIT = "\x7f", "\x1b[1;5F", "\x13", "\x11"


class Stroke(NamedTuple):
    sent: float
    seconds: float


class Terminal:
    def __init__(self, command: list[str], *, core: int | None = None, **variables: str) -> None:
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._began = time.monotonic()
        self._child = pexpect.spawn(
            command[0],
            command[1:],
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | variables,
            dimensions=(ROWS, COLUMNS),
            preexec_fn=None if core is None else lambda: os.sched_setaffinity(0, {core}),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill(SIGKILL)
        self._child.wait()  # on a busy core, `close` gives up too soon
        self._child.close()

    def start(self, first_frame: str, key: str = "§", shown: str = "§") -> float:
        """Seconds from launch until a key, pressed at the first frame, is on the screen."""
        output = self._read_until(first_frame)
        self.send(key)
        output += self._read_until(shown)
        seconds = time.monotonic() - self._began
        self._stream.feed(output)
        return seconds

    def send(self, keys: str) -> None:
        os.write(self._child.child_fd, keys.encode())

    def pour(self, keys: str) -> None:
        """Send keys as fast as they are taken, reading meanwhile so that neither side blocks."""
        data = keys.encode()
        for at in range(0, len(data), 256):
            while not select.select([], [self._child.child_fd], [], 0.01)[1]:
                self._stream.feed(self._read(0))
            os.write(self._child.child_fd, data[at : at + 256])

    def see(self, text: str) -> None:
        while text not in "".join(line.strip() for line in self._screen.display):
            self._stream.feed(self._read_until(""))

    def end(self, signal: int | None = None) -> float:
        """Seconds until the program has ended. It is not reaped, so its CPU time can be read."""
        began = time.monotonic()
        if signal:
            os.kill(self._child.pid, signal)
        with suppress(ForetypeError):  # its end closes the terminal
            while self._read(PATIENCE_SECONDS):
                pass
        os.waitid(os.P_PID, self._child.pid, os.WEXITED | os.WNOWAIT)
        return time.monotonic() - began

    def rest(self, seconds: float) -> None:
        self._stream.feed(b"".join(chunk for _, chunk in self._listen(seconds)))

    def type(self, keys: str, interval: float) -> list[Stroke]:
        """Each key is timed to the last change that it makes above the status line."""
        heard = []
        for key in keys:
            sent = time.monotonic()
            self.send(key)
            heard.append((sent, self._listen(interval, answered=True)))
        # The output is replayed afterwards, so that emulating a screen slows nothing.
        strokes, picture = [], self._picture()
        for sent, chunks in heard:
            changed = chunks[-1][0]
            for arrived, chunk in chunks:
                self._stream.feed(chunk)
                if picture != (picture := self._picture()):
                    changed = arrived
            strokes.append(Stroke(sent, changed - sent))
        return strokes

    def hurry(self, keys: str) -> None:
        """Press each key as soon as the output pauses."""
        for key in keys:
            self.send(key)
            self._read(0.2)
            while self._read(0.015):
                pass

    def megabytes(self, figure: str = "VmHWM") -> float:
        return megabytes(status_of(self._child.pid), figure)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _picture(self) -> list[dict]:
        return [dict(self._screen.buffer[row]) for row in range(ROWS - 1)]

    def _listen(self, seconds: float, *, answered: bool = False) -> list[tuple[float, bytes]]:
        end, chunks = time.monotonic() + seconds, []
        if answered:
            first = self._read_until("")
            chunks.append((time.monotonic(), first))
        while chunk := self._read(max(end - time.monotonic(), QUIET_SECONDS)):
            chunks.append((time.monotonic(), chunk))
        return chunks

    def _read_until(self, text: str) -> bytes:
        output = b""
        while not output or text.encode() not in output:
            if not (chunk := self._read(PATIENCE_SECONDS)):
                raise ForetypeError(f"The program did not answer: {output[-300:]!r}")
            output += chunk
        return output

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._child.child_fd], [], [], seconds)[0]:
            return b""
        try:
            chunk = os.read(self._child.child_fd, 1 << 16)
        except OSError:
            raise ForetypeError(f"The program ended early: {self._child.args}") from None
        return chunk
