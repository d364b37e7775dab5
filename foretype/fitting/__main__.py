"""python -m foretype.fitting CORPORA WORK_FOLDER [NETWORK...]: rewrites store/data/mixture.npz."""

import sys
from pathlib import Path

import numpy as np

from foretype.building import reference
from foretype.building.build import build_model
from foretype.building.corpus import read_corpus
from foretype.fitting import descent, episodes, examples
from foretype.prediction.network import load_networks, save_networks
from foretype.settings import Settings

# For each network: how its examples are made, episodes, hidden units and epochs.
_PLANS = {
    "gate": (examples.for_gate, 350, 48, 12),
    "ranker": (examples.for_ranker, 210, 24, 5),
    "neural_ranker": (examples.for_ranker, 49, 16, 12),
}


def main(corpora: Path, work: Path, names: list[str]) -> None:
    kept, held_out = episodes.split(corpora / "train")
    model = work / "held_out.db"
    if not model.exists():
        english = reference.from_word_lists(corpora / "wordlists")
        build_model(read_corpus(kept.items()), english, model, episodes.EVERYDAY, print)
    for seed, (name, (make, count, hidden, epochs)) in enumerate(_PLANS.items()):
        if name in names:
            settings = Settings(base_model=str(model), neural="neural" in name, spelling="american")
            words = examples.words_of(episodes.episodes(held_out, count, seed), settings)
            features, offsets, payoffs = map(np.array, zip(*make(words), strict=True))
            np.savez(work / name, features, offsets, payoffs)
            network, before, after = descent.fit(features, offsets, payoffs, hidden, epochs)
            save_networks(load_networks() | {name: network})
            print(f"{name}: {len(features):,} examples; loss {before:.3f} -> {after:.3f} nats")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or list(_PLANS))
