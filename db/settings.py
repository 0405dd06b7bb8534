"""A workspace's few settings."""

import secrets
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from db.tables import comments, settings

DEFAULT_ZONE = "Asia/Ho_Chi_Minh"


def get(connection: Connection, key: str) -> Any:
    return connection.scalar(select(settings.c.value).where(settings.c.key == key))


def put(connection: Connection, key: str, value: object) -> None:
    """None removes the setting."""
    connection.execute(delete(settings).where(settings.c.key == key))
    if value is not None:
        connection.execute(insert(settings).values(key=key, value=value))


def salt(connection: Connection) -> bytes:
    """The secret in every hash of an author. Made on first use, so it needs a write."""
    if get(connection, "salt") is None:
        put(connection, "salt", secrets.token_hex(16))
    return bytes.fromhex(get(connection, "salt"))


def zone(connection: Connection) -> ZoneInfo:
    return ZoneInfo(get(connection, "zone") or DEFAULT_ZONE)


def day_of(moment: int, zone: ZoneInfo) -> int:
    return datetime.fromtimestamp(moment, zone).toordinal()


def change_zone(connection: Connection, zone: ZoneInfo) -> None:
    put(connection, "zone", zone.key)
    dated = select(comments.c.id, comments.c.posted_at).where(comments.c.posted_at.is_not(None))
    for rows in connection.execute(dated).partitions(20_000):
        connection.execute(
            update(comments).where(comments.c.id == bindparam("comment")),
            [{"comment": id, "day": day_of(moment, zone)} for id, moment in rows],
        )
