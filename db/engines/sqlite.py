"""A database in one SQLite file: the default."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from db.engines.database import Database, cannot_write
from sentiment_core import UserError

# Writers queue for each other. The longest turn is undoing an import of millions of rows.
_WAIT_SECONDS = 600
# Often enough that a click's write gets in between two chunks of an import.
_POLL_SECONDS = 0.005
_SET_UP = "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -131072;"


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        self._locks = path.parent / "locks"
        # No pool: an idle connection would keep a replaced or deleted file open.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)), creator=self.connect, poolclass=NullPool
        )

    def connect(self) -> sqlite3.Connection:
        """To read. Whatever changes the file uses `write` or `connect_to_write`."""
        with suppress(OSError):  # SQLite would make it readable by all. Its log takes this mode.
            self.path.touch(0o600, exist_ok=False)
        connection = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            connection.executescript(_SET_UP)
        except sqlite3.Error:
            connection.close()  # Or Windows could neither move nor delete the damaged file.
            raise
        return connection

    @contextmanager
    def connect_to_write(self) -> Iterator[sqlite3.Connection]:
        with self.explaining_faults(), self._turn(), closing(self.connect()) as connection:
            yield connection

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's own lock ends before the checkpoint that follows a commit, and up to 3.51.2 a
        write during that checkpoint can be lost. This one lasts until the connection is closed.
        """
        lock = FileLock(self._locks / "writing")
        try:
            lock.acquire(_WAIT_SECONDS, poll_interval=_POLL_SECONDS)
        except Timeout:
            raise
        except OSError as error:
            raise cannot_write(self.path.parent, error.strerror) from error
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.explaining_faults(), self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA query_only = ON")
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """It takes the lock first, as SQLite will not wait to upgrade a read."""
        with self.explaining_faults(), self._turn(), self._engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def altering(self) -> AbstractContextManager[Connection]:
        self._run_outside_transaction("PRAGMA journal_mode = WAL")
        # Alembic alters a SQLite table by dropping it, which must not cascade.
        return self.write(foreign_keys=False)

    @contextmanager
    def hold(self, name: str, wait: bool = False) -> Iterator[bool]:
        lock = FileLock(self._locks / name, blocking=wait)
        with suppress(Timeout):
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def forget_lock(self, name: str) -> None:
        with suppress(OSError):
            (self._locks / name).unlink()

    def exists(self) -> bool:
        return self.path.exists()

    def note_growth(self) -> None:
        """The queries are written for SQLite's plans without statistics."""

    def erase_deleted(self) -> None:
        # Until it is merged, the search index keeps a deleted text's words beside their tombstones.
        self._run_outside_transaction(
            "INSERT INTO word_index (word_index) VALUES ('optimize');"
            "VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
        )

    def _run_outside_transaction(self, statements: str) -> None:
        with self.connect_to_write() as connection:
            connection.executescript(statements)

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            match getattr(cause, "sqlite_errorcode", 0) & 0xFF:
                case (
                    sqlite3.SQLITE_FULL
                    | sqlite3.SQLITE_IOERR
                    | sqlite3.SQLITE_READONLY
                    | sqlite3.SQLITE_CANTOPEN
                ):
                    raise cannot_write(self.path.parent, cause) from error
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise UserError(
                        "{path} is damaged or is not a Lắng Nghe database. "
                        "Bring back a backup with `langnghe restore`.",
                        path=self.path,
                    ) from error
            raise
