"""Keeps `facts` and the mentions true to the comments, scores, corrections and readings."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    Connection,
    Row,
    Select,
    delete,
    insert,
    select,
)

from db import settings
from db.analysis import analyses, issue_counting, queues, segments
from db.analysis import scores as model_scores
from db.derived_tables import (
    facts,
    issue_mentions,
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
            id
            for said in (of_part, until_edited)
            for id in analyses.recheck_copies(connection, readings.c.text_id.in_(said))
        ]
        for ids in in_parts(sorted({*part, *_counted_comments(connection, changed)})):
            _write(connection, ids, zone)
            _write_stars(connection, ids, zone)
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
        recounted = analyses.recheck_copies(connection, readings.c.text_id.in_(part))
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
    topics = defaultdict(list)
    found = select(comments.c.id, *text_topics.c["topic_id", "label"]).where(
        text_topics.c.text_id == comments.c.text_id, comments.c.id.in_(ids)
    )
    for comment_id, topic_id, label in connection.execute(found):
        topics[comment_id].append((topic_id, label))

    segment_of = segments.finder(connection)
    new_facts: list[tuple[object, ...]] = []
    new_mentions: list[tuple[object, ...]] = []
    rows = connection.execute(_sources(connection).where(comments.c.id.in_(ids))).all()
    for row in rows:
        segment = segment_of(
            row.brand_id, row.source_id, _listed(row), row.kind in NOISE or row.copied
        )
        day = day_of(row.posted_at, zone)
        named = row.correction or row.label
        sentiment = LABELS.index(named) if named else UNSCORED
        hidden = sentiment == NEGATIVE and (row.rating or 0) >= _TOP_RATING
        gravity = _gravity(row, sentiment)
        new_facts.append(
            (
                row.id,
                row.text_id,
                segment,
                day,
                int(row.approximate),
                sentiment,
                gravity,
                hidden,
                row.status,
                row.assignee,
                row.kind,
                row.posted_at or 0,
                queues.waiting_since(row, gravity),
                None,
            )
        )
        agreeing = sum(label == sentiment for _, label in topics[row.id])
        new_mentions += [
            (
                row.id,
                topic,
                label,
                1 / agreeing if label == sentiment else 0,
                segment,
                day,
                sentiment,
            )
            for topic, label in topics[row.id]
        ]
    # The others stay stale, which is how a job finds their texts.
    counted = [row.id for row in rows]
    for derived in (facts, mentions, stale):
        connection.execute(delete(derived).where(derived.c.comment_id.in_(counted)))
    insert_rows(connection, insert(facts), new_facts)
    queues.place(connection, facts.c.comment_id.in_(counted))
    insert_rows(connection, insert(mentions), new_mentions)
    issue_counting.recount(connection, counted)


def _write_stars(connection: Connection, ids: Sequence[int], zone: ZoneInfo) -> None:
    """A rating has no text to wait for, and counts nowhere else."""
    rated = comments.c.id.in_(ids) & comments.c.rating.is_not(None)
    ratings = connection.execute(
        select(comments).where(comments.c.id.in_(ids), comments.c.text_id.is_(None))
    ).all()
    for derived in (facts, mentions, issue_mentions, stale):
        connection.execute(delete(derived).where(derived.c.comment_id.in_([r.id for r in ratings])))
    connection.execute(delete(stars).where(stars.c.comment_id.in_(ids)))
    counted = select(*facts.c["comment_id", "segment_id", "day"], comments.c.rating).join(comments)
    connection.execute(insert(stars).from_select(stars.c.keys(), counted.where(rated)))
    segment_of = segments.finder(connection)
    rows = [
        (
            r.id,
            segment_of(r.brand_id, r.source_id, _listed(r), False),
            day_of(r.posted_at, zone),
            r.rating,
        )
        for r in ratings
        if r.rating
    ]
    insert_rows(connection, insert(stars), rows)


def _listed(comment: Row[*tuple[Any, ...]]) -> list[int]:
    return segments.split_ids(f"{comment.product_ids},{comment.detail_ids}")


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
