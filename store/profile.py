"""One connection to a user's SQLite file: opening it, taking turns to write, wording its faults."""

import os
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from store.disk import sqlite_uri
from store.errors import StoreError
from store.schema import migrations

PATIENCE_SECONDS = 300.0
OLDEST_SQLITE = (3, 36)  # for RETURNING, and for sharing a database in memory
_IN_MEMORY = "?vfs=memdb"
_BUSY_MS = 5_000
_TURN_MS = 50  # SQLite's own waiting cannot be interrupted, so a long wait is made of short ones

Parameters = Sequence[Any] | Mapping[str, Any]


class Profile:
    def __init__(self, path: Path | None, uri: str, damage: list[str] | None = None) -> None:
        self.path = path
        self.is_copy = path is not None and uri.endswith(_IN_MEMORY)
        """Whether this is a copy in memory of a file that cannot be written. It refuses writes."""
        self.give_up_at = float("inf")
        """A `time.monotonic()` after which no write waits for another program any longer."""
        self.on_wait: Callable[[], None] = lambda: None
        """Called once when a write has waited a second for its turn."""
        self._uri = uri
        self._damage = [] if damage is None else damage  # shared with its other connections
        with self.guard():
            connection = sqlite3.connect(
                uri,
                timeout=_BUSY_MS / 1000,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            self.db = Database(connection, execute_plugins=False)
            connection.create_function("unicode_lower", 1, str.lower)  # `lower` knows only ASCII
            try:
                connection.executescript(f"""
                    PRAGMA query_only = {self.is_copy};
                    PRAGMA secure_delete = ON;
                    PRAGMA synchronous = NORMAL;
                    PRAGMA journal_size_limit = 4000000;
                    PRAGMA cache_size = -16000;
                """)
            except sqlite3.Error:
                connection.close()
                raise
            except UnicodeDecodeError as error:  # SQLite's complaint quotes the garbled schema
                connection.close()
                raise sqlite3.DatabaseError("garbled schema") from error

    @classmethod
    def open(cls, path: Path | None, *, create: bool) -> Self:
        """The profile at `path`; an empty one in memory for None, or if missing and not `create`.

        Opening one that is up to date writes nothing, and so waits for nobody.
        """
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StoreError(
                "Foretype needs SQLite {}.{} or newer, and this Python has {}. Install Foretype"
                " with another Python.".format(*OLDEST_SQLITE, sqlite3.sqlite_version)
            )
        try:
            if path and create and not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            if path and not create and not (path.exists() and path.stat().st_size):
                path = None
        except OSError as error:
            raise StoreError(f"Cannot open the profile {path}: {error.strerror}.") from error
        in_memory = f"file:/{uuid.uuid4().hex}{_IN_MEMORY}"
        profile = cls(
            path, sqlite_uri(path, "mode=rw") if path and _is_writable(path) else in_memory
        )
        try:
            if path and profile.is_copy:
                profile._copy_from(path)
            with profile.upgrading():
                profile._migrate()
        except BaseException:
            profile.close()
            raise
        return profile

    def reconnect(self) -> "Profile":
        """Another connection to the same profile, for another thread."""
        return Profile(self.path, self._uri, self._damage)

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        try:
            return self.db.conn.execute(sql, parameters).fetchall()
        except sqlite3.Error:
            with self.guard():  # entered only now, since it costs as much as a short query
                raise

    def stream(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        with self.guard():
            yield from self.db.conn.execute(sql, parameters)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def raise_revision(self) -> None:
        """Tell every reader that what was learnt or allowed has changed."""
        self.rows("UPDATE profile SET revision = revision + 1")

    @contextmanager
    def write(self) -> Iterator[None]:
        """One transaction, begun when it is this connection's turn. Inside another, joins it."""
        connection = self.db.conn
        if connection.in_transaction:
            yield
            return
        if self._damage:  # more writing could spoil what a repair might save
            raise StoreError(self._damage[0])
        with self.guard():
            try:
                self._in_turn("BEGIN IMMEDIATE")
                yield
                connection.commit()
            finally:
                connection.rollback()

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """Let even a copy be written, for a change that can be made again at the next opening."""
        self.rows("PRAGMA query_only = OFF")
        try:
            yield
        finally:
            self.rows(f"PRAGMA query_only = {self.is_copy}")

    def scrub(self) -> None:
        """If something was forgotten, rewrite the file and empty its log, so that no copy stays.

        `secure_delete` is not enough: it misses the copies left when a page was split.
        """
        if not self.value("SELECT needs_scrub FROM profile"):
            return
        with self.write():
            self.rows("INSERT INTO sentences_fts(sentences_fts) VALUES ('rebuild')")
        if self.path:
            with self.guard():
                self._in_turn("VACUUM")
                self._in_turn("PRAGMA wal_checkpoint(TRUNCATE)")
        with self.write():
            self.rows("UPDATE profile SET needs_scrub = 0")

    def allow_interrupts(self) -> None:
        """Let Ctrl+C stop a long statement: Python handles signals only while Python runs."""
        self.db.conn.set_progress_handler(lambda: 0, 1_000_000)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turn SQLite's faults into a StoreError that says what to do."""
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            if error_code(error) == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self._damage[:] = [self._explain(error)]
            raise StoreError(self._explain(error)) from error

    def _explain(self, error: sqlite3.DatabaseError) -> str:
        profile = f"The profile {self.path or 'in memory'}"
        match error_code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return f"{profile} is held by another program. Close that, then try again."
            case sqlite3.SQLITE_FULL:
                return f"{profile} cannot grow: the disk is full. Free some space."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return f"{profile} cannot be written. Check its permissions and its folder's."
            case sqlite3.SQLITE_IOERR:
                return f"{profile} cannot be read or written. Check the disk and its free space."
        return (
            f"{profile} is damaged, and has been kept as it is. Move or rename it to start"
            " afresh; 'foretype profile import' brings back an export."
        )

    def _in_turn(self, sql: str) -> None:
        """Run a statement that needs a lock, as soon as other connections allow."""
        connection = self.db.conn
        started = time.monotonic()
        told = False
        connection.execute(f"PRAGMA busy_timeout = {_TURN_MS}")
        try:
            while True:
                try:
                    result = connection.execute(sql).fetchone()
                    if not result or result[0] != 1:  # a checkpoint answers 1 for "busy"
                        return
                except sqlite3.OperationalError as error:
                    if error_code(error) != sqlite3.SQLITE_BUSY:
                        raise
                if time.monotonic() > min(started + PATIENCE_SECONDS, self.give_up_at):
                    busy = sqlite3.OperationalError()
                    busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
                    raise busy
                if not told and time.monotonic() > started + 1:
                    told = True
                    self.on_wait()
                time.sleep(0.005)
        finally:
            connection.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def _copy_from(self, path: Path) -> None:
        # Reading a log needs files beside the profile, which a read-only disk cannot be given.
        has_log = path.with_name(f"{path.name}-wal").exists()
        uri = sqlite_uri(path, "mode=ro" if has_log else "immutable=1")
        with self.guard(), closing(sqlite3.connect(uri, uri=True)) as source:
            source.execute("VACUUM INTO ?", (self._uri,))

    def _migrate(self) -> None:
        with self.guard():
            with self.db.atomic():  # one snapshot: another program may be creating it just now
                applied = {step.name for step in migrations.applied(self.db)}
                if not applied and self.db.table_names():
                    raise sqlite3.DatabaseError("some other program's database")
            if is_newer(applied):
                raise StoreError(
                    f"The profile {self.path} was made by a newer Foretype, and has been left"
                    " untouched. Upgrade Foretype to use it."
                )
            if migrations.pending(self.db):
                self._in_turn("PRAGMA journal_mode = WAL")
                with self.write():
                    migrations.apply(self.db)


def is_newer(applied: set[str]) -> bool:
    """Whether these migrations include one that this version does not have."""
    with Database(memory=True, execute_plugins=False) as empty:
        return not applied <= {step.name for step in migrations.pending(empty)}


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def error_code(error: sqlite3.Error) -> int:
    """The primary result code, without the extended part."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
