"""Cuts the stored times into the days of another zone."""

from collections.abc import Sequence
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Column, Connection, bindparam, func, select, update

from db import settings
from db.analysis.facts import day_of, note_change
from db.derived_tables import facts, issue_mentions, mentions, stars
from db.engines.bulk import in_parts
from db.tables import comments, import_rows

_DAY = 86_400


def change_zone(connection: Connection, zone: ZoneInfo) -> None:
    """A date with no time is that date in every zone. Any other time keeps its instant."""
    old_zone = settings.zone(connection)
    settings.put(connection, "zone", zone.key)
    _keep_dates_of_rows(connection, zone)
    day = func.coalesce(facts.c.day, stars.c.day)
    dated = select(comments.c.id, comments.c.posted_at, day).outerjoin_from(comments, facts)
    dated = dated.outerjoin(stars, stars.c.comment_id == comments.c.id)
    moved, retimed = [], []
    for id, posted_at, was in connection.execute(dated.where(comments.c.posted_at.is_not(None))):
        local = datetime.fromtimestamp(posted_at, old_zone)
        if local.time() == time.min:
            retimed.append((int(local.replace(tzinfo=zone).timestamp()), id))
        elif (new_day := day_of(posted_at, zone)) != was:
            moved.append((new_day, id))
    _set(connection, comments.c.posted_at, comments.c.id, retimed)
    _set(connection, facts.c.posted_at, facts.c.comment_id, retimed)
    for table in (facts, mentions, issue_mentions, stars):
        _set(connection, table.c.day, table.c.comment_id, moved)
    note_change(connection)


def _keep_dates_of_rows(connection: Connection, zone: ZoneInfo) -> None:
    row, changes = import_rows.c, []
    days = select(row.id, row.posted_at, row.flipped_at, row.utc_offset)
    for id, *times, offset in connection.execute(
        days.where((row.posted_at + row.utc_offset) % _DAY == 0)
    ):
        # Rounded, as the other reading may fall in summer time.
        dates = [
            at and datetime.fromtimestamp(round((at + offset) / _DAY) * _DAY, UTC) for at in times
        ]
        posted_at, flipped_at = (day and int(day.replace(tzinfo=zone).timestamp()) for day in dates)
        changes.append(
            {
                "at": id,
                "posted_at": posted_at,
                "flipped_at": flipped_at,
                "utc_offset": times[0] + offset - posted_at,
            }
        )
    for part in in_parts(changes):
        connection.execute(update(import_rows).where(row.id == bindparam("at")), part)


def _set(
    connection: Connection, column: Column[Any], key: Column[Any], values: Sequence[tuple[Any, int]]
) -> None:
    statement = update(column.table).where(key == bindparam("at")).values({column: bindparam("to")})
    for part in in_parts(values):
        connection.execute(statement, [{"to": value, "at": id} for value, id in part])
