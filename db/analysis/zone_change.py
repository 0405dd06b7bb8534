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
            retimed.append({"at": id, "posted_at": int(local.replace(tzinfo=zone).timestamp())})
        elif (new_day := day_of(posted_at, zone)) != was:
            moved.append({"at": id, "day": new_day})
    _update(connection, comments.c.id, retimed)
    _update(connection, facts.c.comment_id, retimed)
    for table in (facts, mentions, issue_mentions, stars):
        _update(connection, table.c.comment_id, moved)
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
        moved = {"posted_at": posted_at, "flipped_at": flipped_at}
        changes.append({"at": id, **moved, "utc_offset": times[0] + offset - posted_at})
    _update(connection, row.id, changes)


def _update(connection: Connection, key: Column[Any], changes: Sequence[dict[str, Any]]) -> None:
    """Each change has the row's key under `at`, and new values under the names of their columns."""
    for part in in_parts(changes):
        connection.execute(update(key.table).where(key == bindparam("at")), part)
