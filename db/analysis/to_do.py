"""Finds the texts that a job has yet to work on, without reading through all the others."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select

from db.derived_tables import stale
from db.tables import import_rows, texts

# A comment is stale from when it is stored until its text has been scored, read and counted.
# Its earlier texts are done too, as undoing an import can bring one back at once.
_OF_STALE = import_rows.c.comment_id.in_(select(stale))
IS_NEW = texts.c.id.in_(select(import_rows.c.text_id).where(_OF_STALE))


class ToDo(NamedTuple):
    total: int
    ids: range
    """They all lie in this range, among others that are done."""


def among(connection: Connection, query: Select[*tuple[Any, ...]], ids: range | None) -> ToDo:
    """`query` selects texts, and `ids` narrows it."""
    if ids is not None:
        query = query.where(texts.c.id.between(ids.start, ids.stop - 1))
    ends = query.with_only_columns(func.count(), func.min(texts.c.id), func.max(texts.c.id))
    total, first, last = connection.execute(ends).one()
    return ToDo(total, range(first, last + 1) if total else range(0))
