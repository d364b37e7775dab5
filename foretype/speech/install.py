"""Installs and removes natural voices. A voice takes its place only once it has spoken."""

import os
import shutil
import wave
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from foretype.errors import ForetypeError
from foretype.speech.natural import (
    CONFIG,
    NETWORK,
    USUAL_RATE,
    NaturalVoice,
    installed_voices,
    missing_library,
    voices_folder,
)
from store.disk import move

REPOSITORY = "rhasspy/piper-voices"


class Offer(NamedTuple):
    about: str
    megabytes: int


# Each one's model card gives its recordings as public domain. Many other Piper voices are trained
# on recordings that are licensed for research alone, so check the card before adding one.
OFFERS = {
    "en_US-john-medium": Offer("American, male", 64),
    "en_US-ljspeech-medium": Offer("American, female", 64),
    "en_GB-cori-high": Offer("British, female; slower to start", 114),
}
DEFAULT_VOICE = "en_US-john-medium"


def install(source: str, progress: Callable[[str, float], None] = lambda *_: None) -> str:
    """Download one of OFFERS, or copy a Piper `.onnx` file. Returns the voice's name."""
    if problem := missing_library():
        raise ForetypeError(problem)
    files = None if source in OFFERS else _own_files(source)
    name = (files[1].stem.lstrip(".") or "own") if files else source
    try:
        voices_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=voices_folder()) as temporary:
            staging, place = Path(temporary), voices_folder() / name
            files = files or fetch(name, staging, lambda done: progress("Downloading", done))
            (built := staging / "new").mkdir()
            for file, copy in zip(files, (CONFIG, NETWORK), strict=True):
                shutil.copyfile(file, built / copy)
            progress("Verifying", 0)
            if not _speaks(built, staging / "probe.wav"):
                raise ForetypeError(f"{source} or its .json file is damaged, or not a Piper voice.")
            if place.exists():
                with suppress(OSError):  # it keeps its age, which decides the default voice
                    shutil.copystat(place / CONFIG, built / CONFIG)
                place.rename(staging / "old")
            move(built, place)
    except OSError as error:
        raise ForetypeError(
            f"Cannot install the voice ({error.filename or voices_folder()}): {error.strerror}."
        ) from error
    return name


def remove(name: str) -> None:
    """Delete a voice, and whatever a killed install left."""
    if name not in installed_voices():
        raise ForetypeError(f"No voice called '{name}' is installed. 'foretype voice' lists them.")
    try:
        for folder in (voices_folder() / name, *voices_folder().glob(".*/")):
            shutil.rmtree(folder)
    except OSError as error:
        raise ForetypeError(f"Cannot remove {error.filename}: {error.strerror}.") from error


def fetch(name: str, folder: Path, progress: Callable[[float], None]) -> list[Path]:
    """Download an offered voice's configuration and network."""
    from foretype.neural.download import download

    network = f"en/{name.replace('-', '/')}/{name}.onnx"
    files = [f"{network}.json", network]
    download(REPOSITORY, folder, progress, files, "give a voice's .onnx file")
    return [folder / file for file in files]


def _own_files(source: str) -> list[Path]:
    network = Path(source.removesuffix(".json"))
    if not os.path.isfile(network):  # noqa: PTH113  # Path raises if the name is too long
        raise ForetypeError(f"{source} is neither a voice's file nor one of {', '.join(OFFERS)}.")
    for config in (Path(f"{network}.json"), network.with_suffix(".json")):
        if config.is_file():
            return [config, network]
    raise ForetypeError(f"A Piper voice is two files: {network}.json must lie beside {network}.")


def _speaks(folder: Path, probe: Path) -> bool:
    with closing(NaturalVoice(folder)) as voice:
        voice.begin("Hello there.", USUAL_RATE, probe)
        if voice.finish() != "played":
            return False
    with wave.open(str(probe)) as sound:
        return any(sound.readframes(sound.getnframes()))
