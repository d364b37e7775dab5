"""Networks with one hidden layer, small enough to run between two keys, and their file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foretype.errors import ForetypeError
from foretype.model.vocabulary import Vector
from store.base_model import BUNDLED

WEIGHTS = BUNDLED.with_name("mixture.npz")
FORMAT = 2  # rises when the file's layout changes, or a feature changes meaning but not its name
_ZERO = np.zeros((), np.float32)  # a Python number would be converted at each call


class Weights(NamedTuple):
    inner: Vector
    inner_bias: Vector
    outer: Vector
    outer_bias: Vector

    def __call__(self, features: Vector) -> Vector:
        hidden = features.dot(self.inner)
        hidden += self.inner_bias
        return np.maximum(hidden, _ZERO, out=hidden).dot(self.outer) + self.outer_bias


class Network(NamedTuple):
    """Weights, with the names of the inputs and outputs that they were fitted for."""

    weights: Weights
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def fitted_for(self, inputs: Sequence[str], outputs: Sequence[str]) -> Weights:
        if (self.inputs, self.outputs) != (tuple(inputs), tuple(outputs)):
            raise ForetypeError(f"{WEIGHTS} was fitted for other features: fit it again.")
        return self.weights


def load_networks(path: Path = WEIGHTS) -> dict[str, Network]:
    with np.load(path) as arrays:
        if arrays["format"] != FORMAT:
            raise ForetypeError(f"{path} is from another version of Foretype.")
        return {
            name: Network(
                Weights(*(arrays[f"{name}.{field}"] for field in Weights._fields)),
                *(tuple(arrays[f"{name}.{side}"].tolist()) for side in ("inputs", "outputs")),
            )
            for name in arrays["networks"].tolist()
        }


def save_networks(networks: dict[str, Network], path: Path = WEIGHTS) -> None:
    arrays = {"format": np.array(FORMAT), "networks": np.array(sorted(networks))}
    for name, (weights, inputs, outputs) in sorted(networks.items()):
        arrays |= {f"{name}.{key}": a.astype(np.float32) for key, a in weights._asdict().items()}
        arrays |= {f"{name}.inputs": np.array(inputs), f"{name}.outputs": np.array(outputs)}
    np.savez_compressed(path, allow_pickle=False, **arrays)
