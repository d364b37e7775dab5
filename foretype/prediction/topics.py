"""Works out the likely topic of a text from its words (naive Bayes)."""

import numpy as np

from foretype.prediction.history import History
from foretype.prediction.successors import Ids

_SMOOTHING_WORDS = 2000
_MARGIN = 2.0  # nats by which a topic must lead


class TopicFinder:
    def __init__(self, history: History) -> None:
        self._names = list(history.topics) if any(history.topics) else []
        if not self._names:
            return
        self._ids = np.unique(np.concatenate([ids for ids, _ in history.topics.values()]))
        counts = np.zeros((len(self._ids), len(self._names)), np.float32)
        for column, (ids, uses) in enumerate(history.topics.values()):
            counts[np.searchsorted(self._ids, ids), column] = uses
        pooled = counts.sum(axis=1, keepdims=True) / counts.sum()
        smoothing = min(_SMOOTHING_WORDS, counts.sum() / len(self._names) / 2)
        self._scores = np.log((counts + smoothing * pooled) / (counts.sum(axis=0) + smoothing))

    def likely(self, words: Ids) -> str:
        """The topic that these words point to; "" if none stands out."""
        if len(self._names) < 2:
            return "".join(self._names)
        rows = np.searchsorted(self._ids, words).clip(max=len(self._ids) - 1)
        scores = self._scores[rows[self._ids[rows] == words]].sum(axis=0)
        second, best = scores.argsort()[-2:]
        return self._names[best] if scores[best] - scores[second] > _MARGIN else ""
