"""The rows that say where text came from, and the taken suggestions that go with them."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from store.profile import Profile


class Source(NamedTuple):
    id: int
    kind: str
    name: str
    topic: str
    learnt_at: str
    word_count: int
    version: int
    fingerprint: str


TakenRow = tuple[str, str, list[str]]
"""Context, suggestion, and the spelling errors that it mended."""
_SELECT = f"SELECT {', '.join(Source._fields)} FROM sources"


def _first(profile: Profile, clause: str, *parameters: object) -> Source | None:
    rows = profile.rows(f"{_SELECT} WHERE {clause} LIMIT 1", parameters)
    return Source(*rows[0]) if rows else None


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def by_id(profile: Profile, source_id: int | None) -> Source | None:
    return _first(profile, "id = ?", source_id)


def document(profile: Profile, name: str) -> Source | None:
    return _first(profile, "kind = 'document' AND name = ?", name)


def last_message(profile: Profile, name: str | None = None) -> Source | None:
    return _first(
        profile,
        "kind = 'message' AND word_count > 0 AND name = coalesce(?, name)"
        " ORDER BY (SELECT max(id) FROM sentences WHERE source_id = sources.id) DESC",
        name,
    )


def newest_first(profile: Profile) -> Iterable[Source]:
    ordered = f"{_SELECT} ORDER BY julianday(learnt_at) DESC, id DESC"
    return map(Source._make, profile.stream(ordered))


def topics(profile: Profile) -> list[str]:
    return [row[0] for row in profile.rows("SELECT DISTINCT topic FROM sources WHERE topic != ''")]


def sentences_of(profile: Profile, source_id: int, limit: int = -1) -> list[str]:
    query = "SELECT text FROM sentences WHERE source_id = ? ORDER BY id LIMIT ?"
    return [text for (text,) in profile.rows(query, (source_id, limit))]


def create(profile: Profile, kind: str, name: str, topic: str) -> int:
    query = "INSERT INTO sources (kind, name, topic, learnt_at) VALUES (?, ?, ?, ?) RETURNING id"
    return int(profile.value(query, (kind, name, topic, _now())))


def mark_learnt(profile: Profile, source_id: int, name: str, topic: str, fingerprint: str) -> None:
    profile.rows(
        "UPDATE sources SET name = ?, topic = ?, fingerprint = ?, learnt_at = ?,"
        " version = version + 1 WHERE id = ?",
        (name, topic, fingerprint, _now(), source_id),
    )


def make_message(profile: Profile, source_id: int) -> None:
    """Keep a document's text as a message, and free its name for a new text."""
    profile.rows("UPDATE sources SET kind = 'message' WHERE id = ?", (source_id,))


def rename(profile: Profile, source_id: int, name: str) -> None:
    profile.rows("UPDATE sources SET name = ? WHERE id = ?", (name, source_id))


def delete(profile: Profile, source_id: int) -> None:
    """Remove a source whose sentences have been unlearnt."""
    profile.rows("DELETE FROM taken WHERE source_id = ?", (source_id,))
    profile.rows("DELETE FROM sources WHERE id = ?", (source_id,))


def request_scrub(profile: Profile) -> None:
    profile.rows("UPDATE profile SET needs_scrub = 1")


def taken_in(profile: Profile, source_id: int) -> list[TakenRow]:
    query = "SELECT context, suggestion, slips FROM taken WHERE source_id = ? ORDER BY id"
    return [(*row[:2], json.loads(row[2])) for row in profile.rows(query, (source_id,))]


def set_taken(profile: Profile, source_id: int, rows: Iterable[TakenRow]) -> None:
    profile.rows("DELETE FROM taken WHERE source_id = ?", (source_id,))
    for context, suggestion, slips in rows:
        profile.rows(
            "INSERT INTO taken (source_id, context, suggestion, slips, credit)"
            " VALUES (?, ?, ?, ?, '{}')",  # no release after 0.1.0 reads `credit`
            (source_id, context, suggestion, json.dumps(slips)),
        )
    profile.raise_revision()


def taken_texts(profile: Profile, source_id: int | None = None) -> list[tuple[int, str]]:
    """Each taken record's id, and all the words that it holds; of one source, or of all."""
    where = "" if source_id is None else "WHERE source_id = :id"
    query = f"SELECT id, context, suggestion, slips FROM taken {where}"
    rows = profile.rows(query, {"id": source_id})
    return [(row[0], " ".join([*row[1:3], *json.loads(row[3])])) for row in rows]


def delete_taken(profile: Profile, taken_id: int) -> None:
    """Remove a taken record, and its source if that held nothing else."""
    with profile.write():
        source_id = profile.value("DELETE FROM taken WHERE id = ? RETURNING source_id", (taken_id,))
        profile.rows(
            "DELETE FROM sources WHERE id = :id AND version = 0"
            " AND NOT EXISTS (SELECT 1 FROM taken WHERE source_id = :id)",
            {"id": source_id},
        )


# A sentence in more texts than this, such as a sign-off, is no evidence and makes the join slow.
_MOST_TEXTS = 20

_REPEATED_SOURCES = """
    WITH common AS (SELECT text FROM incoming GROUP BY text HAVING count(DISTINCT slot) > :most),
    new AS (
        SELECT slot, text, sum(length(text)) OVER (PARTITION BY slot) AS size
        FROM (SELECT DISTINCT slot, text FROM incoming WHERE text NOT IN common)
    ),
    old AS (
        SELECT source_id, text, sum(length(text)) OVER (PARTITION BY source_id) AS size
        FROM (
            SELECT DISTINCT source_id, text FROM sentences
            WHERE source_id IN (SELECT value FROM json_each(:ids)) AND text NOT IN common
        )
    )
    SELECT slot, source_id FROM old JOIN new USING (text) GROUP BY slot, source_id
    HAVING sum(length(text)) = old.size OR 2 * sum(length(text)) > max(old.size, new.size)
    ORDER BY 1.0 * sum(length(text)) / max(old.size, new.size) DESC"""


def repeated_sources(profile: Profile, source_ids: Iterable[int]) -> list[tuple[int, int]]:
    """(slot, source id) where a staged text holds all of a source, or the two are mostly alike.

    The closest pairs come first.
    """
    parameters = {"ids": json.dumps(list(source_ids)), "most": _MOST_TEXTS}
    return profile.rows(_REPEATED_SOURCES, parameters)
