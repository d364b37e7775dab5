"""A Piper voice as a program of its own: `python -m foretype.speech.piper_server FOLDER`.

Apart from the editor, it cannot slow typing, crash it, or print over its screen, as the sound
libraries do. It reads one JSON request a line, and ends when its input does:

    {"prepare": [TEXT, ...], "rate": N}        make these sounds now, and keep them
    {"say": TEXT, "rate": N, "output": PATH}   play it, or write it to PATH if that is not null
    {"stop": true}

Each `say` is answered by one line: `played`, or `unheard` if there is no sound device. Any other
failure ends the program.
"""

import json
import os
import re
import sys
import textwrap
import threading
import time
import wave
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import foretype.neural  # noqa: F401  # turns telemetry off, so it must come before onnxruntime

# isort: split
import miniaudio
import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from foretype.speech.natural import CONFIG, NETWORK, USUAL_RATE
from foretype.text.tokens import split_sentences

LONG_SENTENCE = 60  # characters; a longer one starts to sound once its first clause is made
MAX_PIECE = 250  # characters; memory grows with the square of a piece's length
GAP_SECONDS = 0.15  # after each piece; it also outlasts the device's buffer, so nothing is cut off
PERIOD_MS = 20
SAMPLE_BYTES = 2


class Voice:
    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        network = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        config = PiperConfig.from_dict(json.loads((folder / CONFIG).read_bytes()))
        self._piper, self.sample_rate = PiperVoice(network, config), config.sample_rate

    def sound(self, piece: str, rate: int) -> bytes:
        """16-bit samples of a sentence, or of a part of one."""
        piper, phonemes = self._piper, list[str]()
        for part in piper.phonemize(piece):  # Piper takes the stop of `Dr.` to end a sentence
            if phonemes[-1:] == ["."]:
                phonemes.pop()
            phonemes += [" ", *part] if phonemes else part
        if not phonemes:
            return b""
        pace = SynthesisConfig(length_scale=piper.config.length_scale * USUAL_RATE / rate)
        sound = np.asarray(piper.phoneme_ids_to_audio(piper.phonemes_to_ids(phonemes), pace))
        loud = sound * (32000 / max(float(np.abs(sound).max()), 0.01))
        return np.pad(loud, (0, int(GAP_SECONDS * self.sample_rate))).astype("<i2").tobytes()


def pieces(text: str) -> list[str]:
    return [
        piece
        for sentence in split_sentences(text)
        for clause in (
            re.split(r"(?<=[,;:]) ", sentence) if len(sentence) > LONG_SENTENCE else [sentence]
        )
        for piece in textwrap.wrap(clause, MAX_PIECE)
    ]


def play(sounds: Iterable[bytes], sample_rate: int, stopped: threading.Event) -> None:
    """The device is opened each time: it may have changed, and an open one costs power."""
    waiting = bytearray()

    def feed() -> Generator[bytes, int, None]:
        size = 0
        while True:
            block = bytes(waiting[:size])
            del waiting[: len(block)]
            size = (yield block) * SAMPLE_BYTES

    # The null backend takes any sound and plays none.
    backends = [backend for backend in miniaudio.Backend if backend != miniaudio.Backend.NULL]
    with miniaudio.PlaybackDevice(
        nchannels=1, sample_rate=sample_rate, buffersize_msec=PERIOD_MS, backends=backends
    ) as device:
        next(feeder := feed())
        for sound in sounds:
            waiting += sound
            if not device.running:
                device.start(feeder)
        while waiting and not stopped.wait(PERIOD_MS / 1000):
            if not device.running:
                raise miniaudio.MiniaudioError("the device has gone")


class Server:
    """A prepared phrase waits for no synthesis, and no other text waits for the preparing."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._ahead, self._now, self._player = (ThreadPoolExecutor(1) for _ in range(3))
        self._prepared: dict[tuple[str, int], Future[bytes]] = {}
        self._stopped = threading.Event()

    def serve(self) -> None:
        for request in map(json.loads, sys.stdin):
            if "say" in request:
                self._stopped = threading.Event()
                sounds = [self._sound(piece, request["rate"]) for piece in pieces(request["say"])]
                self._player.submit(self._say, sounds, request["output"], self._stopped)
            elif "prepare" in request:
                for piece in pieces("\n".join(request["prepare"])):
                    if (key := (piece, request["rate"])) not in self._prepared:
                        self._prepared[key] = self._ahead.submit(self._voice.sound, *key)
            else:
                self._stopped.set()

    def _sound(self, piece: str, rate: int) -> Future[bytes]:
        prepared = self._prepared.get((piece, rate))
        if prepared and (prepared.running() or prepared.done()):
            return prepared
        return self._now.submit(self._voice.sound, piece, rate)

    def _say(self, sounds: list[Future[bytes]], output: str | None, stop: threading.Event) -> None:
        def each_when_made() -> Iterable[bytes]:
            for sound in sounds:
                while not (sound.done() or stop.is_set()):
                    time.sleep(0.005)
                if stop.is_set():
                    return
                yield sound.result()

        try:
            if output:
                with wave.open(output, "wb") as file:
                    file.setparams((1, SAMPLE_BYTES, self._voice.sample_rate, 0, "NONE", ""))
                    file.writeframes(b"".join(each_when_made()))
            else:
                play(each_when_made(), self._voice.sample_rate, stop)
            print("played", flush=True)
        except miniaudio.MiniaudioError:
            print("unheard", flush=True)
        except Exception:
            os._exit(1)
        for sound in sounds:
            sound.cancel()


if __name__ == "__main__":
    try:
        Server(Voice(Path(sys.argv[1]))).serve()
    finally:
        os._exit(0)  # without waiting for what is being made or played
