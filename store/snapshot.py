"""A working copy of a profile, for trials that must leave the original as it is."""

import sqlite3
from contextlib import closing
from pathlib import Path

from store.profile import Profile


def copy_profile(source: Path, copy: Path) -> None:
    """A consistent copy, even while an editor is writing. A missing profile copies as empty."""
    with (
        Profile.open(source, create=False) as profile,
        profile.guard(),
        closing(sqlite3.connect(copy)) as connection,
    ):
        profile.db.conn.backup(connection)
        connection.execute("PRAGMA journal_mode = WAL")
