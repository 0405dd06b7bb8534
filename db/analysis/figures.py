"""Counts, summed in SQL so that no page loads every comment. Sentiments index LABELS."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Result,
    Row,
    Table,
    cast,
    exists,
    func,
    select,
)

from db.analysis.facts import NEGATIVE, POSITIVE, UNSCORED
from db.analysis.filters import Filters, Seek, conditions, shared_conditions
from db.derived_tables import facts, mentions, remarks, stars

Rows = Sequence[Row[*tuple[Any, ...]]]

_HASH_PRIME, _HASH_STEP = 1_000_003, 618_034


def any_comments(connection: Connection) -> bool:
    return bool(
        connection.scalar(select(exists().select_from(facts) | exists().select_from(stars)))
    )


def any_dated(connection: Connection) -> bool:
    return connection.scalar(select(func.max(facts.c.day))) is not None


def by_day(connection: Connection, filters: Filters) -> Rows:
    """Day, sentiment, comments, and how many of them have an approximate date."""
    return _count(
        connection, facts, filters, ["day", "sentiment"], func.sum(facts.c.approximate)
    ).all()


def stars_by_day(connection: Connection, filters: Filters) -> Rows:
    """Day, stars, reviews."""
    return _count(connection, stars, filters, ["day", "rating"]).all()


def by_segment(connection: Connection, filters: Filters) -> Rows:
    """Segment, sentiment, comments."""
    return _count(connection, facts, filters, ["segment_id", "sentiment"]).all()


def by_segment_and_day(connection: Connection, filters: Filters) -> Iterable[Sequence[int]]:
    """Segment, sentiment, day, comments, and how many of them have an approximate date."""
    grouping = ["segment_id", "sentiment", "day"]
    return _count(connection, facts, filters, grouping, func.sum(facts.c.approximate))


def opinions_by_segment_since(connection: Connection, filters: Filters, days: list[date]) -> Rows:
    """Segment, a sentiment other than neutral, and its comments from each of these days on.

    The first of the days must be where the filters begin.
    """
    later = [func.count().filter(facts.c.day >= day.toordinal()) for day in days[1:]]
    also = [(facts.c.sentiment + 0).in_([NEGATIVE, POSITIVE])]
    return _count(connection, facts, filters, ["segment_id", "sentiment"], *later, also=also).all()


def topics(connection: Connection, filters: Filters, topic_ids: list[int]) -> Rows:
    """Topic, its label, the comment's sentiment, comments, and the sum of their shares."""
    grouping = ["topic_id", "label", "sentiment"]
    # Naming every value of the index's first columns lets it jump to the days that are wanted.
    every = [
        mentions.c.topic_id.in_(topic_ids),
        mentions.c.label.in_(range(UNSCORED)),
        mentions.c.sentiment.in_(range(UNSCORED + 1)),
    ]
    return _count(
        connection, mentions, filters, grouping, func.sum(mentions.c.share), also=every
    ).all()


def complaints_by_day(connection: Connection, filters: Filters, topic_ids: list[int]) -> Rows:
    """Topic, the comment's sentiment, day, comments that are negative about the topic."""
    also = [mentions.c.topic_id.in_(topic_ids), mentions.c.label == NEGATIVE]
    return _count(connection, mentions, filters, ["topic_id", "sentiment", "day"], also=also).all()


def complaints_by_segment(connection: Connection, filters: Filters) -> Rows:
    """Segment, topic, comments that are negative about the topic."""
    also = [mentions.c.label == NEGATIVE]
    return _count(connection, mentions, filters, ["segment_id", "topic_id"], also=also).all()


def sample_remarks(connection: Connection, filters: Filters, share: float, label: int) -> Rows:
    """Comment, issue and wording, for about this share of the comments; the same ones each time.

    A comment with no remark of that label has one row, with neither.
    """
    drawn = cast(facts.c.comment_id, BigInteger) * _HASH_STEP % _HASH_PRIME < share * _HASH_PRIME
    its_own = (remarks.c.text_id == facts.c.text_id) & (remarks.c.label == label)
    query = select(facts.c.comment_id, remarks.c.issue, remarks.c.wording).select_from(
        facts.outerjoin(remarks, its_own)
    )
    return connection.execute(query.where(drawn, *conditions(filters, "day"))).all()


def _count(
    connection: Connection,
    table: Table,
    filters: Filters,
    grouping: list[str],
    *sums: ColumnElement[Any],
    also: Sequence[ColumnElement[bool]] = (),
) -> Result[*tuple[Any, ...]]:
    seek: Seek = "segment_id" if grouping[0] == "segment_id" else "day"
    where = conditions(filters, seek) if table is facts else shared_conditions(filters, table, seek)
    keys = [table.c[name] for name in grouping]
    return connection.execute(
        select(*keys, func.count(), *sums).where(*where, *also).group_by(*keys)
    )
