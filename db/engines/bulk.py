"""Many rows at a time."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

# Under SQLite's limit of 32,766 parameters a statement.
_MOST_PARAMETERS = 20_000


def insert_or(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def insert_rows(
    connection: Connection, statement: Insert, rows: Collection[tuple[object, ...]]
) -> None:
    """Inserts tuples in the table's column order, at a third of the cost of dictionaries."""
    if rows:
        connection.exec_driver_sql(str(statement.compile(connection)), list(rows))


def in_parts(values: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(values), _MOST_PARAMETERS):
        yield values[start : start + _MOST_PARAMETERS]
