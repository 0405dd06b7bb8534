"""Stored comments, with all that is known of each, and where people's work has left them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from db.analysis import remarks
from db.analysis.facts import UNSCORED
from db.analysis.filters import Filters, Status, conditions
from db.analysis.issues import Issue
from db.analysis.queues import WORRYING
from db.analysis.remarks import Placed
from db.analysis.scores import shown_for
from db.derived_tables import facts, readings, text_topics
from db.engines.dialects import is_in
from db.reviews import imports, rows
from db.reviews.name_ids import Detail, NameIds
from db.reviews.newest import Newest
from db.tables import comments, names, scores, texts, topics
from db.team import history
from sentiment_core import LABELS, Label
from sentiment_core.results import Kind

Order = Literal["worst", "best", "newest"]

_RANKS: dict[Order, ColumnElement[Any]] = {
    "worst": -func.coalesce(facts.c.gravity, -1),
    "best": func.coalesce(facts.c.gravity, 9),
    "newest": -facts.c.posted_at,
}


class Comment(NamedTuple):
    id: int
    text: str
    brand: str
    source: str
    variant: str | None
    posted_at: int | None
    approximate: bool
    rating: float | None
    reference: str | None
    match_key: int
    sentiment: Label | None
    """The correction if there is one, else the model's label; None if it could not be read."""
    negative: float | None
    neutral: float | None
    positive: float | None
    correction: Label | None
    status: Status
    assignee: str | None
    kind: Kind
    urgency: float
    copied: bool
    reasons: list[str]
    """Why it is urgent."""
    products: list[str]
    topics: dict[str, Label]
    remarks: list[Placed]
    details: tuple[Detail, ...]
    answered: bool
    """A file showed the shop's reply."""
    note: str | None = None
    """Its whole thread, a note to a line."""
    is_worrying: bool = False
    """It needs a reply, or did until it was done."""
    waiting_since: int | None = None
    copies: tuple[int, ...] = ()
    """In a list, the other comments with its text that it stands for."""

    @property
    def ids(self) -> tuple[int, ...]:
        return (self.id, *self.copies)

    @property
    def issues(self) -> list[Issue]:
        """What it complains of, each once."""
        under = dict.fromkeys(remark.issue for remark in self.remarks)
        return [issue for issue in under if issue.is_named and issue.label == "negative"]

    @property
    def is_foreign(self) -> bool:
        """In a language that the model cannot read."""
        return self.sentiment is None and self.neutral is not None


def count(connection: Connection, filters: Filters) -> int:
    query = select(func.count()).select_from(facts).where(*conditions(filters, "day"))
    return connection.execute(query).scalar_one()


def count_unscored(connection: Connection) -> int:
    query = select(func.count()).where(facts.c.sentiment == UNSCORED)
    return connection.execute(query).scalar_one()


def ids(connection: Connection, filters: Filters) -> Sequence[int]:
    return connection.scalars(select(facts.c.comment_id).where(*conditions(filters))).all()


def sort_key(order: Order) -> list[ColumnElement[Any]]:
    return [_RANKS[order], -facts.c.posted_at, facts.c.comment_id]


def page(connection: Connection, filters: Filters, order: Order, limit: int) -> list[Comment]:
    query = select(facts.c.comment_id).where(*conditions(filters, "day"))
    first = connection.scalars(query.order_by(*sort_key(order)).limit(limit)).all()
    return load(connection, first, filters.products)


def stream(
    connection: Connection, filters: Filters, order: Order | None = None
) -> Iterator[Comment]:
    """Every matching comment, in bounded memory. With no order, as they were stored."""
    query = select(facts.c.comment_id).where(*conditions(filters))
    query = query.order_by(*sort_key(order)) if order else query.order_by(facts.c.comment_id)
    for part in connection.scalars(query).partitions(5_000):
        yield from load(connection, part, filters.products)


