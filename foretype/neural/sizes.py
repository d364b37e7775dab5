"""The sizes of the model, and which of them suit this machine and this writer."""

import os
import timeit
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foretype.neural.folder import WEIGHTS, DamagedModelError, ModelError

TOKENS_AHEAD = 32
"""The most that are computed between two keys."""
_TOKENS_NEEDED = 8  # the listed words and the typed one: with fewer, lists go without the model
_SLOWEST_SECONDS = 1.0  # for those, unless the writer leaves longer between keys
_SPEED_AGAINST_FLOATS = 0.65  # the 8-bit kernel's, as measured with AVX2
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Size(NamedTuple):
    name: str
    download_mb: int
    installed_mb: int
    memory_mb: int
    """What it adds to the editor's."""
    gain: str
    """More keys saved in 100 than with no model."""
    cores: int
    """The most that it uses."""
    weight: float
    """In the mixture, against that of the count-based predictors together."""
    worth_reading: float
    """The probability above which it reads a phrase, to go on with it."""

    @property
    def repository(self) -> str:
        return f"HuggingFaceTB/SmolLM2-{self.name}"

    @property
    def revision(self) -> str:
        return _REVISIONS[self.name]

    @property
    def threads(self) -> int:
        return min(self.cores, os.cpu_count() or 1)

    def seconds(self, tokens: int) -> float:
        """An estimate for this machine. A token takes one multiplication for each byte."""
        speed = _multiplications_a_second() * _SPEED_AGAINST_FLOATS * self.threads
        return tokens * self.installed_mb * 10**6 / speed


SIZES = {
    size.name: size
    for size in (
        Size("135M", 271, 146, 325, "4 to 10", cores=1, weight=0.75, worth_reading=0.3),
        Size("360M", 726, 388, 640, "4 to 12", cores=2, weight=0.8, worth_reading=0.2),
        Size("1.7B", 3425, 1768, 2300, "5 to 14", cores=2, weight=0.85, worth_reading=0.08),
    )
}
_REVISIONS = {
    "135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    "1.7B": "effd688a12921b4cc83e3312b6feb579f70f9c71",
}
DEFAULT_SIZE = "135M"


def size_of(folder: Path) -> Size:
    """The nearest to a converted model, whose name may be that of any folder."""
    try:
        megabytes = (folder / WEIGHTS).stat().st_size / 10**6
    except OSError as error:
        raise DamagedModelError(folder) from error
    return min(SIZES.values(), key=lambda size: abs(size.installed_mb - megabytes))


def recommended(key_seconds: float | None) -> Size:
    """The largest that thinks ahead between two keys, in half the memory; else the smallest."""
    smallest, *larger = SIZES.values()
    fitting = [
        size
        for size in larger
        if key_seconds
        and size.seconds(TOKENS_AHEAD) <= key_seconds
        and size.memory_mb <= memory_mb("total") / 2
    ]
    return [smallest, *fitting][-1]


def require_memory(size: Size) -> None:
    if size.memory_mb > (free := memory_mb("available")):
        raise unsuited(size, f"it needs {size.memory_mb} MB of memory, and {free} MB are free")


def require_speed(folder: Path, key_seconds: Callable[[], float | None]) -> None:
    size = size_of(folder)
    seconds = size.seconds(_TOKENS_NEEDED)
    if seconds > _SLOWEST_SECONDS and seconds > (key_seconds() or 0):
        raise unsuited(size, f"it would need {seconds:.1f} seconds for each key on this machine")


def unsuited(size: Size, reason: str) -> ModelError:
    return ModelError(
        f"The {size.name} neural model is left out: {reason}. 'foretype model' compares the sizes."
    )


def memory_mb(figure: str) -> int:
    """The "total" or the "available", within a container's limit."""
    import psutil

    limits = [getattr(psutil.virtual_memory(), figure)]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no container, or "max"
            limits.append(int(Path(path).read_bytes()))
    return int(min(limits)) // 10**6


@cache
def _multiplications_a_second() -> float:
    """On one core. The best of several short tries, so that a busy moment does not count."""
    import numpy as np

    side = 256
    square = np.ones((side, side), np.float32)
    return side**3 / min(timeit.repeat(lambda: square @ square, number=1, repeat=20))
