"""Lists of comments, paged by their sort key, so that finishing one shifts no later page."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select, tuple_

from db.analysis import copies
from db.analysis.filters import Filters, conditions
from db.derived_tables import facts
from db.reviews import comments
from db.reviews.comments import Comment, Order, sort_key

Key = tuple[float, int, int]
"""A comment's place in a list, which stays whatever happens to those before it."""


class Listed(NamedTuple):
    page: list[Comment]
    entries: int
    """In the whole list, where a copied text is one."""
    comments: int
    next: Key | None
    """What the next page comes after, if there is one."""


def page_and_count(
    connection: Connection,
    filters: Filters,
    order: Order,
    limit: int,
    after: Key | None = None,
    kept: Collection[Comment] = (),
) -> Listed:
    """A copied text is listed once, except in the view of copies.

    The `kept` comments stay in their places though they may no longer match.
    """
    others = copies.among(connection, filters)
    folded = sum(map(len, others.values()))
    query = _keys(filters, order).where(*copies.only_these(others))
    if after:
        query = query.where(tuple_(*sort_key(order)) > after)
    # Where finding the comments is the slow part, it is done once for the page and the count.
    # Sorting by the count first keeps PostgreSQL from hoping to stop after one page.
    is_slow = not after and (filters.search or filters.topic or filters.issue)
    total = [func.count().over().label("total")] if is_slow else []
    query = query.add_columns(*total).order_by(*total, *sort_key(order))
    found = connection.execute(query.limit(limit + 1)).all()
    entries = found[0].total if total and found else comments.count(connection, filters) - folded

    others |= {comment.id: comment.copies for comment in kept}
    staying = select(*sort_key(order)).where(facts.c.comment_id.in_([each.id for each in kept]))
    keys: list[Key] = sorted({row[:3] for row in (*found, *connection.execute(staying))})
    loaded = comments.load(connection, [key[-1] for key in keys[:limit]], filters.products)
    shown = [comment._replace(copies=others.get(comment.id, ())) for comment in loaded]
    return Listed(shown, entries, entries + folded, keys[limit - 1] if keys[limit:] else None)


def page_before(
    connection: Connection, filters: Filters, order: Order, limit: int, after: Key
) -> Key | None:
    """What the page before the one `after` this key comes after. None for the first page."""
    earlier = _keys(filters, order).where(
        tuple_(*sort_key(order)) <= after, *copies.only_these(copies.among(connection, filters))
    )
    backwards = earlier.order_by(*(part.desc() for part in sort_key(order)))
    found = connection.execute(backwards.offset(limit).limit(1)).first()
    return found[:3] if found else None


def format_key(key: Key) -> str:
    return "_".join(map(str, key))


def parse_key(written: str) -> Key | None:
    parts = re.fullmatch(r"(-?[\d.]{1,24}(?:e-\d+)?)_(-?\d{1,12})_(\d{1,9})", written)
    with suppress(ValueError):
        return parts and (float(parts[1]), int(parts[2]), int(parts[3]))
    return None


def _keys(filters: Filters, order: Order) -> Select[*tuple[Any, ...]]:
    return select(*sort_key(order)).where(*conditions(filters))
