"""How a file is read, and how it was read before."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from db.engines.database import Connection
from db.reviews import imports
from db.reviews.imports import Reading
from langnghe.ingest.files import Mapping, Table, inspect_mapping
from langnghe.workspace import Workspace


def file_key(path: Path, table: Table) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(repr([sheet.sheet for sheet in (table, *table.more_sheets)]).encode())
    return digest.hexdigest()


def header_key(table: Table) -> str:
    return hashlib.sha256(json.dumps(table.columns).encode()).hexdigest()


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
    # Any scale spares it a look at the ratings.
    shown = inspect_mapping(table, replace(mapping, day_first=None, rating_scale=5))
    day_first = shown.day_first if mapping.day_first is None else mapping.day_first
    return Reading(
        brand=brand,
        source=source,
        file=file,
        header=header_key(table) if table.has_header else None,
        day_first=day_first if shown.has_two_orders else None,
        order_in_doubt=shown.day_order_assumed or day_first != shown.day_first,
        rating_scale=(mapping.rating_scale or 5) if mapping.rating else None,
        crawled_at=now,
    )


def last_typed(connection: Connection, table: Table, file: str) -> tuple[str, str]:
    """The brand and source that this file had, or else the last one with its header."""
    header = header_key(table)
    alike = imports.of_file(connection, file) or [
        found for found in imports.history(connection) if found.reading.header == header
    ]
    if not alike:
        return "", ""
    return alike[0].reading.brand or "", alike[0].reading.source or ""
