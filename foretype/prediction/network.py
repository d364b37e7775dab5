"""A network with one hidden layer, small enough to run between two keys."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from foretype.prediction.successors import Vector
from store.base_model import BUNDLED

WEIGHTS = BUNDLED.with_name("mixture.npz")


class Network(NamedTuple):
    inner: Vector
    inner_bias: Vector
    outer: Vector
    outer_bias: Vector

    def __call__(self, features: Vector) -> Vector:
        hidden = features.dot(self.inner)
        hidden += self.inner_bias
        return np.maximum(hidden, 0, out=hidden).dot(self.outer) + self.outer_bias


def load_networks(path: Path = WEIGHTS) -> dict[str, Network]:
    with np.load(path) as arrays:
        names = {key.partition(".")[0] for key in arrays}
        return {name: Network(*(arrays[f"{name}.{f}"] for f in Network._fields)) for name in names}


def save_networks(networks: dict[str, Network], path: Path = WEIGHTS) -> None:
    arrays = {
        f"{name}.{field}": values.astype(np.float32)
        for name, network in networks.items()
        for field, values in network._asdict().items()
    }
    np.savez(path, allow_pickle=False, **arrays)
