"""Remarks that discovery, a person's examples or a person put under an issue."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, select, update

from db.analysis import analyses, to_do
from db.analysis.facts import NEGATIVE
from db.derived_tables import remarks
from db.engines.bulk import insert_or, insert_rows
from db.tables import comments, placements, texts

_MOVED_FIT = 0.5
"""Between the remarks that an issue was discovered from, above 1, and those that joined, at 0."""


class Complaint(NamedTuple):
    """As the model found it."""

    text_id: int
    start: int
    stop: int
    topic: str
    issue: str | None
    body: str

    @property
    def text(self) -> str:
        return self.body[self.start : self.stop]


def _over(text_id: Any, start: Any, stop: Any) -> ColumnElement[bool]:
    place = placements.c
    return (place.text_id == text_id) & (place.start < stop) & (place.stop > start)  # type: ignore[no-any-return]


_IS_PLACED = exists().where(_over(remarks.c.text_id, remarks.c.start, remarks.c.stop))
_COMPLAINTS = (
    select(*remarks.c["text_id", "start", "stop", "topic", "issue"], texts.c.body)
    .join_from(remarks, texts)
    .where(remarks.c.label == NEGATIVE, exists().where(comments.c.text_id == remarks.c.text_id))
)


def new_texts(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(texts.c.id).where(to_do.IS_NEW).order_by(texts.c.id)).all()


def complaints(connection: Connection, text_ids: Sequence[int], placed: bool) -> list[Complaint]:
    """With `placed`, also those that are under an issue already."""
    query = _COMPLAINTS.where(remarks.c.text_id.in_(text_ids)).order_by(*remarks.primary_key)
    return _load(connection, query if placed else query.where(~_IS_PLACED))


def latest_complaints(connection: Connection, most: int) -> list[Complaint]:
    return _load(connection, _COMPLAINTS.order_by(remarks.c.text_id.desc()).limit(most))


def latest_unplaced(connection: Connection, last_text: int, most: int) -> list[Complaint]:
    query = _COMPLAINTS.where(remarks.c.text_id <= last_text, ~_IS_PLACED)
    return _load(connection, query.order_by(remarks.c.text_id.desc()).limit(most))


def _load(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Complaint]:
    return [Complaint(*row) for row in connection.execute(query)]


def examples(connection: Connection, issue_id: int, most: int) -> list[str]:
    """Its most typical remarks. They are read from the comments, and so go when those do."""
    query = select(texts.c.body, *placements.c["start", "stop"]).join_from(placements, texts)
    query = query.where(placements.c.issue_id == issue_id, placements.c.fit >= 0)
    best = connection.execute(query.order_by(placements.c.fit.desc()).limit(most))
    return [body[start:stop] for body, start, stop in best]


def add(connection: Connection, found: Iterable[tuple[Complaint, int, float]]) -> None:
    """Each with its issue and its fit."""
    rows = [(each.text_id, each.start, id, False, each.stop, fit) for each, id, fit in found]
    insert_rows(connection, insert_or(connection, placements).on_conflict_do_nothing(), rows)


def still_stored(connection: Connection, found: Iterable[Complaint]) -> set[Complaint]:
    said_in = {each: analyses.StoredText(each.text_id, each.body) for each in found}
    stored = set(analyses.still_stored(connection, list(set(said_in.values()))))
    return {each for each, text in said_in.items() if text in stored}


def move(connection: Connection, text_id: int, start: int, stop: int, to: int | None) -> None:
    """A person's choice. None takes it back."""
    here = _over(text_id, start, stop)
    connection.execute(delete(placements).where(here, placements.c.by_person))
    # Mirrored below 0, a remark that was moved away no longer names its issue or stands for it.
    fit = placements.c.fit
    connection.execute(
        update(placements).where(here, fit >= 0 if to else fit < 0).values(fit=-1 - fit)
    )
    if to:
        row = (text_id, start, to, True, stop, _MOVED_FIT)
        insert_rows(connection, placements.insert(), [row])


def texts_under(connection: Connection, issue_id: int) -> Sequence[int]:
    return connection.scalars(select(placements.c.text_id).filter_by(issue_id=issue_id)).all()
