"""How much is waiting, for whom, and how soon it was answered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from sqlalchemy import Connection, func, literal_column, select

from db.analysis import queues
from db.analysis.filters import Filters, conditions, shared_conditions
from db.analysis.queues import Queue
from db.derived_tables import facts
from db.tables import actions, events
from db.team import history

_ACTIONS_SEARCHED = 5_000


class Open(NamedTuple):
    person: str | None
    segment: int
    comments: int
    overdue: int


def last_day(connection: Connection, filters: Filters, today: int) -> int | None:
    query = select(facts.c.day).where(facts.c.day <= today, *conditions(filters.shared(), "day"))
    found: int | None = connection.scalar(query.order_by(facts.c.day.desc()).limit(1))
    return found


def sizes(
    connection: Connection, filters: Filters, names: Sequence[queues.Name]
) -> dict[queues.Name, int]:
    """Of the queues that lie within the recent days of `filters.queue`, in one pass."""
    counts = (func.count().filter(_as(filters, name).holds()) for name in names)
    within = _as(filters, "reply").span(), *shared_conditions(filters, facts, None)
    return dict(zip(names, connection.execute(select(*counts).where(*within)).one(), strict=True))


def still_open(connection: Connection, filters: Filters) -> list[Open]:
    overdue = func.count().filter(_as(filters, "overdue").holds())
    groups = facts.c.assignee, facts.c.segment_id + literal_column("0")
    query = select(*groups, func.count(), overdue).where(*conditions(filters))
    return [Open(*row) for row in connection.execute(query.group_by(*groups))]


def _as(filters: Filters, name: queues.Name) -> Queue:
    return replace(cast(Queue, filters.queue), name=name)


def answers(
    connection: Connection, filters: Filters, since: int
) -> dict[tuple[str, int], list[int | None]]:
    """By person and segment, the seconds that each comment waited that is done since then.

    None is for old history, which has no clock.
    """
    lately = select(actions.c.id).where(actions.c.at >= since, actions.c.person.is_not(None))
    query = (
        select(actions.c.person, facts.c.segment_id, actions.c.at - facts.c.waiting_since)
        .join_from(events, actions)
        .join(facts, facts.c.comment_id == events.c.comment_id)
        .where(events.c.action_id.in_(lately.correlate(None)), events.c.field == "status")
        .where(events.c.value == "done", ~events.c.cancelled, history.is_latest())
        .where(*shared_conditions(filters, facts, None))
    )
    waits = defaultdict(list)
    for person, segment, seconds in connection.execute(query):
        waits[person, segment].append(seconds)
    return waits


def people(connection: Connection) -> set[str]:
    """Those who acted lately or have open comments, so a mistyped name goes by itself."""
    lately = select(actions.c.person).order_by(actions.c.id.desc()).limit(_ACTIONS_SEARCHED)
    assigned = select(facts.c.assignee).where(
        facts.c.queued_until == queues.ALWAYS, facts.c.assignee.is_not(None)
    )
    return set(filter(None, connection.scalars(assigned.union(select(lately.subquery())))))
