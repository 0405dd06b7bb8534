"""The record of what was done to comments. `comments` and `facts` hold where it has left them."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    case,
    exists,
    false,
    func,
    insert,
    literal,
    null,
    select,
    true,
    update,
)

from db.analysis import queues, search
from db.derived_tables import facts
from db.engines.bulk import in_parts
from db.engines.dialects import is_in
from db.tables import actions, comments, events
from db.team import labels

Field = Literal["status", "assignee", "correction", "note"]

KEPT: tuple[Field, ...] = ("status", "assignee", "correction")
_WRITTEN = ["action_id", "comment_id", "field", "was", "value", "words", "cancelled"]


class Event(NamedTuple):
    action: int
    person: str | None
    """Empty for someone who gave no name; None for a file."""
    at: int | None
    """None for a note from before there was a record."""
    undoes: int | None
    field: Field
    value: str | None
    cancelled: bool


def begin(
    connection: Connection, person: str | None, key: str | None = None, undoes: int | None = None
) -> int:
    values = {"person": person, "key": key, "undoes": undoes, "at": int(time.time())}
    return int(connection.execute(insert(actions).returning(actions.c.id), values).scalar_one())


def find(connection: Connection, **wanted: object) -> int | None:
    found: int | None = connection.scalar(select(actions.c.id).filter_by(**wanted))
    return found


def change(
    connection: Connection, action: int, ids: Sequence[int], field: Field, value: str | None
) -> None:
    """Adds a note, or sets a field where it differs. `take_effect` must follow."""
    was = null() if field == "note" else comments.c[field]
    words = search.folded(value or "") if field == "note" else None
    new, words_kept = literal(value, Text), literal(words, Text)
    rows = select(literal(action), comments.c.id, literal(field), was, new, words_kept, false())
    for part in in_parts(ids):
        changing = rows.where(comments.c.id.in_(part), new.is_distinct_from(was))
        connection.execute(insert(events).from_select(_WRITTEN, changing))


def take_effect(connection: Connection, action: int) -> None:
    own = events.c.action_id == action
    for field in set(KEPT) & set(connection.scalars(select(events.c.field).where(own).distinct())):
        these = own & (events.c.field == field)
        ids = select(events.c.comment_id).where(these)
        if field == "correction":
            labels.correct(
                connection, dict(connection.execute(ids.add_columns(events.c.value)).all())
            )
            continue
        by_person = {"closed_by_reply": False, "reopened_by": None} if field == "status" else {}
        for key, more in ((comments.c.id, by_person), (facts.c.comment_id, {})):
            value = select(events.c.value).where(these, events.c.comment_id == key)
            statement = update(key.table).where(key.in_(ids))
            connection.execute(statement.values({field: value.scalar_subquery(), **more}))
        queues.place(connection, facts.c.comment_id.in_(ids))


def undo(connection: Connection, action: int, undone: int) -> None:
    """Leaves each field that was changed since as it is, even if to the same value."""
    now = case({field: comments.c[field] for field in KEPT}, value=events.c.field)
    still = exists().where(
        comments.c.id == events.c.comment_id, now.is_not_distinct_from(events.c.value)
    )
    is_note = events.c.field == "note"
    _cancel(connection, action, events.c.action_id == undone, is_note | (still & is_latest()))


def withdraw_notes(connection: Connection, action: int, comment_id: int) -> None:
    _cancel(connection, action, events.c.comment_id == comment_id, events.c.field == "note")


def _cancel(connection: Connection, action: int, *which: ColumnElement[bool]) -> None:
    said = case((events.c.field != "note", events.c.value))
    opposite = select(
        literal(action), *events.c["comment_id", "field"], said, events.c.was, null(), true()
    ).where(*which, ~events.c.cancelled)
    connection.execute(insert(events).from_select(_WRITTEN, opposite))
    connection.execute(update(events).where(*which).values(cancelled=True))


def is_latest() -> ColumnElement[bool]:
    """Whether an event has the last word on its comment's field."""
    later = events.alias()
    return ~exists().where(
        later.c.comment_id == events.c.comment_id,
        later.c.field == events.c.field,
        later.c.id > events.c.id,
        ~later.c.cancelled,
    )


def note_statuses(connection: Connection, changed: Mapping[int, tuple[str, str]]) -> None:
    """That an import has moved each of these from one status to another."""
    if changed:
        shared = {"action_id": begin(connection, None), "field": "status", "cancelled": False}
        rows = [{"comment_id": id, "was": was, "value": now} for id, (was, now) in changed.items()]
        connection.execute(insert(events).values(shared), rows)


def comments_changed(connection: Connection, action: int, standing_only: bool = False) -> int:
    query = select(func.count(events.c.comment_id.distinct())).filter_by(action_id=action)
    return int(connection.scalar(query.where(~events.c.cancelled) if standing_only else query) or 0)


def _events() -> Select[*tuple[Any, ...]]:
    columns = *actions.c["id", "person", "at", "undoes"], *events.c["field", "value", "cancelled"]
    return select(*columns).join_from(events, actions).order_by(events.c.id)


def of_comment(connection: Connection, comment_id: int) -> list[Event]:
    query = _events().where(events.c.comment_id == comment_id)
    return [Event(*row) for row in connection.execute(query)]


def latest_actions(connection: Connection, limit: int) -> list[list[Event]]:
    """People's, the newest first, each as what it did to the first comment that it stands for."""
    standing = (events.c.action_id == actions.c.id) & ~events.c.cancelled
    first = select(events.c.comment_id).where(standing).order_by(events.c.comment_id).limit(1)
    latest = select(actions.c.id, first.scalar_subquery()).order_by(actions.c.id.desc())
    latest = latest.where(actions.c.person.is_not(None), exists().where(standing)).limit(limit)
    return [
        [event for event in of_comment(connection, comment_id) if event.action == action]
        for action, comment_id in connection.execute(latest).all()
    ]


def notes(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    """Each comment's thread as one text, a note to a line."""
    threads = defaultdict(list)
    query = select(*events.c["comment_id", "value"]).order_by(events.c.comment_id, events.c.id)
    for id, note in connection.execute(
        query.where(is_in(events.c.comment_id, ids), events.c.field == "note", ~events.c.cancelled)
    ):
        threads[id].append(note)
    return {id: "\n".join(thread) for id, thread in threads.items()}
