"""A workspace's few settings."""

import secrets
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, delete, insert, select

from db.tables import settings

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


def former_zones(connection: Connection) -> dict[str, int]:
    """Each zone that files were once read in, with the last comment stored at the time."""
    return dict(get(connection, "former_zones") or {})
