"""What is remembered of a file, and of its header, so that it is read alike when it comes again."""

import hashlib
import json
import time
from dataclasses import asdict, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from db import settings
from db.engines.database import Connection
from db.reviews import imports
from db.reviews.imports import Reading
from langnghe.ingest.files import (
    COLUMN_FIELDS,
    Mapping,
    Table,
    detail_columns,
    guess_mapping,
    inspect_mapping,
)
from langnghe.workspace import Workspace
from sentiment_core import UserError


def file_key(path: Path, table: Table) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(repr([sheet.sheet for sheet in (table, *table.more_sheets)]).encode())
    return digest.hexdigest()


def _header_key(table: Table) -> str:
    return hashlib.sha256(json.dumps(table.columns).encode()).hexdigest()


def _setting(table: Table) -> str:
    return "mapping:" + _header_key(table)


def propose_mapping(workspace: Workspace, table: Table, **given: Any) -> Mapping:
    """What is given now, over what was confirmed for this header before, over a guess."""
    with workspace.db.read() as connection:
        remembered = (settings.get(connection, _setting(table)) or {}) if table.has_header else {}
    # A column that is given a new role now gives up its remembered one.
    taken = {value for value in given.values() if isinstance(value, str)}
    roles = [role for role in remembered if role in COLUMN_FIELDS]
    kept = {role: remembered[role] for role in roles if remembered[role] not in taken}
    mapping = guess_mapping(table, **kept | given)
    ticked = mapping.details if "details" in given else remembered.get("details", ())
    offered = detail_columns(table, mapping) if ticked else []
    if "details" in given and (refused := [name for name in ticked if name not in offered]):
        raise UserError(
            'Column "{column}" cannot be kept: it is in use, does not sort reviews into groups, '
            "or may identify a person. These can: {columns}.",
            column=refused[0],
            columns=", ".join(offered) or "—",
        )
    return replace(mapping, details=tuple(name for name in ticked if name in offered))


def remember_mapping(workspace: Workspace, table: Table, mapping: Mapping) -> None:
    """An unused role is kept only if a person chose so: its column may be filled next time."""
    if not table.has_header:
        return
    guessed = asdict(guess_mapping(table, text=mapping.text))
    confirmed = {
        field: value
        for field, value in asdict(mapping).items()
        if field in COLUMN_FIELDS and (value is not None or guessed[field] is not None)
    }
    with workspace.db.write() as connection:
        settings.put(connection, _setting(table), confirmed | {"details": mapping.details})


def counting_back_from(crawled_on: date | None, zone: ZoneInfo, before: Reading) -> datetime:
    """The moment from which "2 tuần trước" is counted. It stays so if the file comes again."""
    now = datetime.fromtimestamp(before.crawled_at or time.time(), zone)
    return datetime.combine(crawled_on or now.date(), now.timetz())


def earlier(workspace: Workspace, file: str) -> Reading:
    """The latest reading of this very file, or a blank one."""
    with workspace.db.read() as connection:
        return next((found.reading for found in imports.of_file(connection, file)), Reading())


def as_before(mapping: Mapping, before: Reading) -> Mapping:
    """A file keeps the date order and the scale that it was given, unless it is given others."""
    day_first = before.day_first if mapping.day_first is None else mapping.day_first
    scale = None if before.rating_scale == 5 else before.rating_scale
    return replace(mapping, day_first=day_first, rating_scale=mapping.rating_scale or scale)


def describe(
    table: Table, mapping: Mapping, file: str, brand: str | None, source: str | None, now: float
) -> Reading:
    """What its import records of this file."""
    # Any scale spares it a look at the ratings.
    shown = inspect_mapping(table, replace(mapping, day_first=None, rating_scale=5))
    day_first = shown.day_first if mapping.day_first is None else mapping.day_first
    return Reading(
        brand=brand,
        source=source,
        file=file,
        header=_header_key(table) if table.has_header else None,
        day_first=day_first if shown.has_two_orders else None,
        order_in_doubt=shown.day_order_assumed or day_first != shown.day_first,
        rating_scale=(mapping.rating_scale or 5) if mapping.rating else None,
        crawled_at=now,
    )


def typed_before(
    connection: Connection, table: Table, file: str, kind: str
) -> tuple[list[str], bool]:
    """The brands or sources of the files like this one, and whether it surely has the first.

    A rival's export has the same header as ours, so a header alone settles nothing.
    """
    header = _header_key(table)
    alike = [found for found in imports.history(connection) if found.reading.header == header]
    series = imports.of_file(connection, file)[:1] or [
        found for found in alike if _series(found.name) == _series(table.name)
    ]
    typed = (getattr(found.reading, kind) for found in series or alike)
    names = list(dict.fromkeys(filter(None, typed)))
    return names, bool(series) and len(names) == 1


def _series(file_name: str) -> str:
    """Weekly files differ only by a number or a date."""
    return "".join(filter(str.isalpha, Path(file_name).stem.casefold()))
