"""Changes to what was learnt, gathered in temporary tables and merged in one short transaction.

Reading, tagging, counting and sorting take no lock on the profile and little memory, however
long the text. Until the merge, the profile is untouched.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from store.profile import Profile

COUNT_TABLES = {  # key columns, then counted columns
    "words": (("form", "topic"), ("count", "opening_count")),
    "phrase_mappings": (("context", "next", "earlier", "topic"), ("count",)),
    "word_tags": (("word", "tag_code"), ("count",)),
    "tag_mappings": (("second_last", "last", "next"), ("count",)),
}
_PAGE = 500


class Change(NamedTuple):
    """One sentence to add (sign 1) or to remove (sign -1)."""

    slot: int  # which of the batch's sources
    sign: int
    sentence_id: int | None  # an added sentence may take the place of a removed one
    text: str
    tag_codes: bytes | None  # None: not tagged yet


class Staging:
    """A connection has one staging area; making a Staging empties it."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._tables = {
            "incoming": "slot, text",
            "changes": ", ".join(Change._fields),
            "counted": ", ".join([*Change._fields, "initials", "word_count"]),
        }
        for table, (keys, counted) in COUNT_TABLES.items():
            columns = ", ".join(keys + counted)
            self._tables |= {f"staged_{table}": columns, f"summed_{table}": columns}
        for table, columns in self._tables.items():
            profile.rows(f"CREATE TEMP TABLE IF NOT EXISTS {table} ({columns})")
        profile.rows("CREATE INDEX IF NOT EXISTS temp.incoming_by_slot ON incoming(slot)")
        self.clear()

    def clear(self, *, keep_incoming: bool = False) -> None:
        for table in self._tables:
            if not (keep_incoming and table == "incoming"):
                self._profile.rows(f"DELETE FROM temp.{table}")

    def receive(self, slot: int, sentences: Iterable[str]) -> None:
        """Hold a source's new text. If `sentences` raises, none of it is held."""
        self._insert("incoming", ((slot, text) for text in sentences))

    def compare(self, slot: int, source_id: int | None, *, keep_common: bool) -> None:
        """Work out the changes that turn a source's stored sentences into the received ones."""
        if source_id is None or not keep_common:
            query = """
                SELECT :slot, -1, id, text, tag_codes FROM sentences WHERE source_id = :source
                UNION ALL SELECT :slot, 1, NULL, text, NULL FROM incoming WHERE slot = :slot"""
        else:
            query = """
                SELECT :slot, sign, id, text, tag_codes FROM (
                    SELECT -1 AS sign, id, text, tag_codes, id AS position,
                        row_number() OVER (PARTITION BY text ORDER BY id) AS occurrence
                    FROM sentences WHERE source_id = :source
                    UNION ALL SELECT 1, NULL, text, NULL, rowid,
                        row_number() OVER (PARTITION BY text ORDER BY rowid)
                    FROM incoming WHERE slot = :slot
                ) GROUP BY text, occurrence HAVING count(*) = 1 ORDER BY position"""
        self._profile.rows(f"INSERT INTO changes {query}", {"slot": slot, "source": source_id})

    def add_changes(self, changes: Iterable[Change]) -> None:
        self._insert("changes", changes)

    def change_count(self) -> int:
        return int(self._profile.value("SELECT count(*) FROM changes"))

    def changes(self) -> Iterator[list[Change]]:
        """The changes, a page at a time."""
        for start in range(0, self.change_count(), _PAGE):
            query = "SELECT * FROM changes WHERE rowid > ? ORDER BY rowid LIMIT ?"
            yield [Change(*row) for row in self._profile.rows(query, (start, _PAGE))]

    def add_counted(self, rows: Iterable[tuple[Any, ...]]) -> None:
        """Hold changes that are tagged, each followed by its initials and its number of words."""
        self._insert("counted", rows)

    def add_counts(self, counts: Mapping[str, Iterable[tuple[Any, ...]]]) -> None:
        for table, rows in counts.items():
            self._insert(f"staged_{table}", rows)

    def sum_counts(self) -> None:
        """Sum and sort now, so that the merge visits each page of the profile once."""
        for table, (keys, counted) in COUNT_TABLES.items():
            key, sums = ", ".join(keys), [f"sum({column})" for column in counted]
            self._profile.rows(
                f"INSERT INTO summed_{table} SELECT {key}, {', '.join(sums)} FROM staged_{table}"
                f" GROUP BY {key} HAVING {' OR '.join(sums)} ORDER BY {key}"
            )

    def unseen_words(self) -> list[str]:
        """The staged words that the profile does not hold yet, lower-cased."""
        query = """
            SELECT DISTINCT word FROM summed_word_tags AS staged
            WHERE NOT EXISTS (SELECT 1 FROM word_tags WHERE word = staged.word)"""
        return [word for (word,) in self._profile.rows(query)]

    def phrase_count(self) -> int:
        query = "SELECT count(*) FROM summed_phrase_mappings WHERE count > 0"
        return int(self._profile.value(query))

    def merge(self, source_ids: Mapping[int, int], tags: Sequence[tuple[str, str]]) -> None:
        """Apply everything, inside `profile.write()`. `source_ids` gives each slot's source."""
        run = self._profile.rows
        if not self.change_count():
            return
        self._profile.db.conn.create_function("source_of", 1, source_ids.__getitem__)
        self._merge_sentences()
        for table, (keys, counted) in COUNT_TABLES.items():
            key = ", ".join(keys)
            additions = ", ".join(f"{name} = {name} + excluded.{name}" for name in counted)
            run(
                f"INSERT INTO {table} ({key}, {', '.join(counted)}) SELECT * FROM summed_{table}"
                f" WHERE true ON CONFLICT DO UPDATE SET {additions}"
            )
            run(
                f"DELETE FROM {table} WHERE count <= 0"
                f" AND ({key}) IN (SELECT {key} FROM summed_{table} WHERE count < 0)"
            )
        if not self._profile.value("SELECT 1 FROM tag_codes LIMIT 1"):
            for code, (tag, meaning) in enumerate(tags):
                run("INSERT INTO tag_codes VALUES (?, ?, ?)", (code, tag, meaning))
        self._profile.raise_revision()

    def _merge_sentences(self) -> None:
        run = self._profile.rows
        run("""
            INSERT INTO sentences_fts (sentences_fts, rowid, text)
            SELECT 'delete', sentence_id, text FROM counted WHERE sign < 0 ORDER BY sentence_id""")
        highest_id = self._profile.value("SELECT coalesce(max(id), 0) FROM sentences")
        run("DELETE FROM sentences WHERE id IN (SELECT sentence_id FROM counted WHERE sign < 0)")
        added = "coalesce(sentence_id, ? + rowid)"
        run(
            "INSERT INTO sentences (id, source_id, text, tag_codes, initials)"
            f" SELECT {added}, source_of(slot), text, tag_codes, initials"
            " FROM counted WHERE sign > 0",
            (highest_id,),
        )
        run(
            "INSERT INTO sentences_fts (rowid, text)"
            f" SELECT {added}, text FROM counted WHERE sign > 0",
            (highest_id,),
        )
        totals = "SELECT sum(sign * word_count), source_of(slot) FROM counted GROUP BY slot"
        for total in run(totals):
            run("UPDATE sources SET word_count = word_count + ? WHERE id = ?", total)

    def _insert(self, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
        places = ", ".join("?" for _ in self._tables[table].split(","))
        with self._profile.guard(), self._profile.db.atomic():
            self._profile.db.conn.executemany(f"INSERT INTO temp.{table} VALUES ({places})", rows)