def load(
    connection: Connection, ids: Sequence[int], asked_for: Sequence[str] = ()
) -> list[Comment]:
    """Of a review's products, those that were asked for come first."""
    named = NameIds(connection)

    def products(ids: str) -> list[str]:
        shown = {named.shown("product", name) for name in named.products(ids)}
        return sorted(shown, key=lambda product: (product not in asked_for, product))

    spoken_of: dict[int, dict[str, Label]] = defaultdict(dict)
    spoken = select(comments.c.id, topics.c.name, text_topics.c.label).where(
        is_in(comments.c.id, ids),
        text_topics.c.text_id == comments.c.text_id,
        topics.c.id == text_topics.c.topic_id,
    )
    for comment_id, topic, label in sorted(map(tuple, connection.execute(spoken).all())):
        spoken_of[comment_id][topic] = LABELS[label]

    brand, source = names.alias(), names.alias()
    query = (
        select(
            comments.c.id,
            texts.c.body,
            brand.c.shown,
            source.c.shown,
            *comments.c["variant", "posted_at", "approximate", "rating", "reference", "match_key"],
            func.coalesce(comments.c.correction, scores.c.label),
            *scores.c["negative", "neutral", "positive"],
            *comments.c["correction", "status", "assignee"],
            *readings.c["kind", "urgency", "copied", "reasons", "text_id"],
            *comments.c["product_ids", "detail_ids", "answered"],
            *facts.c["gravity", "waiting_since"],
        )
        .join_from(comments, texts, texts.c.id == comments.c.text_id)
        .join(readings, readings.c.text_id == comments.c.text_id)
        .join(brand, brand.c.id == comments.c.brand_id)
        .join(source, source.c.id == comments.c.source_id)
        .outerjoin(facts, facts.c.comment_id == comments.c.id)
        .outerjoin(scores, shown_for(connection, comments.c.text_id))
        .where(is_in(comments.c.id, ids))
    )
    stored = connection.execute(query).all()
    said = remarks.of_texts(connection, {row.text_id for row in stored})
    notes = history.notes(connection, ids)
    found = {
        id: Comment._make(
            (
                id,
                *row,
                reasons.split(),
                products(listed),
                spoken_of[id],
                said[text_id],
                named.details(kept),
                answered,
                notes.get(id),
                (gravity or 0) >= WORRYING,
                since,
                (),
            )
        )
        for id, *row, reasons, text_id, listed, kept, answered, gravity, since in stored
    }
    return [found[id] for id in ids if id in found]


def text_id(connection: Connection, comment_id: int) -> int | None:
    found: int | None = connection.scalar(select(comments.c.text_id).filter_by(id=comment_id))
    return found


def earlier_versions(connection: Connection, comment_id: int) -> list[tuple[str, float | None]]:
    """The texts and stars that it had before its customer edited it, the latest first."""
    its_rows = rows.of_comments(connection, NameIds(connection), [comment_id]).get(comment_id)
    if not its_rows:
        return []
    newest = Newest(imports.by_id(connection))
    now = newest.current(its_rows)
    said = newest.newest_first(its_rows)
    versions = dict.fromkeys((row.text or now.text, row.rating or now.rating) for row in said)
    return [version for version in versions if version != (now.text, now.rating)]


class Work(NamedTuple):
    correction: Label | None = None
    status: Status = "new"
    note: str | None = None
    assignee: str | None = None


def work_on(connection: Connection, ids: Collection[int]) -> dict[int, Work]:
    notes = history.notes(connection, ids)
    query = select(*comments.c["id", "correction", "status", "assignee"])
    found = connection.execute(query.where(is_in(comments.c.id, ids)))
    return {id: Work(label, status, notes.get(id), person) for id, label, status, person in found}


def match_keys(connection: Connection, ids: Collection[int]) -> dict[int, int]:
    query = select(comments.c.id, comments.c.match_key).where(is_in(comments.c.id, ids))
    return dict(connection.execute(query).all())
