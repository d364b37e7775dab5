"""The base model's file: a read-only SQLite database of words, tag codes and phrase mappings.

A context of up to three word ids is one integer, the last word in the lowest bits. Its row
packs one 32-bit record for each successor, likeliest first: the word id, then a 7-bit
logarithm of its probability in each of the two registers. The first record is the row's
own: how often the context was seen, and the probability left for shorter contexts.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from store.disk import sqlite_uri
from store.errors import StoreError

BUNDLED = Path(__file__).parent / "data" / "english.db"
FORMAT = 1
ID_BITS = 18
MAX_ID = (1 << ID_BITS) - 1
TAGS_PER_WORD = 3
_NATS_PER_STEP = 0.12
_STEPS = np.array(np.divmod(np.arange(1 << 14), 128))
_PROBABILITIES = np.exp(-_NATS_PER_STEP * _STEPS).astype(np.float32)
"""In each register, by a record's low 14 bits."""

WORD_FIELDS = np.dtype(
    [
        ("rarity", "u1", 2),  # -10 ln(probability) in each register
        ("offered_from", "u1"),  # letters to type first; NEVER for an offensive word
        ("tag_codes", "u1", TAGS_PER_WORD),
        ("tag_shares", "u1", TAGS_PER_WORD),  # of 255
    ]
)
NEVER = 255


@dataclass(frozen=True)
class Words:
    """The vocabulary, by id: punctuation first, then words in order of their folded spelling."""

    forms: list[str]
    fields: NDArray[np.void]
    spellings: NDArray[np.int64]
    """Pairs of ids: American, British."""


def pack(ids: NDArray[np.int64], probabilities: NDArray[np.float32]) -> NDArray[np.uint32]:
    steps = np.rint(-np.log(np.maximum(probabilities, 1e-30)) / _NATS_PER_STEP)
    general, everyday = np.clip(steps, 0, 127).astype(np.uint32)
    return np.asarray(ids.astype(np.uint32) << 14 | general << 7 | everyday, dtype="<u4")


def commonest_tags(counts: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """From counts by word and tag, the `tag_codes` and `tag_shares` fields."""
    codes = np.argsort(-counts, axis=1, kind="stable")[:, :TAGS_PER_WORD]
    top = np.take_along_axis(counts, codes, axis=1)
    return codes, np.rint(255 * top / np.maximum(top.sum(axis=1, keepdims=True), 1))


def write(
    path: Path,
    words: Words,
    mappings: Iterable[tuple[int, bytes]],
    tags: Sequence[tuple[str, str]],
    tag_counts: NDArray[np.int64],
) -> None:
    """Write a new model. Its format number comes last, so an unfinished file is never read."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.executescript("""
                PRAGMA journal_mode = OFF;
                CREATE TABLE words (id INTEGER PRIMARY KEY, form TEXT, fields BLOB);
                CREATE TABLE spellings (american INTEGER PRIMARY KEY, british INTEGER);
                CREATE TABLE phrase_mappings (context INTEGER PRIMARY KEY, successors BLOB);
                CREATE TABLE tag_codes (code INTEGER PRIMARY KEY, tag TEXT, meaning TEXT);
                CREATE TABLE tag_mappings (second_last INTEGER, last INTEGER, next_counts BLOB);
            """)
            rows = zip(range(MAX_ID), words.forms, map(np.void.tobytes, words.fields), strict=False)
            db.executemany("INSERT INTO words VALUES (?, ?, ?)", rows)
            db.executemany("INSERT INTO spellings VALUES (?, ?)", words.spellings.tolist())
            db.executemany("INSERT INTO phrase_mappings VALUES (?, ?)", mappings)
            db.executemany(
                "INSERT INTO tag_codes VALUES (?, ?, ?)", ((n, *tag) for n, tag in enumerate(tags))
            )
            db.executemany(
                "INSERT INTO tag_mappings VALUES (?, ?, ?)",
                (
                    (first, second, tag_counts[first, second].astype("<u4").tobytes())
                    for first, second in np.argwhere(tag_counts.any(axis=2)).tolist()
                ),
            )
            db.commit()
            db.execute(f"PRAGMA user_version = {FORMAT}")
    except sqlite3.Error as error:
        raise StoreError(f"Cannot write the model {path}: {error}.") from error


class BaseModelFile:
    """Reads a base model. Any thread may use it."""

    def __init__(self, path: Path = BUNDLED) -> None:
        try:
            uri = sqlite_uri(path.resolve(), "mode=ro&immutable=1")
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            self._db.execute("SELECT successors FROM phrase_mappings LIMIT 1")
        except sqlite3.Error as error:
            raise StoreError(f"Cannot read the base model {path}: {error}.") from error
        if version != FORMAT:
            raise StoreError(f"{path} is unfinished or from another version: build it again.")

    def words(self) -> Words:
        # One string for each column loads eight times faster than a tuple for each row.
        # In hex, because SQLite 3.36 ends a concatenation at its first zero byte.
        forms, fields = self._db.execute(
            "SELECT group_concat(form, ' '), group_concat(hex(fields), '') FROM words"
        ).fetchone()
        pairs = self._db.execute("SELECT american, british FROM spellings").fetchall()
        spellings = np.array(pairs, dtype=np.int64).reshape(-1, 2)
        return Words(forms.split(" "), np.frombuffer(bytes.fromhex(fields), WORD_FIELDS), spellings)

    def successors(self, context: int) -> tuple[NDArray[np.intp], NDArray[np.float32]] | None:
        """A context's records: their ids, and a row of probabilities for each register."""
        row = self._db.execute(
            "SELECT successors FROM phrase_mappings WHERE context = ?", (context,)
        ).fetchone()
        if row is None:
            return None
        records = np.frombuffer(row[0], "<u4").astype(np.intp)
        return records >> 14, _PROBABILITIES.take(records & 16383, axis=1)

    def tag_counts(self, size: int) -> NDArray[np.float32]:
        """How often each tag followed each two tags."""
        counts = np.zeros((size, size, size), np.float32)
        for first, second, packed in self._db.execute("SELECT * FROM tag_mappings"):
            counts[first, second] = np.frombuffer(packed, "<u4")
        return counts
