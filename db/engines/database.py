"""What the rest of the product asks of a database, be it SQLite or PostgreSQL."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection

from sentiment_core import UserError

__all__ = ["Connection", "Database", "cannot_write"]

URL_VARIABLE = "LANGNGHE_DATABASE_URL"
FILE_NAME = "langnghe.db"


class Database(ABC):
    name: str
    """For messages: never with a password."""

    @abstractmethod
    def read(self) -> AbstractContextManager[Connection]:
        """One consistent view, which never waits for a writer."""

    @abstractmethod
    def write(self) -> AbstractContextManager[Connection]:
        """One transaction. Writers take turns, so what it reads stays true until it ends."""

    def altering(self) -> AbstractContextManager[Connection]:
        """A write that may change the tables themselves."""
        return self.write()

    @abstractmethod
    def hold(self, name: str, wait: bool = False) -> AbstractContextManager[bool]:
        """A lock that ends with its process, however that ends. False if another has it."""

    @abstractmethod
    def forget_lock(self, name: str) -> None:
        """For a name that will not be used again."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def note_growth(self) -> None:
        """After many rows were added."""

    @abstractmethod
    def erase_deleted(self) -> None:
        """Deleted rows stay readable on the disk until this."""


def cannot_write(folder: Path, cause: object) -> UserError:
    return UserError(
        "Could not write in {folder} ({cause}). The disk may be full or read-only: "
        "free some space and try again. What was stored before is safe.",
        folder=folder,
        cause=cause,
    )
