"""Counts by issue, under the shared filters. Sentiments index LABELS; `copied` is 0 or 1."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from db.analysis import segments
from db.analysis.facts import UNSCORED
from db.analysis.figures import Rows
from db.analysis.filters import Filters, Seek, shared_conditions
from db.derived_tables import facts, issue_mentions
from db.tables import texts

_COUNTED = issue_mentions.c
# Naming every value of the index's first columns lets it jump to the days that are wanted.
_EVERY = (_COUNTED.copied.in_((0, 1)), _COUNTED.sentiment.in_(range(UNSCORED + 1)))


def by_issue(connection: Connection, filters: Filters, issue_ids: Collection[int]) -> Rows:
    """Issue, copied, the comment's sentiment, comments, and the sum of their shares."""
    return _count(connection, filters, issue_ids, ["copied", "sentiment"], func.sum(_COUNTED.share))


def by_day(connection: Connection, filters: Filters, issue_ids: Collection[int]) -> Rows:
    """Issue, copied, the comment's sentiment, day, comments."""
    return _count(connection, filters, issue_ids, ["copied", "sentiment", "day"])


def by_segment(connection: Connection, filters: Filters, issue_ids: Collection[int]) -> Rows:
    """Issue, segment, copied, the comment's sentiment, comments."""
    return _count(connection, filters, issue_ids, ["segment_id", "copied", "sentiment"])


def by_segment_and_day(
    connection: Connection, filters: Filters, issue_ids: Collection[int]
) -> Rows:
    """Issue, segment, copied, the comment's sentiment, day, comments."""
    return _count(connection, filters, issue_ids, ["segment_id", "copied", "sentiment", "day"])


def by_brand_and_day(connection: Connection, issue_ids: Collection[int]) -> Rows:
    """Issue, brand, day, and the comments that customers wrote, of those with an exact date."""
    brands = segments.named("brand").subquery()
    keys = _COUNTED.issue_id, brands.c.shown, _COUNTED.day
    query = select(*keys, func.count()).where(
        _COUNTED.issue_id.in_(issue_ids),
        _COUNTED.copied == 0,
        _COUNTED.day.is_not(None),
        _COUNTED.segment_id == brands.c.id,
        _COUNTED.comment_id.not_in(select(facts.c.comment_id).where(facts.c.approximate == 1)),
    )
    return connection.execute(query.group_by(*keys)).all()


def _count(
    connection: Connection,
    filters: Filters,
    issue_ids: Collection[int],
    grouping: list[str],
    *sums: ColumnElement[Any],
) -> Rows:
    seek: Seek = "segment_id" if grouping[0] == "segment_id" else "day"
    keys = [_COUNTED[name] for name in ("issue_id", *grouping)]
    query = select(*keys, func.count(), *sums).where(
        _COUNTED.issue_id.in_(issue_ids),
        *(_EVERY if seek == "day" else ()),
        *shared_conditions(filters, issue_mentions, seek),
    )
    return connection.execute(query.group_by(*keys)).all()


def latest_texts(
    connection: Connection, filters: Filters, issue_id: int, copied: int, sentiment: int, most: int
) -> Rows:
    """Comment, text id and body, of the latest comments that are counted so."""
    latest = (
        select(_COUNTED.comment_id)
        .filter_by(issue_id=issue_id, copied=copied, sentiment=sentiment)
        .where(*shared_conditions(filters, issue_mentions, "day"))
        .order_by(_COUNTED.day.desc())
        .limit(most)
    )
    query = select(facts.c.comment_id, texts.c.id, texts.c.body).where(
        facts.c.comment_id.in_(latest), texts.c.id == facts.c.text_id
    )
    return connection.execute(query.order_by(facts.c.comment_id)).all()


def copies_of(connection: Connection, filters: Filters, text_id: int) -> int:
    query = select(func.count()).where(
        facts.c.text_id == text_id, *shared_conditions(filters, facts, None)
    )
    return int(connection.scalar(query) or 0)
