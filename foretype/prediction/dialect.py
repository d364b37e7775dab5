"""American or British spelling, applied to whatever any predictor says."""

import locale
import os

import numpy as np

from foretype.prediction.successors import Vector
from foretype.prediction.vocabulary import Vocabulary

_BRITISH_REGIONS = {"GB", "IE", "AU", "NZ", "ZA", "IN", "SG", "HK", "NG", "KE", "MT"}
# One way only: an American may well write of a mummy.
_ALSO_IN_BRITAIN = [
    ("mom", "mum"), ("Mom", "Mum"), ("moms", "mums"), ("mom's", "mum's"), ("mommy", "mummy"),
    ("math", "maths"), ("pajama", "pyjama"),
]  # fmt: skip


def spelling_of_locale() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    region = name.partition(".")[0].rpartition("_")[2]
    return "british" if region in {*_BRITISH_REGIONS, "United Kingdom"} else "american"


class Dialect:
    def __init__(self, vocabulary: Vocabulary, spelling: str) -> None:
        american, british = vocabulary.spellings.T.copy()
        is_british = (spelling_of_locale() if spelling == "locale" else spelling) == "british"
        if is_british:
            pairs = [[vocabulary.id_of(word) for word in pair] for pair in _ALSO_IN_BRITAIN]
            american, british = np.concatenate([vocabulary.spellings, pairs]).T.copy()
        self._other, self._ours = (american, british) if is_british else (british, american)
        self.respelt = dict(zip(self._other.tolist(), self._ours.tolist(), strict=True))
        """The ids of the other spelling, and ours for each."""

    def respell(self, vector: Vector) -> Vector:
        vector[self._ours] += vector[self._other]
        vector[self._other] = 0
        return vector
