"""The reply templates that brands have rewritten, by situation."""

from sqlalchemy import Connection, select

from db import settings
from db.tables import names

_SETTING = "reply_templates"


def _spellings(connection: Connection, brand: str) -> list[str]:
    """They are kept under the names that files gave, so that renaming or merging loses none."""
    query = select(names.c.name).filter_by(kind="brand", shown=brand).order_by(names.c.id)
    return list(connection.scalars(query))


def of_brand(connection: Connection, brand: str) -> dict[str, str]:
    kept = settings.get(connection, _SETTING) or {}
    own = [kept.get(name, {}) for name in _spellings(connection, brand)]
    return {situation: text for some in own for situation, text in some.items() if text}


def put(connection: Connection, brand: str, situation: str, template: str) -> None:
    kept = settings.get(connection, _SETTING) or {}
    for name in _spellings(connection, brand):
        kept.setdefault(name, {})[situation] = template
    settings.put(connection, _SETTING, kept)
