"""Counts for the overview. They are summed in SQL, so no page loads every comment."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from db.filters import Filters, select_comments, sentiment
from db.tables import comments, listings, names


class DayCounts(NamedTuple):
    day: date | None
    negative: int
    neutral: int
    positive: int
    unscored: int
    approximate: int


def counts_by_day(connection: Connection, filters: Filters) -> list[DayCounts]:
    conditions = [
        sentiment == "negative",
        sentiment == "neutral",
        sentiment == "positive",
        sentiment.is_(None),
        comments.c.approximate,
    ]
    columns = [func.count().filter(condition) for condition in conditions]
    query = select_comments(connection, filters, comments.c.day, *columns).group_by(comments.c.day)
    rows = connection.execute(query)
    return [DayCounts(day and date.fromordinal(day), *counts) for day, *counts in rows]


def any_comments(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().select_from(comments))))


def names_of(connection: Connection, kind: str) -> list[str]:
    """The brands, products or sources in use; "" stands for comments that have none."""
    found = connection.scalars(select(names.c.name).where(names.c.kind == kind))
    return sorted(found, key=str.casefold)


def products_of(connection: Connection, brands: tuple[str, ...]) -> list[str]:
    of_brands = select_comments(connection, Filters(brands=brands), comments.c.id)
    listed = select(listings.c.product_id).where(listings.c.comment_id.in_(of_brands))
    found = connection.scalars(select(names.c.name).where(names.c.id.in_(listed)))
    return sorted(found, key=str.casefold)
