"""The import history, and what became of each import's rows."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Literal

from sqlalchemy import ColumnElement, Connection, insert, select, update

from db.tables import imports, rejected_rows
from sentiment_core import UserError

Origin = Literal["file", "demo", "typed", "api"]


@dataclass(frozen=True)
class Counts:
    added: int = 0
    duplicates: int = 0
    empty: int = 0
    rejected: int = 0
    undated: int = 0
    """Those of the added comments that have no date."""

    @property
    def rows(self) -> int:
        return self.added + self.duplicates + self.empty + self.rejected


@dataclass(frozen=True)
class Import:
    id: int
    name: str
    origin: Origin
    created_at: int
    counts: Counts


def create(connection: Connection, name: str, origin: Origin) -> int:
    statement = insert(imports).values(name=name, origin=origin, created_at=int(time.time()))
    return int(connection.execute(statement.returning(imports.c.id)).scalar_one())


def count(connection: Connection, import_id: int, more: Counts) -> None:
    totals = {name: imports.c[name] + number for name, number in asdict(more).items()}
    connection.execute(update(imports).where(imports.c.id == import_id).values(totals))


def reject(connection: Connection, import_id: int, rows: Iterable[tuple[int, str]]) -> None:
    values = [{"import_id": import_id, "line": line, "reason": str(why)} for line, why in rows]
    if values:
        connection.execute(insert(rejected_rows), values)


def rejections(connection: Connection, import_id: int) -> list[tuple[int, str]]:
    query = select(rejected_rows.c.line, rejected_rows.c.reason).filter_by(import_id=import_id)
    return [(line, reason) for line, reason in connection.execute(query.order_by("line"))]


def history(connection: Connection) -> list[Import]:
    """Newest first."""
    return _select(connection)


def get(connection: Connection, import_id: int) -> Import:
    found = _select(connection, imports.c.id == import_id)
    if not found:
        raise UserError("There is no import number {number}.", number=import_id)
    return found[0]


def of_origin(connection: Connection, origin: Origin) -> list[Import]:
    return _select(connection, imports.c.origin == origin)


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Import]:
    rows = connection.execute(select(imports).where(*conditions).order_by(imports.c.id.desc()))
    return [
        Import(
            row.id,
            row.name,
            row.origin,
            row.created_at,
            Counts(*(getattr(row, field.name) for field in fields(Counts))),
        )
        for row in rows
    ]
