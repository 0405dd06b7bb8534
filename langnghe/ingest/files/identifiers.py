"""Tells the ids that a site gave its reviews from numbers that only look like them."""

import re

from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.texts import name_or_none

# Excel's 1.23457E+13, which was a longer id, and the 12345700000000 that it then becomes.
ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+|[1-9]\d{5}0{6,}")


def identifier(cell: str) -> str | None:
    name = name_or_none(cell)
    return None if name is None or ROUNDED.fullmatch(name) else name


def has_real_ids(table: Table, mapping: Mapping) -> bool:
    """Row numbers start again in the next file, and a place's id is shared by its reviews."""
    if mapping.review_id is None:
        return False
    if table.format == "excel" and _lost_digits(table, mapping.review_id):
        return False
    cells = zip(table.sample[mapping.review_id], table.sample[mapping.text], strict=True)
    rows = {(name, text) for cell, text in cells if (name := identifier(cell))}
    ids = {name for name, _ in rows}
    # Twice the rows, since the sheet may have been sorted or filtered after it was numbered.
    highest = 2 * table.size_hint
    numbers_rows = all(len(name) < 10 and name.isdecimal() and int(name) <= highest for name in ids)
    shared = len(rows) > 2 and len(rows) > 2 * len(ids)
    return not ids or not (numbers_rows or shared)


def _lost_digits(table: Table, column: str) -> bool:
    """Excel keeps 15 digits of a number, and TikTok's and Facebook's ids are longer."""
    at = table.columns.index(column)
    cells = (row[at] for row in table.first_chunk.rows)
    return any(isinstance(cell, int | float) and cell >= 1e15 for cell in cells)
