"""Counts the parts of speech of each word, and which follow which."""

from array import array
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from foretype.building.entries import Entries
from foretype.grammar.tagger import load_tagger
from foretype.grammar.tags import TAGS

_ENOUGH_TOKENS = 3_000_000
_RARE = 100


def count_tags(entries: Entries) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Counts by entry and tag, and by three tags in a row.

    A large corpus is sampled: every few sentences, and all that hold a rare word.
    """
    tokens, size = entries.tokens, len(TAGS)
    starts = np.flatnonzero(tokens == 0)
    regular = np.arange(len(starts)) % (1 + len(tokens) // _ENOUGH_TOKENS) == 0
    has_rare_word = np.minimum.reduceat(np.bincount(tokens)[tokens], starts) < _RARE
    tagger = load_tagger()
    ids, codes, sequences = array("i"), bytearray(), bytearray()
    spans = pairwise([*starts.tolist(), len(tokens)])
    for (start, end), is_regular, is_rare in zip(spans, regular, has_rare_word, strict=True):
        if (is_regular or is_rare) and (sentence := tokens[start + 1 : end].tolist()):
            forms = [entries.forms[token] for token in sentence]
            tags = tagger.tag([forms[0][:1].upper() + forms[0][1:], *forms[1:]])
            ids.extend(sentence)
            codes += tags
            if is_regular:
                sequences += b"\0\0" + tags
    by_word = np.zeros((len(entries.forms), size), np.int64)
    np.add.at(by_word, (np.frombuffer(ids, np.int32), np.frombuffer(codes, np.uint8)), 1)
    run = np.frombuffer(sequences, np.uint8)
    in_a_row = np.zeros((size, size, size), np.int64)
    np.add.at(in_a_row, (run[:-2], run[1:-1], run[2:]), 1)
    in_a_row[:, :, 0] = 0
    return by_word, in_a_row
