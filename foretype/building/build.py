"""The steps from a corpus to a base model's file."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foretype.building import closeness, kneser_ney
from foretype.building.corpus import Corpus
from foretype.building.entries import Entries, choose_entries
from foretype.building.kneser_ney import Estimate, Floats
from foretype.building.pruning import packed_rows
from foretype.building.reference import Reference
from foretype.building.tagging import count_tags
from foretype.files import write_atomically
from foretype.grammar.tags import TAGS
from foretype.text.tokens import MARKS, is_word
from store import base_model
from store.errors import ForetypeError

ORDER = 4
MAPPING_BYTES = 36_000_000  # with the vocabulary and SQLite's slack, the file stays under 40 MB
_REFERENCE_SHARE = 0.35


def build_model(
    corpus: Corpus,
    reference: Reference,
    output: Path,
    examples: str | None = None,
    report: Callable[[str], None] = lambda step: None,
) -> int:
    """Write the model, and return its number of words.

    `examples` names the corpus's file of everyday messages, if it has one.
    """
    if not any(map(is_word, corpus.forms)):
        raise ForetypeError("There are no words to build a model from.")
    report("Choosing the vocabulary")
    entries = choose_entries(corpus, reference)
    words = entries.usual[entries.tokens]
    frequencies = _frequencies(entries, reference)
    prior = frequencies**0.75 / (frequencies**0.75).sum()
    report("Counting phrases")
    orders = kneser_ney.index(entries.tokens, words, ORDER)
    weights = closeness.like_english(words, frequencies, len(MARKS))
    general = everyday = kneser_ney.estimate(orders, weights, prior)
    if examples:
        weights = closeness.like_examples(words, corpus.spans[examples], len(prior))
        everyday = kneser_ney.estimate(orders, weights, prior)
    report("Tagging")
    word_tags, tag_sequences = count_tags(entries)
    fields = np.zeros(len(prior), base_model.WORD_FIELDS)
    for register, estimates in enumerate((general, everyday)):
        fields["rarity"][:, register] = _rarity(estimates[0], orders[0].word, prior)
    fields["offered_from"] = [reference.first_offered(form.lower()) for form in entries.forms]
    fields["tag_codes"], fields["tag_shares"] = base_model.commonest_tags(word_tags)
    report("Pruning and writing")
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "model.db"
        base_model.write(
            draft,
            base_model.Words(entries.forms, fields, _spellings(entries, reference)),
            packed_rows(orders, [general, everyday], MAPPING_BYTES),
            TAGS,
            tag_sequences,
        )
        write_atomically(output, draft.read_bytes())
    return len(entries.forms) - len(MARKS)


def _frequencies(entries: Entries, reference: Reference) -> Floats:
    listed = np.array([reference.frequencies.get(form.lower(), 1e-8) for form in entries.forms])
    is_usual = entries.usual == np.arange(len(listed))
    return np.where(is_usual, listed, 0.03 * listed).astype(np.float32)


def _rarity(unigrams: Estimate, seen: NDArray[np.int32], prior: Floats) -> Floats:
    probabilities = unigrams.left_over[0] * prior
    probabilities[seen] += unigrams.own
    mixed = (1 - _REFERENCE_SHARE) * probabilities + _REFERENCE_SHARE * prior
    return np.asarray(np.rint(-10 * np.log(mixed)).clip(0, 255))


def _spellings(entries: Entries, reference: Reference) -> NDArray[np.int64]:
    ids = {form: number for number, form in enumerate(entries.forms)}
    pairs = [(ids[us], ids[uk]) for us, uk in reference.british.items() if us in ids and uk in ids]
    return np.array(pairs, np.int64).reshape(-1, 2)
