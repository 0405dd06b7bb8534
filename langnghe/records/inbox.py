"""The inbox's queues, and the team's workload."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from db.analysis.filters import Filters, Status
from db.analysis.queues import QueueName
from db.reviews import comments, paging
from db.team import history
from langnghe.inbox import people, queues, replies
from langnghe.inbox.comment_edits import NotFound
from langnghe.workspace import Workspace
from sentiment_core import Label
from sentiment_core.results import Kind

MOST_LISTED = 200


class Event(BaseModel):
    action: int
    person: str | None
    at: datetime | None
    undoes: int | None
    field: history.Field
    value: str | None
    cancelled: bool


class Queued(BaseModel):
    id: int
    text: str
    brand: str
    products: list[str]
    source: str
    rating: float | None
    reference: str | None
    sentiment: Label | None
    kind: Kind
    status: Status
    assignee: str | None
    copies: list[int]
    posted_at: datetime | None
    waiting_since: datetime | None
    urgency: float
    issues: list[str]
    draft: str
    history: list[Event]


class InboxPage(BaseModel):
    comments: list[Queued]
    total: int
    next: str | None


def queue_page(
    workspace: Workspace, filters: Filters, queue: QueueName, person: str, limit: int, after: str
) -> InboxPage:
    key, zone = paging.parse_key(after), workspace.zone
    if after and not key:
        raise NotFound("There is no such page. Give the `next` of the page before, unchanged.")
    filters = queues.narrow(workspace, filters, queue, person)
    with workspace.db.read() as connection:
        if filters.assignee:
            filters = replace(filters, assignee=people.spelled(connection, filters.assignee)[0])
        listed = paging.page_and_count(connection, filters, "worst", limit, key)
        events = {each.id: history.of_comment(connection, each.id) for each in listed.page}

    def moment(seconds: int | None) -> datetime | None:
        return None if seconds is None else datetime.fromtimestamp(seconds, zone)

    def queued(comment: comments.Comment) -> Queued:
        worked_out = {
            "posted_at": moment(comment.posted_at),
            "waiting_since": moment(comment.waiting_since),
            "urgency": round(comment.urgency, 2),
            "issues": [issue.code for issue in comment.issues],
            "draft": replies.draft(workspace, comment).text,
            "history": [event._asdict() | {"at": moment(event.at)} for event in events[comment.id]],
        }
        return Queued.model_validate(comment._asdict() | worked_out)

    following = paging.format_key(listed.next) if listed.next else None
    return InboxPage(comments=list(map(queued, listed.page)), total=listed.comments, next=following)


class Load(BaseModel):
    by: Literal["all", "person", "brand"]
    name: str | None
    open: int
    overdue: int
    answered: int
    median_seconds: float | None


def list_loads(workspace: Workspace, filters: Filters) -> list[Load]:
    return [
        Load(
            by=by,
            name=name or None,
            open=load.open,
            overdue=load.overdue,
            answered=len(load.waits),
            median_seconds=load.median_wait,
        )
        for by, loads in queues.loads(workspace, filters).items()
        for name, load in loads.items()
    ]
