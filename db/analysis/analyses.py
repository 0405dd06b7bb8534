"""Each text's kind, urgency and words, in the table `readings`, and the search index over those."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from db import settings
from db.analysis import remarks, to_do, word_search
from db.derived_tables import readings
from db.engines.bulk import in_parts, insert_rows
from db.tables import comments, texts
from sentiment_core import Prediction

REVISION = 3
"""Raise it with any change to what is stored of a text, other than a new `compact`."""
# Three customers may each type "giao hàng nhanh, hàng đẹp"; they do not each type this much.
_COPIED_LENGTH = 40
_COPIED_TIMES = 3


class StoredText(NamedTuple):
    id: int
    body: str


def _unanalysed(version: str) -> Select[int, str]:
    is_analysed = exists().where(readings.c.text_id == texts.c.id, readings.c.version == version)
    return select(texts.c.id, texts.c.body).where(~is_analysed)


def left_to_analyse(connection: Connection, version: str, ids: range | None = None) -> to_do.ToDo:
    query = _unanalysed(version)
    if ids is None and settings.get(connection, "all_read_by") == version:
        query = query.where(to_do.IS_NEW)
    return to_do.among(connection, query, ids)


def note_all_analysed(connection: Connection, version: str) -> None:
    """From now on, only new texts can lack an analysis of this version."""
    settings.put(connection, "all_read_by", version)


def are_of_an_earlier_release(connection: Connection) -> bool:
    latest = select(readings.c.version).order_by(readings.c.text_id.desc()).limit(1)
    version: str | None = settings.get(connection, "all_read_by") or connection.scalar(latest)
    return version is not None and not version.startswith(f"{REVISION}/")


def unanalysed(connection: Connection, version: str, ids: range) -> list[StoredText]:
    query = _unanalysed(version).where(texts.c.id.between(ids[0], ids[-1])).order_by(texts.c.id)
    return [StoredText(*row) for row in connection.execute(query)]


def still_stored(connection: Connection, batch: Sequence[StoredText]) -> list[StoredText]:
    """A text may have been deleted, and its id given to another, since it was fetched."""
    stored: set[StoredText] = set()
    for part in in_parts([text.id for text in batch]):
        query = select(texts.c.id, texts.c.body).where(texts.c.id.in_(part))
        stored.update(map(StoredText._make, connection.execute(query)))
    return sorted(stored & set(batch))


def save(connection: Connection, version: str, found: Mapping[int, Prediction]) -> None:
    these = readings.c.text_id.in_(list(found))
    forget(connection, these)
    rows = [
        (id, version, p.urgency, " ".join(p.reasons), False, _spaced(p.search_words), p.kind)
        for id, p in found.items()
    ]
    insert_rows(connection, insert(readings), rows)
    word_search.add(connection, these)
    remarks.replace(connection, {id: each.remarks for id, each in found.items()})


def _spaced(words: str) -> str:
    return f" {words} " if words else " "


def forget(connection: Connection, condition: ColumnElement[bool]) -> None:
    word_search.remove(connection, condition)
    connection.execute(delete(readings).where(condition))


def recheck_copies(connection: Connection, among: Sequence[int] | Select[int]) -> Sequence[int]:
    """Returns the texts that have just become, or ceased to be, copy-pasted."""
    uses = select(comments.c.id).where(comments.c.text_id == readings.c.text_id).correlate(readings)
    is_repeated = uses.offset(_COPIED_TIMES - 1).limit(1).exists()
    is_copied = (func.length(readings.c.words) >= _COPIED_LENGTH) & is_repeated
    outdated = update(readings).where(readings.c.text_id.in_(among), readings.c.copied != is_copied)
    flipping = outdated.values(copied=~readings.c.copied).returning(readings.c.text_id)
    return connection.scalars(flipping).all()
