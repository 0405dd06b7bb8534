"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from sentiment_core import UserError

# Writers queue for each other. The longest turn is undoing an import of millions of rows.
_WAIT_SECONDS = 600

__all__ = ["Connection", "Database", "cannot_write"]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        # No pool: an idle connection would keep a replaced or deleted file open.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)), creator=self.connect, poolclass=NullPool
        )

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
        connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -131072;"
        )
        return connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view, which never waits for a writer."""
        with self.explaining_faults(), self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """One transaction. It takes the lock first, as SQLite will not wait to upgrade a read."""
        with self.explaining_faults(), self._engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def run_outside_transaction(self, statements: str) -> None:
        with self.explaining_faults(), closing(self.connect()) as connection:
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


def cannot_write(folder: Path, cause: object) -> UserError:
    return UserError(
        "Could not write in {folder} ({cause}). The disk may be full or read-only: "
        "free some space and try again. What was stored before is safe.",
        folder=folder,
        cause=cause,
    )
