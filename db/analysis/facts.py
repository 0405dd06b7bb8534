"""Keeps `facts` and the mentions true to the comments, scores, corrections and readings."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Row, Select, delete, insert, literal, select

from db import settings
from db.analysis import analyses, issue_counting, queues, segments
from db.analysis import scores as model_scores
from db.derived_tables import (
    facts,
    mentions,
    readings,
    remarks,
    stale,
    stars,
    text_topics,
)
from db.engines.bulk import in_parts, insert_or, insert_rows
from db.tables import comments, scores
from sentiment_core import LABELS
from sentiment_core.results import NOISE

NEGATIVE, NEUTRAL, POSITIVE, UNSCORED = range(4)
_TOP_RATING = 4.5


def mark_stale(connection: Connection, comment_ids: Collection[int]) -> None:
    statement = insert_or(connection, stale).on_conflict_do_nothing()
    insert_rows(connection, statement, [(id,) for id in sorted(comment_ids)])


def mark_texts_stale(connection: Connection, text_ids: Sequence[int]) -> None:
    mark_stale(connection, _counted_comments(connection, text_ids))


def stale_ids(connection: Connection) -> Sequence[int]:
    """Those whose text is scored and read. The job that brought the others will see to them."""
    query = _sources(connection).with_only_columns(comments.c.id)
    query = query.where(comments.c.id.in_(select(stale)))
    ratings = select(stale).join(comments).where(comments.c.text_id.is_(None))
    return sorted([*connection.scalars(query), *connection.scalars(ratings)])


def any_uncounted(connection: Connection) -> bool:
    """Whether a stored comment is missing from the figures."""
    missing = select(stale).where(
        ~select(facts).where(facts.c.comment_id == stale.c.comment_id).exists()
    )
    return bool(connection.scalar(select(missing.exists())))


def day_of(posted_at: int | None, zone: ZoneInfo) -> int | None:
    return None if posted_at is None else datetime.fromtimestamp(posted_at, zone).toordinal()


def refresh_all(connection: Connection) -> None:
    refresh(connection, connection.scalars(select(facts.c.comment_id)).all())


def refresh(connection: Connection, comment_ids: Sequence[int]) -> None:
    zone = settings.zone(connection)
    for part in in_parts(comment_ids):
        of_part = select(comments.c.text_id).where(comments.c.id.in_(part))
        until_edited = (
            select(facts.c.text_id)
            .join(comments)
            .where(comments.c.id.in_(part), facts.c.text_id != comments.c.text_id)
        )
        changed = [
            *analyses.recheck_copies(connection, of_part),
            *analyses.recheck_copies(connection, until_edited),
        ]
        for ids in in_parts(sorted({*part, *_counted_comments(connection, changed)})):
            _write(connection, ids, zone)
    note_change(connection)


def recount_issues(
    connection: Connection, comment_ids: Collection[int] = (), text_ids: Sequence[int] = ()
) -> None:
    """For a change that touches nothing but the issues of these comments and texts."""
    affected = {*comment_ids, *_counted_comments(connection, text_ids)}
    issue_counting.recount(connection, sorted(affected))
    note_change(connection)


def refresh_after_deletion(
    connection: Connection, text_ids: Sequence[int], changed: Collection[int]
) -> None:
    """These texts may have too few copies left, and the `changed` comments have lost a row."""
    affected = set(changed)
    for part in in_parts(text_ids):
        recounted = analyses.recheck_copies(connection, part)
        affected.update(_counted_comments(connection, recounted))
    refresh(connection, sorted(affected))
    segments.drop_unused(connection)


def note_change(connection: Connection) -> None:
    """Tells whoever works out the alerts that they are out of date."""
    settings.put(connection, "revision", (settings.get(connection, "revision") or 0) + 1)


def revisions(connection: Connection) -> tuple[int | None, int | None]:
    """They change whenever a figure or an alert may have."""
    return settings.get(connection, "revision"), settings.get(connection, "alerts_revision")


def _counted_comments(connection: Connection, text_ids: Sequence[int]) -> list[int]:
    queries = (select(facts.c.comment_id).where(facts.c.text_id.in_(p)) for p in in_parts(text_ids))
    return [id for query in queries for id in connection.scalars(query)]


def _sources(connection: Connection) -> Select[*tuple[Any, ...]]:
    """Comments that can be counted: their text is read, and scored or given up on."""
    settled = scores.c.neutral.is_not(None) | (scores.c.attempts >= model_scores.GIVE_UP_AFTER)
    complaints = select(remarks).filter_by(text_id=comments.c.text_id, label=NEGATIVE)
    return select(
        *comments.c["id", "text_id", "brand_id", "source_id", "posted_at", "approximate"],
        *comments.c["rating", "correction", "status", "product_ids", "detail_ids"],
        *comments.c["assignee", "arrived_at", "reopened_by"],
        complaints.exists().label("complains"),
        *scores.c["label", "negative", "positive"],
        *readings.c["urgency", "kind", "copied"],
    ).select_from(
        comments.join(readings, readings.c.text_id == comments.c.text_id).join(
            scores, model_scores.shown_for(connection, comments.c.text_id) & settled
        )
    )


def _write(connection: Connection, ids: Sequence[int], zone: ZoneInfo) -> None:
    """Those whose text is not ready stay stale, which is how a job finds their texts."""
    these = comments.c.id.in_(ids)
    ready = connection.execute(_sources(connection).where(these)).all()
    # A rating has no text to wait for, and counts nowhere but in `stars`.
    ratings = connection.execute(select(comments).where(these, comments.c.text_id.is_(None))).all()
    settled = [row.id for row in (*ready, *ratings)]
    for derived in (facts, mentions, stale):
        connection.execute(delete(derived).where(derived.c.comment_id.in_(settled)))

    segment_of = segments.finder(connection)
    rows = [_fact(row, segment_of(row, row.kind in NOISE or row.copied), zone) for row in ready]
    insert_rows(connection, insert(facts), rows)
    is_new = facts.c.comment_id.in_(settled)
    queues.place(connection, is_new)
    issue_counting.recount(connection, settled)

    spoken_of = select(
        facts.c.comment_id,
        *text_topics.c["topic_id", "label"],
        literal(0),
        *facts.c["segment_id", "day", "sentiment"],
    ).where(is_new, text_topics.c.text_id == facts.c.text_id)
    connection.execute(insert(mentions).from_select(mentions.c.keys(), spoken_of))

    connection.execute(delete(stars).where(stars.c.comment_id.in_(ids)))
    rated = select(*facts.c["comment_id", "segment_id", "day"], comments.c.rating).join(comments)
    rated = rated.where(these, comments.c.rating.is_not(None))
    connection.execute(insert(stars).from_select(stars.c.keys(), rated))
    rows = [
        (row.id, segment_of(row, False), day_of(row.posted_at, zone), row.rating)
        for row in ratings
        if row.rating
    ]
    insert_rows(connection, insert(stars), rows)


def _fact(row: Row[*tuple[Any, ...]], segment: int, zone: ZoneInfo) -> tuple[object, ...]:
    """In the order of the table's columns."""
    named = row.correction or row.label
    sentiment = LABELS.index(named) if named else UNSCORED
    is_hidden = sentiment == NEGATIVE and (row.rating or 0) >= _TOP_RATING
    gravity = _gravity(row, sentiment)
    place = segment, day_of(row.posted_at, zone), int(row.approximate)
    work = row.status, row.assignee, row.kind, row.posted_at or 0
    queueing = queues.waiting_since(row, gravity), None
    return row.id, row.text_id, *place, sentiment, gravity, is_hidden, *work, *queueing


def _gravity(row: Row[*tuple[Any, ...]], sentiment: int) -> float | None:
    """The order of "worst first": what needs a reply from 2 up, neutral from 1, praise below."""
    if worrying := queues.gravity(row, sentiment == NEGATIVE):
        return worrying
    if sentiment == UNSCORED:
        return None
    if row.copied:  # After what customers wrote themselves, among the best too.
        return 1.0 if sentiment == NEUTRAL else 0.999
    negative, positive = (
        (0, sentiment == POSITIVE) if row.correction else (row.negative, row.positive)
    )
    return float(POSITIVE - sentiment + 0.499 * (1 + negative - positive))
