"""Which brands are the team's own. The others are rivals."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from db import settings
from db.tables import names

_BRANDS = select(names.c.name, names.c.shown).where(names.c.kind == "brand")


def every(connection: Connection) -> set[str]:
    """As shown."""
    kept = settings.get(connection, "own_brands") or []
    return {shown for name, shown in connection.execute(_BRANDS).all() if name in kept}


def replace(connection: Connection, wanted: Collection[str]) -> None:
    """They are kept under the names that their files gave, so that renaming loses none."""
    kept = [name for name, shown in connection.execute(_BRANDS).all() if shown in wanted]
    settings.put(connection, "own_brands", sorted(kept) or None)
