"""The import history, and what became of each import's rows."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from db.tables import comments, import_rows, imports, names, rejected_rows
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
    edited: int = 0
    """Those of the duplicates that changed their comment."""
    deleted: int = 0
    """Those of the duplicates whose comment a person has deleted."""
    ratings: int = 0
    """Those of the empty rows whose stars were added."""
    changes_applied: int = 0
    """Rows of an export whose correction, status or note was taken."""
    changes_skipped: int = 0
    """And those whose comment had changed since the export."""

    @property
    def rows(self) -> int:
        return self.added + self.duplicates + self.empty + self.rejected


@dataclass(frozen=True)
class Reading:
    """What holds for all of an import's rows."""

    brand: str | None = None
    source: str | None = None
    """These two were typed, and win over the file's columns."""
    brand_rank: int = 0
    source_rank: int = 0
    """Of the imports that share a comment, the one edited last names it, or else the first."""
    file: str | None = None
    """Equal for the same bytes and sheets."""
    header: str | None = None
    contents: int = 0
    """Equal for files with the same texts, in any order and format."""
    day_first: bool | None = None
    """None if no date could be read both ways."""
    order_in_doubt: bool = False
    rating_scale: int | None = None
    """None if it has no ratings that depend on a scale."""
    crawled_at: float | None = None
    undone: bool = False
    """Its record stays only for the deleted rows that refer to it."""


@dataclass(frozen=True)
class Import:
    id: int
    name: str
    origin: Origin
    created_at: int = 0
    counts: Counts = Counts()
    reading: Reading = Reading()

    @property
    def is_first_format(self) -> bool:
        """Then its rows were rebuilt from comments: no author, and typed names as if read."""
        return self.origin in ("file", "demo") and self.reading.file is None


class Holding(NamedTuple):
    brand: str
    source: str
    comments: int
    ratings: int
    """Those with no text."""


def create(connection: Connection, name: str, origin: Origin) -> int:
    statement = insert(imports).values(name=name, origin=origin, created_at=int(time.time()))
    return int(connection.execute(statement.returning(imports.c.id)).scalar_one())


def describe(connection: Connection, import_id: int, **reading: object) -> None:
    connection.execute(update(imports).where(imports.c.id == import_id).values(reading))


def top_rank(connection: Connection) -> int:
    """Higher than any that an import has."""
    ranks = select(func.max(imports.c.brand_rank), func.max(imports.c.source_rank))
    return 1 + max(rank or 0 for rank in connection.execute(ranks).one())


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
    """Newest first, as are all lists of imports."""
    return _select(connection, ~imports.c.undone)


def by_id(connection: Connection) -> dict[int, Import]:
    """Every import that a row, stored or deleted, can belong to."""
    return {found.id: found for found in _select(connection)}


def get(connection: Connection, import_id: int) -> Import:
    found = 0 < import_id < 2**31 and _select(
        connection, imports.c.id == import_id, ~imports.c.undone
    )
    if not found:
        raise UserError("There is no import number {number}.", number=str(import_id))
    return found[0]


def of_origin(connection: Connection, origin: Origin) -> list[Import]:
    return _select(connection, imports.c.origin == origin, ~imports.c.undone)


def of_file(connection: Connection, file: str | None) -> list[Import]:
    return _select(connection, imports.c.file == file, ~imports.c.undone) if file else []


def of_same_file(connection: Connection, import_id: int) -> set[int]:
    """The ids of the other imports that read this one's file."""
    file = connection.scalar(select(imports.c.file).filter_by(id=import_id))
    return {found.id for found in of_file(connection, file)} - {import_id}


def holdings(connection: Connection, import_id: int) -> list[Holding]:
    """Where an import's reviews are now, the largest part first."""
    brand, source = names.alias(), names.alias()
    own = select(import_rows.c.comment_id).filter_by(import_id=import_id)
    query = (
        select(brand.c.shown, source.c.shown, func.count(comments.c.text_id), func.count())
        .join_from(comments, brand, brand.c.id == comments.c.brand_id)
        .join(source, source.c.id == comments.c.source_id)
        .where(comments.c.id.in_(own))
        .group_by(brand.c.shown, source.c.shown)
        .order_by(func.count().desc(), brand.c.shown, source.c.shown)
    )
    return [
        Holding(brand, source, with_text, total - with_text)
        for brand, source, with_text, total in connection.execute(query)
    ]


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Import]:
    rows = connection.execute(select(imports).where(*conditions).order_by(imports.c.id.desc()))
    return [
        Import(
            row.id,
            row.name,
            row.origin,
            row.created_at,
            Counts(*(getattr(row, field.name) for field in fields(Counts))),
            Reading(*(getattr(row, field.name) for field in fields(Reading))),
        )
        for row in rows
    ]
