"""A profile as one file. An export is a compact copy of the store, with the settings added."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from store import choices
from store.disk import move, sqlite_uri
from store.errors import StoreError
from store.profile import Profile, error_code, is_newer
from store.schema import migrations

_TABLES = """
    SELECT name FROM main.sqlite_master WHERE type = 'table'
    AND name NOT GLOB '*sqlite_*' AND name NOT GLOB 'sentences_fts*'"""
_SHARED_COLUMNS = """
    SELECT group_concat(name) FROM pragma_table_info(:name, 'main')
    WHERE name IN (SELECT name FROM pragma_table_info(:name, 'export'))"""


def write_export(profile: Profile, path: Path, settings_json: str) -> None:
    """Write by rename, readable by the owner alone."""
    profile.scrub()
    if os.path.lexists(path) and not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise StoreError(f"Cannot write {path}: it is not an ordinary file. Name a file.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".foretype-") as folder:
            spare = Path(folder).absolute() / "export"
            spare.touch(mode=0o600)
            with closing(sqlite3.connect(spare)) as copy:
                with profile.guard():
                    profile.db.conn.backup(copy)
                copy.executescript("PRAGMA journal_mode = DELETE; CREATE TABLE settings (json)")
                copy.execute("INSERT INTO settings VALUES (?)", (settings_json,))
                copy.commit()
                copy.execute("VACUUM")
            move(spare, path)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error


def check_export(path: Path) -> str:
    """Refuse a file that is not a sound export. Returns its settings as JSON."""
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise StoreError(f"Cannot import {path}: there is no such file.")
    with _reading(path), closing(sqlite3.connect(_read_only(path), uri=True)) as connection:
        db = Database(connection, execute_plugins=False)
        if is_newer({step.name for step in migrations.applied(db)}):
            raise StoreError(f"{path} was made by a newer Foretype. Upgrade Foretype to import it.")
        settings = db.execute("SELECT json FROM settings, profile").fetchone()
        if not settings or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        return str(settings[0])


def is_empty(profile: Profile) -> bool:
    """Whether an import would lose nothing."""
    chosen = ("shortcuts", "removed_starters", "blocked_words", "reviewed_words")
    tables = ("sources", "sessions", *chosen)
    return not any(profile.rows(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


@contextmanager
def replacing_with_export(profile: Profile, path: Path) -> Iterator[None]:
    """Copy the rows, not the file: open editors follow, and no foreign SQL comes along.

    What was blocked stays blocked. The caller's block runs in the same transaction, after the
    copy. Tables that an older export lacks are left empty, and columns take their defaults.
    """
    connection = profile.db.conn
    with profile.write():  # a profile that cannot be written is no fault of the export's
        pass
    with _reading(path):
        connection.execute("ATTACH ? AS export", (_read_only(path),))
    try:
        with profile.write():
            revision = profile.value("SELECT revision FROM main.profile")
            had_sources = profile.value("SELECT 1 FROM main.sqlite_sequence")
            blocked = choices.blocked_hashes(profile)
            for (table,) in profile.rows(_TABLES):
                profile.rows(f"DELETE FROM main.{table}")
                with _reading(path):
                    if names := connection.execute(_SHARED_COLUMNS, {"name": table}).fetchone()[0]:
                        connection.execute(
                            f"INSERT INTO main.{table} ({names}) SELECT {names} FROM export.{table}"
                        )
            if had_sources:
                _renumber(profile)
            profile.rows("UPDATE main.profile SET revision = ?, needs_scrub = 1", (revision + 1,))
            profile.rows("INSERT INTO main.sentences_fts(sentences_fts) VALUES ('rebuild')")
            choices.block(profile, blocked - choices.blocked_hashes(profile))
            yield
    finally:
        profile.rows("DETACH export")
    profile.scrub()


def _renumber(profile: Profile) -> None:
    """Use ids that were never used here: an open editor may still hold an old one."""
    offset = profile.value("SELECT max(seq) FROM main.sqlite_sequence")
    for change in (
        "sources SET id = id + :offset",
        "sentences SET source_id = source_id + :offset",
        "taken SET id = id + :offset, source_id = source_id + :offset",
        "sqlite_sequence SET seq = seq + :offset",
    ):
        profile.rows(f"UPDATE main.{change}", {"offset": offset})


def _read_only(path: Path) -> str:
    return sqlite_uri(path, "immutable=1")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = error_code(error)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_INTERRUPT):
            raise  # no fault of the export's
        raise StoreError(
            f"Cannot import {path}: it is not from 'foretype profile export', or is damaged."
        ) from error


def copy_profile(source: Path, copy: Path) -> None:
    """A consistent copy, even while an editor is writing. A missing profile copies as empty."""
    with (
        Profile.open(source, create=False) as profile,
        profile.guard(),
        closing(sqlite3.connect(copy)) as connection,
    ):
        profile.db.conn.backup(connection)
        connection.execute("PRAGMA journal_mode = WAL")
