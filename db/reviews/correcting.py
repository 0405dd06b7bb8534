"""Changes what holds for all of an import's rows. People's work on its comments stays."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection, func, select, update

from db import settings
from db.analysis import facts, segments
from db.engines.bulk import update_rows
from db.reviews import imports, names, rows, storing
from db.tables import import_rows

_ROW = import_rows.c


def file_under(connection: Connection, import_id: int, kind: str, name: str | None) -> None:
    """The brand or the source. None goes back to the file's own column."""
    rank = imports.top_rank(connection)
    imports.describe(connection, import_id, **{kind: name, f"{kind}_rank": rank})


def flip_dates(connection: Connection, import_id: int) -> None:
    zone, changes = settings.zone(connection), {}
    query = select(_ROW.id, _ROW.posted_at, _ROW.flipped_at, _ROW.utc_offset)
    query = query.where(_ROW.import_id == import_id, _ROW.flipped_at.is_not(None))
    for id, was, now, offset in connection.execute(query):
        # One of the two days may be in summer time.
        offset += rows.utc_offset(now, zone) - rows.utc_offset(was, zone)
        changes[id] = {"posted_at": now, "flipped_at": was, "utc_offset": offset}
    update_rows(connection, import_rows, changes)


def share_above(connection: Connection, import_id: int, scale: int) -> float:
    """Of its ratings as written."""
    counts = select(func.count().filter(_ROW.mark > scale), func.count(_ROW.mark))
    above, marked = connection.execute(counts.where(_ROW.import_id == import_id)).one()
    return above / max(marked, 1)


def rescale(connection: Connection, import_id: int, stars: Callable[[float], float | None]) -> None:
    own = _ROW.import_id == import_id
    marks = connection.scalars(select(_ROW.mark).where(own, _ROW.mark.is_not(None)).distinct())
    for mark in marks.all():
        marked = update(import_rows).where(own, _ROW.mark == mark)
        connection.execute(marked.values(rating=stars(mark)))


def take_effect(connection: Connection, import_ids: Sequence[int]) -> None:
    """Brings their comments, and the figures, into line."""
    named = names.held_by(connection, _ROW.import_id.in_(import_ids))
    changed = storing.rebuild(connection, rows.comments_of_imports(connection, import_ids))
    facts.refresh(connection, changed)
    segments.drop_unused(connection)
    names.forget_unused(connection, named)
