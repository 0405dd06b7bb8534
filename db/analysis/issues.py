"""Issues: what remarks are counted under. One keeps its code for good."""

import time
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, ScalarSelect, Select, delete, func, insert, select, update

from db import settings
from db.tables import issues, placements, texts
from sentiment_core import LABELS, Label
from sentiment_core.topics import catalogue

Origin = Literal["catalogue", "topic", "found", "examples", "phrases"]
"""`topic` gathers the complaints, or the praise, that have nothing but their topic in common.
People add the last two: from a few examples, or as a topic of their own with its phrases."""

_NEW_FOR_SECONDS = 14 * 86_400


class Issue(NamedTuple):
    code: str
    label: Label
    """Negative for a complaint, positive for what customers love."""
    topic: str
    origin: Origin
    name: str | None = None
    """A person's name for it. `terms.issue` says what any issue is called."""
    hidden: bool = False
    merged_into: int | None = None
    """Always an issue that is not merged itself."""
    created_at: int = 0
    examples: tuple[str, ...] = ()
    id: int = 0
    """0 until it is stored."""
    quote: str | None = None
    """The most typical remark of a discovered issue."""

    @property
    def is_named(self) -> bool:
        """Whether it is one thing that somebody could be told to fix, or to keep doing."""
        return self.origin != "topic"

    @property
    def is_newly_found(self) -> bool:
        return self.origin == "found" and time.time() - self.created_at < _NEW_FOR_SECONDS


def of_model(label: Label, topic: str, code: str | None) -> Issue:
    """Where a remark belongs by what `compact` said of it."""
    if code and (known := catalogue.issues().get(code)):
        return Issue(code, label, known.topic, "catalogue")
    return Issue(f"{topic}.{'praise' if label == 'positive' else 'other'}", label, topic, "topic")


def of_own_topic(topic_id: int, name: str, label: Label) -> Issue:
    code = f"topic-{topic_id}" + ".praise" * (label == "positive")
    return Issue(code, label, name, "phrases")


def built_in() -> list[Issue]:
    """Every issue that `compact` can give, stored or not."""
    listed = [of_model("negative", "", code) for code in catalogue.issues()]
    sides: tuple[Label, ...] = ("negative", "positive")
    return listed + [of_model(side, topic, None) for side in sides for topic in catalogue.TOPICS]


def every(connection: Connection, ids: Collection[int] | None = None) -> dict[int, Issue]:
    typical = (
        select(
            func.substr(
                texts.c.body, placements.c.start + 1, placements.c.stop - placements.c.start
            )
        )
        .join_from(placements, texts)
        .where(placements.c.issue_id == issues.c.id, issues.c.origin == "found")
        .order_by(placements.c.fit.desc())
        .limit(1)
    )
    query = select(issues, typical.scalar_subquery().label("quote"))
    if ids is not None:
        query = query.where(issues.c.id.in_(ids))
    return {
        row.id: Issue(
            *(row.code, LABELS[row.label], row.topic, row.origin, row.name, row.hidden),
            *(row.merged_into, row.created_at, tuple(row.examples or ()), row.id, row.quote),
        )
        for row in connection.execute(query.order_by(issues.c.id))
    }


def shown(connection: Connection, label: Label) -> dict[int, Issue]:
    """Those of one side that are neither hidden nor merged."""
    return {
        id: issue
        for id, issue in every(connection).items()
        if issue.label == label and not issue.hidden and not issue.merged_into
    }


def named_complaints(connection: Connection) -> dict[int, Issue]:
    return {id: issue for id, issue in shown(connection, "negative").items() if issue.is_named}


def counted_under(code: str) -> ScalarSelect[int]:
    """Its id, or that of the issue that it was merged into."""
    own = select(func.coalesce(issues.c.merged_into, issues.c.id)).where(issues.c.code == code)
    return own.scalar_subquery()


def named_complaints_besides(codes: Collection[str]) -> Select[int]:
    return select(issues.c.id).where(
        issues.c.label == LABELS.index("negative"),
        issues.c.origin != "topic",
        issues.c.hidden.is_(False),
        issues.c.code.not_in(codes),
    )


def get(connection: Connection, code: str) -> Issue | None:
    """For the code of a merged issue, the one that it was merged into."""
    id = connection.scalar(select(counted_under(code)))
    return every(connection, [id])[id] if id else None


def add(connection: Connection, issue: Issue) -> Issue:
    """With no code, it gets one from its id."""
    values = issue._asdict() | {"label": LABELS.index(issue.label), "created_at": int(time.time())}
    values["examples"] = list(issue.examples) or None
    del values["id"], values["quote"]
    id = connection.scalar(insert(issues).returning(issues.c.id), values)
    code = issue.code or f"{'found' if issue.origin == 'found' else 'own'}-{id}"
    change(connection, id, code=code)
    return issue._replace(id=id, code=code, created_at=values["created_at"])


def put_back(connection: Connection, issue: Issue) -> None:
    """One that was removed, under its old id."""
    values = issue._asdict() | {"label": LABELS.index(issue.label), "examples": None}
    del values["quote"]
    connection.execute(insert(issues), values)


def change(connection: Connection, issue_id: int, **values: Any) -> None:
    connection.execute(update(issues).filter_by(id=issue_id).values(values))


def stored(connection: Connection, code: str) -> Issue | None:
    """As `get`, but a built-in issue that nothing was counted under yet is stored first."""
    unstored = (add(connection, issue) for issue in built_in() if issue.code == code)
    return get(connection, code) or next(unstored, None)


def remove(connection: Connection, issue_id: int) -> None:
    """Those that were merged into it stand alone again."""
    connection.execute(update(issues).filter_by(merged_into=issue_id).values(merged_into=None))
    connection.execute(delete(issues).filter_by(id=issue_id))


def unmatched(connection: Connection) -> list[int]:
    """Issues whose examples have yet to be looked for in the stored comments."""
    return list(settings.get(connection, "unmatched_issues") or [])


def note_unmatched(connection: Connection, issue_ids: Collection[int]) -> None:
    settings.put(connection, "unmatched_issues", sorted(issue_ids) or None)
