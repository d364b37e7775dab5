"""The natural voices that are installed, and the link to the program that speaks with one."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from foretype.libraries import VOICE, how_to_get
from foretype.users import cache

NETWORK, CONFIG = "voice.onnx", "voice.onnx.json"
USUAL_RATE = 170  # words a minute: about what the voices speak at
PATIENCE_SECONDS = 20.0  # beyond the time that the slowest speech of a text takes
SECONDS_A_CHARACTER = 0.5  # digits are the slowest to say


def voices_folder() -> Path:
    return cache() / "voices"


def installed_voices() -> list[str]:
    """Their names, the oldest first."""
    try:
        files = sorted(voices_folder().glob(f"[!.]*/{CONFIG}"), key=lambda f: f.stat().st_mtime)
    except OSError:
        return []
    return [file.parent.name for file in files]


def chosen_voice(setting: str) -> str | None:
    """The natural voice that the `voice` setting means; None for one of the system's.

    The default is the oldest, so that nobody's voice changes when someone else adds one.
    """
    return next((name for name in installed_voices() if setting in ("", name)), None)


def missing_library() -> str:
    """How to get the libraries, if they are not there."""
    advice = how_to_get(VOICE)
    return advice and (
        "A natural voice needs Piper (GPL-3.0-or-later), from Foretype's optional extra 'voice'."
        f" {advice}"
    )


class NaturalVoice:
    """A running `piper_server`. It loads while the first requests wait in its input."""

    def __init__(self, folder: Path) -> None:
        self.has_answered = False
        self._process = subprocess.Popen(
            # -P: a file in the current folder must not be imported in place of a library.
            [sys.executable, "-P", "-m", "foretype.speech.piper_server", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        # A full pipe must not hold up the caller.
        self._writer = ThreadPoolExecutor(1, "voice-requests")

    def prepare(self, texts: list[str], rate: int) -> None:
        self._send(prepare=texts, rate=rate)

    def begin(self, text: str, rate: int, output: Path | None = None) -> None:
        """Start to say `text`, or to write it to a WAV file. Call `finish` next."""
        self._seconds = PATIENCE_SECONDS + SECONDS_A_CHARACTER * len(text)
        self._send(say=text, rate=rate, output=output and str(output))

    def finish(self) -> str:
        """Block until it ends. Returns "played", "unheard", or "" if the program died or hung."""
        assert self._process.stdout
        watchdog = threading.Timer(self._seconds, self.kill)
        watchdog.start()
        answer = self._process.stdout.readline().decode(errors="replace").strip()
        watchdog.cancel()
        self.has_answered |= bool(answer)
        return answer

    def stop(self) -> None:
        self._send(stop=True)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._writer.shutdown()
        with suppress(OSError), self._process:  # closes its pipes, and waits
            pass

    def _send(self, **request: object) -> None:
        def write() -> None:
            assert self._process.stdin
            with suppress(OSError):  # `finish` finds out that it has died
                self._process.stdin.write(json.dumps(request).encode() + b"\n")
                self._process.stdin.flush()

        self._writer.submit(write)
