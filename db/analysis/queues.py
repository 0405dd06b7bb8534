"""Which comments need a reply, how soon, and the inbox's queues of them."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, case, null, update

from db.derived_tables import facts
from sentiment_core.results import URGENT

Name = Literal["reply", "urgent", "questions", "suggestions", "mine", "overdue", "older"]
QueueName = Literal[Name, "all"]

WORRYING = 2
"""The least gravity of a comment that needs a reply. A copy-pasted one has just this."""
# Gravity rises in steps, so that the newest comes first among comments that are about as urgent.
_STEP = 0.125
_QUIBBLE, _ORDINARY, _URGENT = (WORRYING + steps * _STEP for steps in (1, 2, 3))
RECENT_DAYS = 30
ALWAYS = 9_999_999
"""A day that never comes."""


def gravity(comment: Row[*tuple[Any, ...]], is_negative: bool) -> float | None:
    """None if it needs no reply."""
    is_owed = is_negative or comment.kind == "question" or (comment.rating or 5) <= 2
    if not (is_owed or comment.complains or comment.urgency >= URGENT):
        return None
    if comment.copied:
        return WORRYING
    if comment.urgency >= URGENT:
        return _URGENT + _STEP * min(int(2 * (comment.urgency - URGENT)), 2)
    return _ORDINARY if is_owed or (comment.urgency >= 0.5 and not comment.correction) else _QUIBBLE


def waiting_since(comment: Row[*tuple[Any, ...]], gravity: float | None) -> int | None:
    """The clock runs only for what was news when it came in, so old history is never overdue."""
    is_news = (comment.posted_at or 0) >= comment.arrived_at - RECENT_DAYS * 86_400
    is_timed = (gravity or 0) >= _ORDINARY and (is_news or comment.reopened_by is not None)
    return comment.arrived_at if is_timed else None


def place(connection: Connection, which: ColumnElement[bool]) -> None:
    """Queues these facts. History leaves the daily queues once it is no longer recent."""
    is_taken = (facts.c.status == "handling") | facts.c.assignee.is_not(None)
    until = case(
        (facts.c.status == "done", null()),
        (is_taken, ALWAYS),
        (facts.c.waiting_since.is_not(None), ALWAYS),
        (
            (facts.c.gravity >= WORRYING) | (facts.c.kind == "request"),
            case((facts.c.day.is_(None), ALWAYS), else_=facts.c.day),
        ),
    )
    moved = facts.c.queued_until.is_distinct_from(until)
    connection.execute(update(facts).where(which, moved).values(queued_until=until))


@dataclass(frozen=True)
class Queue:
    name: Name
    first_day: int
    """History from before it is in `older`."""
    overdue_before: int
    person: str = ""

    def span(self) -> ColumnElement[bool]:
        """Its part of the index of queues."""
        if self.name in ("mine", "overdue"):
            return facts.c.queued_until == ALWAYS
        # With both ends, SQLite prefers this index to the others.
        ends = (0, self.first_day - 1) if self.name == "older" else (self.first_day, ALWAYS)
        return facts.c.queued_until.between(*ends)

    def holds(self) -> ColumnElement[bool]:
        """Within its span."""
        is_owed = (facts.c.gravity >= WORRYING) | (facts.c.kind != "request")
        return {
            "reply": is_owed,
            "urgent": facts.c.gravity >= _URGENT,
            "questions": facts.c.kind == "question",
            "suggestions": facts.c.kind == "request",
            "mine": facts.c.assignee == self.person,
            "overdue": facts.c.waiting_since < self.overdue_before,
            "older": facts.c.queued_until.is_not(None),
        }[self.name]
