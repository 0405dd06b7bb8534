"""Results as plain data, the same from the command line and over HTTP."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from sentiment_core import Analyzer

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.workspace import Workspace

Record = dict[str, Any]
QueueName = Literal[
    "reply", "urgent", "questions", "suggestions", "mine", "overdue", "older", "all"
]
MOST_LISTED = 200


def classified(analyzer: Analyzer, texts: list[str], explain: bool) -> list[Record]:
    results: list[Record]
    if explain:
        results = [
            asdict(found.prediction) | {"words": [asdict(word) for word in found.words]}
            for found in map(analyzer.explain, texts)
        ]
    else:
        results = [asdict(prediction) for prediction in analyzer.predict(texts)]
    for result in results:
        del result["search_words"]
    return [{"text": text} | result for text, result in zip(texts, results, strict=True)]


def summary(workspace: "Workspace", filters: "Filters") -> Record:
    # Imported late, here and below, so that `predict` starts without the database.
    from langnghe.insights.ratings import Ratings
    from langnghe.insights.timeline import Timeline

    total = Timeline.of(workspace, filters).total()
    stars = Ratings.of(workspace, filters).total()
    rated = {"ratings": stars.total(), "average_rating": stars.average}
    return {"comments": total.comments, **total._asdict(), "net_sentiment": total.net} | rated


def issues(
    workspace: "Workspace",
    filters: "Filters",
    praise: bool = False,
    limit: int | None = None,
    language: str = "vi",
) -> list[Record]:
    from langnghe.insights.issues import describe, rank
    from langnghe.insights.timeline import Timeline
    from langnghe.language import terms, wording

    ranked = rank(workspace, Timeline.of(workspace, filters), "positive" if praise else "negative")
    with wording.speaking(language):
        return [
            {
                "issue": each.issue.code,
                "name": terms.issue(each.issue),
                "topic": each.issue.topic,
                "comments": each.comments,
                "quotes": [quote.text for quote in quotes],
                "copied": each.figures.copied.comments,
                "impact": each.cost,
                "trend": each.trend and each.trend.direction,
                "newly_discovered": each.issue.is_newly_found,
                "concentrated_in": [place._asdict() for place in places],
            }
            for each, quotes, places in describe(workspace, ranked[:limit])
        ]


def alerts(workspace: "Workspace", filters: "Filters", dismissed_too: bool = False) -> list[Record]:
    from langnghe.insights.alerts import bring_up_to_date, covered_by

    bring_up_to_date(workspace)
    return [
        {"start": str(alert.first), "end": str(alert.last), "brand": alert.brand or None}
        | {name: getattr(alert, name) for name in ("product", "negative", "expected", "phrases")}
        | {"issues": [code for code, _ in alert.issues], "only_issue": alert.issue}
        for alert in covered_by(workspace, filters, dismissed_too)
    ]


def inbox(
    workspace: "Workspace",
    filters: "Filters",
    queue: QueueName,
    person: str,
    limit: int,
    after: str,
) -> Record:
    from db.reviews import comments
    from db.team import history
    from langnghe.inbox import people, queues, replies
    from langnghe.inbox.comment_edits import NotFound

    key, zone = comments.parse_key(after), workspace.zone
    if after and not key:
        raise NotFound("There is no such page. Give the `next` of the page before, unchanged.")
    filters = queues.narrow(workspace, filters, queue, person)
    with workspace.db.read() as connection:
        if filters.assignee:
            filters = replace(filters, assignee=people.spelled(connection, filters.assignee)[0])
        listed = comments.page_and_count(connection, filters, "worst", limit, key)
        events = {each.id: history.of_comment(connection, each.id) for each in listed.page}

    def moment(seconds: int | None) -> str | None:
        return None if seconds is None else datetime.fromtimestamp(seconds, zone).isoformat()

    plain = "id text brand products source rating reference sentiment kind status assignee copies"
    found = [
        {name: getattr(each, name) for name in plain.split()}
        | {"posted_at": moment(each.posted_at), "waiting_since": moment(each.waiting_since)}
        | {"urgency": round(each.urgency, 2), "issues": [issue.code for issue in each.issues]}
        | {"draft": replies.draft(workspace, each).text}
        | {"history": [event._asdict() | {"at": moment(event.at)} for event in events[each.id]]}
        for each in listed.page
    ]
    following = listed.next and comments.format_key(listed.next)
    return {"comments": found, "total": listed.comments, "next": following}


def team(workspace: "Workspace", filters: "Filters") -> list[Record]:
    from langnghe.inbox import queues

    return [
        {"by": by, "name": name or None, "open": load.open, "overdue": load.overdue}
        | {"answered": len(load.waits), "median_seconds": load.median_wait}
        for by, loads in queues.loads(workspace, filters).items()
        for name, load in loads.items()
    ]
