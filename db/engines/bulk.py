"""Many rows at a time."""

import gc
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, Insert, Table, bindparam, update
from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

# Under SQLite's limit of 32,766 parameters a statement.
_MOST_PARAMETERS = 20_000
_OBJECTS_PER_COLLECTION = 1_000_000


def insert_or(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def insert_rows(
    connection: Connection, statement: Insert, rows: Collection[tuple[object, ...]]
) -> None:
    """Inserts tuples in the table's column order, at a third of the cost of dictionaries."""
    if rows:
        connection.exec_driver_sql(str(statement.compile(connection)), list(rows))


def update_rows(
    connection: Connection, table: Table, changes: Mapping[int, Mapping[str, object]]
) -> None:
    """By its id, each row's new values, all for the same columns."""
    statement = update(table).where(table.c.id == bindparam("at"))
    for ids in in_parts(list(changes)):
        connection.execute(statement, [{"at": id, **changes[id]} for id in ids])


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Rows make millions of tuples but no cycles. Collecting would take a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        if usual[0] != _OBJECTS_PER_COLLECTION:  # Or another thread began first, and sets it back.
            gc.set_threshold(*usual)


def in_parts(values: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(values), _MOST_PARAMETERS):
        yield values[start : start + _MOST_PARAMETERS]
