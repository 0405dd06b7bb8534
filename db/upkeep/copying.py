"""Copies a whole workspace between SQLite and PostgreSQL, both in the same format."""

from typing import Any

from sqlalchemy import JSON, Connection, MetaData, Table, column, insert, select, table, true

from db.analysis import word_search
from db.engines.database import Database
from db.engines.sqlite import Sqlite

_ROWS_AT_ONCE = 10_000


def _tables(connection: Connection) -> list[Table]:
    """As they are stored, which before an upgrade is not as this release declares them."""
    found = MetaData()
    found.reflect(
        connection, only=lambda name, _: not name.startswith((word_search.NAME, "alembic"))
    )
    for each in (each for stored in found.sorted_tables for each in stored.c):
        if isinstance(each.type, JSON):  # Otherwise a NULL would be copied as JSON's null.
            each.type.none_as_null = bool(each.nullable)
    return found.sorted_tables


def into_sqlite(source: Database, target: Sqlite) -> None:
    with source.read() as old, target.write() as new:
        old.execution_options(yield_per=_ROWS_AT_ONCE)
        for each in _tables(new):
            for rows in old.execute(select(each)).partitions():
                new.execute(insert(each), [row._asdict() for row in rows])
        word_search.add(new, true())


def into_postgres(source: Sqlite, target: Database) -> None:
    """Replaces what is there, in one transaction."""
    with source.read() as old, target.write() as new:
        tables, quote = _tables(old), new.dialect.identifier_preparer.quote
        new.exec_driver_sql(f"TRUNCATE {', '.join(quote(each.name) for each in tables)} CASCADE")
        driver: Any = new.connection.driver_connection
        for each in tables:
            names = each.c.keys()
            # Untyped, as COPY reads SQLite's own spelling of truth, dates and JSON.
            rows = old.execute(select(table(each.name, *map(column, names))))
            listed = f"{quote(each.name)} ({', '.join(map(quote, names))})"
            with driver.cursor() as cursor, cursor.copy(f"COPY {listed} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in names:
                new.exec_driver_sql(
                    f"SELECT setval(pg_get_serial_sequence('{each.name}', 'id'), max(id)) "
                    f"FROM {quote(each.name)}"
                )
        word_search.add(new, true())
    target.note_growth()
