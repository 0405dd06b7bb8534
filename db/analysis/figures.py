"""Counts, summed in SQL so that no page loads every comment. Sentiments index LABELS.

A row holds the columns that it was counted `by`, then the count, then the sum of the column that
is named by `summing`. A count is quick if it is in the order of an index in `db.derived_tables`.
"""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, Literal

from sqlalchemy import Connection, Result, Select, Table, func, select

from db.analysis import segments
from db.analysis.facts import NEGATIVE, POSITIVE, UNSCORED
from db.analysis.filters import Filters, Seek, conditions, shared_conditions
from db.derived_tables import facts, issue_mentions, mentions, stars

By = Literal["segment_id", "day", "sentiment", "topic_id", "label", "issue_id", "copied", "rating"]
Rows = Result[*tuple[Any, ...]]

_SENTIMENTS = range(UNSCORED + 1)


def any_comments(connection: Connection) -> bool:
    return bool(connection.scalar(select(select(facts).exists() | select(stars).exists())))


def any_dated(connection: Connection) -> bool:
    return connection.scalar(select(func.max(facts.c.day))) is not None


def of_comments(
    connection: Connection, filters: Filters, *by: By, summing: Literal["approximate"] | None = None
) -> Rows:
    return connection.execute(_counting(facts, filters, by, summing))


def of_stars(connection: Connection, filters: Filters, *by: By) -> Rows:
    return connection.execute(_counting(stars, filters, by))


def of_topics(
    connection: Connection, filters: Filters, ids: Collection[int], labels: Sequence[int], *by: By
) -> Rows:
    """A `label` is the sentiment toward the topic, and `sentiment` is the whole comment's."""
    query = _counting(mentions, filters, by).where(mentions.c.label.in_(labels))
    if "segment_id" in by:  # The sum keeps SQLite from the index that begins with the topic.
        return connection.execute(query.where((mentions.c.topic_id + 0).in_(ids)))
    # Naming every value of the index's first columns lets it jump to the days that are wanted.
    every = mentions.c.topic_id.in_(ids), mentions.c.sentiment.in_(_SENTIMENTS)
    return connection.execute(query.where(*every))


def of_issues(
    connection: Connection,
    filters: Filters,
    ids: Collection[int],
    *by: By,
    summing: Literal["share"] | None = None,
) -> Rows:
    """`copied` is 1 for texts that many accounts posted word for word, and otherwise 0."""
    counted = issue_mentions.c
    query = _counting(issue_mentions, filters, by, summing).where(counted.issue_id.in_(ids))
    if "segment_id" not in by:  # As for topics.
        query = query.where(counted.copied.in_((0, 1)), counted.sentiment.in_(_SENTIMENTS))
    return connection.execute(query)


def ends_by_segment(connection: Connection, filters: Filters) -> Rows:
    """Segment, comments, and the first and the last of their days."""
    query = _counting(facts, filters, ["segment_id"])
    return connection.execute(query.add_columns(func.min(facts.c.day), func.max(facts.c.day)))


def opinions_by_segment_since(connection: Connection, filters: Filters, days: list[date]) -> Rows:
    """Segment, a sentiment other than neutral, and its comments from each of these days on.

    The first of the days must be where the filters begin.
    """
    query = _counting(facts, filters, ["segment_id", "sentiment"])
    later = [func.count().filter(facts.c.day >= day.toordinal()) for day in days[1:]]
    is_opinion = (facts.c.sentiment + 0).in_([NEGATIVE, POSITIVE])
    return connection.execute(query.add_columns(*later).where(is_opinion))


def issues_by_brand_and_day(connection: Connection, ids: Collection[int]) -> Rows:
    """Issue, brand, day, and the comments that customers wrote, of those with an exact date."""
    counted, brands = issue_mentions.c, segments.named("brand").subquery()
    keys = counted.issue_id, brands.c.shown, counted.day
    query = select(*keys, func.count()).where(
        counted.issue_id.in_(ids),
        counted.copied == 0,
        counted.day.is_not(None),
        counted.segment_id == brands.c.id,
        counted.comment_id.not_in(select(facts.c.comment_id).where(facts.c.approximate == 1)),
    )
    return connection.execute(query.group_by(*keys))


def _counting(
    table: Table, filters: Filters, by: Sequence[By], summing: str | None = None
) -> Select[*tuple[Any, ...]]:
    # A product has so few of the comments that sorting them beats reading past the others.
    by_segment = "segment_id" in by or (table is facts and filters.products)
    seek: Seek = "segment_id" if by_segment else "day"
    where = conditions(filters, seek) if table is facts else shared_conditions(filters, table, seek)
    keys = [table.c[name] for name in by]
    sums = [func.sum(table.c[summing])] if summing else []
    return select(*keys, func.count(), *sums).where(*where).group_by(*keys)
