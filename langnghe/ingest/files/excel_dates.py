"""Undoes what an Excel set to month first does to a column of day-first dates.

It turns 05/03/2025 into the 3rd of May, and leaves 14/03/2025 as text since there is no 14th month.
"""

import re
from contextlib import closing

from langnghe.ingest.files.date_forms import DAY, YEAR_LAST
from langnghe.ingest.files.dates import survey_reader
from langnghe.ingest.files.table import Table

_CONVERTED = re.compile(r"^(\d{4})-(\d\d)-(\d\d)")
_MARGIN_SECONDS = 14 * DAY
# More days than the first twelve of one month.
_BEYOND_CHANCE = 15


def swap_day_and_month(cell: str) -> str:
    return _CONVERTED.sub(r"\1-\3-\2", cell)


def was_swapped(table: Table, column: str) -> bool:
    """Whether just the dates that could be misread were converted, and fit better swapped back."""
    if table.format != "excel":
        return False
    converted, typed = set[str](), set[str]()
    with closing(table.chunks()) as chunks:
        for cell in (cell for chunk in chunks for cell in chunk.column(column)):
            if found := _CONVERTED.match(cell):
                converted.add(found[0])
                if int(found[3]) > 12:
                    return False
            elif found := YEAR_LAST.match(cell):
                typed.add(found[0])
                if max(int(found[1]), int(found[3])) <= 12:
                    return False
    reader = survey_reader()
    known = [at for day in typed if (at := reader.read(day).posted_at)]
    if len(known) < 2 or len(converted) < 3:
        return False
    span = range(min(known) - _MARGIN_SECONDS, max(known) + _MARGIN_SECONDS)
    as_is, swapped = (
        sum((reader.read(day).posted_at or 0) in span for day in days)
        for days in (converted, map(swap_day_and_month, converted))
    )
    if len(converted) >= _BEYOND_CHANCE:
        return swapped >= as_is
    return as_is < swapped == len(converted)
