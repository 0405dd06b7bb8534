"""Stored comments, one at a time: lists, the export, and what a person adds to one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select, update

from db.analysis import facts as fact_keeping
from db.analysis import remarks
from db.analysis.filters import Filters, Status, conditions
from db.analysis.scores import shown_for
from db.derived_tables import facts, readings, text_topics
from db.engines.bulk import in_parts
from db.reviews import imports, rows
from db.reviews.name_ids import Detail, NameIds
from db.reviews.newest import Newest
from db.tables import comments, names, scores, texts, topics
from sentiment_core import LABELS, Label, Remark
from sentiment_core.results import URGENT, Kind

Order = Literal["worst", "best", "newest"]

_ORDERS: dict[Order, ColumnElement[Any]] = {
    "worst": facts.c.gravity.desc().nulls_last(),
    "best": facts.c.gravity.asc().nulls_last(),
    "newest": facts.c.day.desc().nulls_last(),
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
    note: str | None
    kind: Kind
    urgency: float
    copied: bool
    reasons: list[str]
    """Why it is urgent."""
    products: list[str]
    topics: dict[str, Label]
    remarks: list[Remark]
    details: tuple[Detail, ...]
    answered: bool
    """A file showed the shop's reply."""

    @property
    def is_worrying(self) -> bool:
        return self.sentiment == "negative" or self.urgency >= URGENT

    @property
    def is_foreign(self) -> bool:
        """In a language that the model cannot read."""
        return self.sentiment is None and self.neutral is not None


def count(connection: Connection, filters: Filters) -> int:
    query = select(func.count()).select_from(facts).where(*conditions(filters, "day"))
    return int(connection.scalar(query) or 0)


def count_unscored(connection: Connection) -> int:
    return int(
        connection.scalar(select(func.count()).where(facts.c.sentiment == fact_keeping.UNSCORED))
        or 0
    )


def ids(connection: Connection, filters: Filters) -> Sequence[int]:
    return connection.scalars(select(facts.c.comment_id).where(*conditions(filters))).all()


def page(
    connection: Connection, filters: Filters, order: Order, limit: int, offset: int = 0
) -> list[Comment]:
    query = _ordered(filters, order).limit(limit).offset(offset)
    return load(connection, connection.scalars(query).all(), filters.products)


def page_and_count(
    connection: Connection, filters: Filters, order: Order, limit: int, offset: int
) -> tuple[list[Comment], int]:
    if filters.search or filters.topic or filters.issue:
        # Finding these comments is the slow part, so it is done once for both.
        # Sorting by the count first keeps PostgreSQL from hoping to stop after one page.
        total = func.count().over().label("total")
        query = _ordered(filters, order, total).add_columns(total)
        if found := connection.execute(query.limit(limit).offset(offset)).all():
            return load(connection, [row[0] for row in found], filters.products), found[0][1]
    return page(connection, filters, order, limit, offset), count(connection, filters)


def _ordered(filters: Filters, order: Order, *first: ColumnElement[int]) -> Select[int]:
    query = select(facts.c.comment_id).order_by(*first)
    if order == "newest":
        query = query.join(comments).where(*conditions(filters, "day"))
        return query.order_by(_ORDERS[order], comments.c.posted_at.desc(), facts.c.comment_id)
    query = query.where(*conditions(filters))
    return query.order_by(_ORDERS[order], _ORDERS["newest"], facts.c.comment_id)


def stream(connection: Connection, filters: Filters) -> Iterator[Comment]:
    """Every matching comment in the order stored, in bounded memory."""
    query = select(facts.c.comment_id).where(*conditions(filters)).order_by(facts.c.comment_id)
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
        comments.c.id.in_(ids),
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
            *comments.c["correction", "status", "note"],
            *readings.c["kind", "urgency", "copied", "reasons", "text_id"],
            *comments.c["product_ids", "detail_ids", "answered"],
        )
        .join_from(comments, texts, texts.c.id == comments.c.text_id)
        .join(readings, readings.c.text_id == comments.c.text_id)
        .join(brand, brand.c.id == comments.c.brand_id)
        .join(source, source.c.id == comments.c.source_id)
        .outerjoin(scores, shown_for(connection, comments.c.text_id))
        .where(comments.c.id.in_(ids))
    )
    stored = connection.execute(query).all()
    said = remarks.of_texts(connection, {row.text_id: row.body for row in stored})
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
            )
        )
        for id, *row, reasons, text_id, listed, kept, answered in stored
    }
    return [found[id] for id in ids if id in found]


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


def work_on(connection: Connection, ids: Sequence[int]) -> dict[int, Work]:
    query = select(comments.c.id, *comments.c[Work._fields])
    queries = (query.where(comments.c.id.in_(part)) for part in in_parts(ids))
    return {id: Work(*work) for query in queries for id, *work in connection.execute(query)}


def set_status(connection: Connection, ids: Sequence[int], status: Status) -> None:
    for part in in_parts(ids):
        these = update(comments).where(comments.c.id.in_(part))
        connection.execute(these.values(status=status, closed_by_reply=False, reopened_by=None))
        connection.execute(update(facts).where(facts.c.comment_id.in_(part)).values(status=status))


def set_note(connection: Connection, comment_id: int, note: str) -> None:
    connection.execute(update(comments).filter_by(id=comment_id).values(note=note or None))


def add_note(connection: Connection, ids: Sequence[int], note: str) -> None:
    """After any note that a comment has, so that a note for many erases none."""
    added = func.coalesce(comments.c.note + "\n", "") + note
    for part in in_parts(ids):
        connection.execute(update(comments).where(comments.c.id.in_(part)).values(note=added))
