"""Stored comments, one at a time: lists, the export, and what a person adds to one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select, update

from db.filters import Filters, select_comments, sentiment
from db.tables import comments, listings, names, scores, texts
from sentiment_core import Label

Order = Literal["worst", "best", "newest"]
Status = Literal["new", "handling", "done"]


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
    """The correction if there is one, else the model's label; None until it is scored."""
    negative: float | None
    neutral: float | None
    positive: float | None
    correction: Label | None
    status: Status
    note: str | None
    products: list[str]


def _most(label: Label, opposite: Label) -> list[ColumnElement[Any]]:
    rank = case({label: 0, "neutral": 1, opposite: 2}, value=sentiment, else_=3)
    lead = case((comments.c.correction == label, 1), else_=scores.c[label] - scores.c[opposite])
    return [rank, lead.desc().nulls_last()]


_ORDERS: dict[Order, list[ColumnElement[Any]]] = {
    "worst": _most("negative", "positive"),
    "best": _most("positive", "negative"),
    "newest": [],
}


def count(connection: Connection, filters: Filters) -> int:
    return int(connection.scalar(select_comments(connection, filters, func.count())) or 0)


def count_unscored(connection: Connection) -> int:
    query = select_comments(connection, Filters(), func.count()).where(sentiment.is_(None))
    return int(connection.scalar(query) or 0)


def page(
    connection: Connection, filters: Filters, order: Order, limit: int, offset: int = 0
) -> list[Comment]:
    query = select_comments(connection, filters, comments.c.id).order_by(
        *_ORDERS[order], comments.c.posted_at.desc().nulls_last(), comments.c.id.desc()
    )
    return load(connection, connection.scalars(query.limit(limit).offset(offset)).all())


def stream(connection: Connection, filters: Filters) -> Iterator[Comment]:
    """Every matching comment in the order stored, in bounded memory."""
    query = select_comments(connection, filters, comments.c.id).order_by(comments.c.id)
    for ids in connection.scalars(query).partitions(5_000):
        yield from load(connection, ids)


def load(connection: Connection, ids: Sequence[int]) -> list[Comment]:
    products = defaultdict(list)
    listed = (
        select(listings.c.comment_id, names.c.name)
        .join(names)
        .where(listings.c.comment_id.in_(ids), names.c.name != "")
    )
    for comment_id, product in sorted(set(connection.execute(listed))):
        products[comment_id].append(product)

    brand, source = names.alias(), names.alias()
    query = (
        select_comments(
            connection,
            Filters(),
            comments.c.id,
            texts.c.body,
            brand.c.name,
            source.c.name,
            *comments.c["variant", "posted_at", "approximate", "rating", "reference", "match_key"],
            sentiment,
            *scores.c["negative", "neutral", "positive"],
            *comments.c["correction", "status", "note"],
        )
        .join(texts, texts.c.id == comments.c.text_id)
        .join(brand, brand.c.id == comments.c.brand_id)
        .join(source, source.c.id == comments.c.source_id)
        .where(comments.c.id.in_(ids))
    )
    found = {row.id: Comment._make((*row, products[row.id])) for row in connection.execute(query)}
    return [found[id] for id in ids if id in found]


def correct(connection: Connection, comment_id: int, label: Label | None) -> None:
    connection.execute(update(comments).filter_by(id=comment_id).values(correction=label))
