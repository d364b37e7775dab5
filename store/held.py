"""Secrets that were stored before they could be recognised, held apart from what is offered."""

from collections.abc import Iterator

from store.profile import Profile

SCREENED = "EXISTS (SELECT 1 FROM screened)"
"""A condition for each query that reads the writer's text in order to offer it."""


def is_screened(profile: Profile) -> bool:
    return bool(profile.value(f"SELECT {SCREENED}"))


def mark_screened(profile: Profile) -> None:
    profile.rows("INSERT INTO screened VALUES (1)")
    profile.raise_revision()


def tagged_sentences_of(profile: Profile, source_id: int) -> Iterator[tuple[int, str, bytes]]:
    """(id, text, tag codes), in the order in which they were stored."""
    query = "SELECT id, text, tag_codes FROM sentences WHERE source_id = ? ORDER BY id"
    return profile.stream(query, (source_id,))


def add_sentence(profile: Profile, source_id: int, text: str) -> None:
    profile.rows("INSERT INTO held_secrets VALUES (?, ?, 1, 0)", (source_id, text))


def move_taken(profile: Profile, taken_id: int, text: str) -> None:
    source_id = profile.value("DELETE FROM taken WHERE id = ? RETURNING source_id", (taken_id,))
    profile.rows("INSERT INTO held_secrets VALUES (?, ?, 0, 0)", (source_id, text))


def texts(profile: Profile) -> list[tuple[int, str]]:
    return profile.rows("SELECT rowid, text FROM held_secrets")


def set_text(profile: Profile, row: int, text: str) -> None:
    profile.rows("UPDATE held_secrets SET text = ? WHERE rowid = ?", (text, row))


def count_undecided(profile: Profile) -> int:
    """Of sentences; of taken suggestions only if no sentence is held."""
    query = (
        "SELECT coalesce(nullif(sum(is_sentence), 0), count(*)) FROM held_secrets WHERE NOT kept"
    )
    return int(profile.value(query))


def keep_all(profile: Profile) -> None:
    profile.rows("UPDATE held_secrets SET kept = 1")


def delete_all(profile: Profile) -> None:
    profile.rows("DELETE FROM held_secrets")
