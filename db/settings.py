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
    """The secret in every hash of an author, an id or a deleted text."""
    return bytes.fromhex(get(connection, "salt") or "")


def make_salt(connection: Connection) -> None:
    """Before anything is hashed for keeps."""
    if get(connection, "salt") is None:
        put(connection, "salt", secrets.token_hex(16))


def zone(connection: Connection) -> ZoneInfo:
    return ZoneInfo(get(connection, "zone") or DEFAULT_ZONE)
