"""What only a whole column can tell, such as the order of day and month, or the ratings' scale."""

import re
from collections import Counter
from dataclasses import dataclass

from langnghe.ingest.files.cells import id_or_none
from langnghe.ingest.files.date_forms import DAY, YEAR_LAST
from langnghe.ingest.files.dates import DateReader, survey_reader
from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.row_texts import row_texts
from langnghe.ingest.files.stars import bare_number, read_stars
from langnghe.ingest.files.table import SAMPLE_ROWS, Table
from sentiment_core.errors import UserError

# After this many rows, a longer file is read on only while a question is still open.
_ENOUGH_ROWS = 15_000
_LONGER_SCALE = re.compile(r"(?:[01] ?[-–] ?|/ ?|thang (?:điểm )?|đến |to )100?\b", re.IGNORECASE)
_CONVERTED_DAY = re.compile(r"^(\d{4})-(\d\d)-(\d\d)")
# More days than the first twelve of one month.
_BEYOND_CHANCE = 15


@dataclass(frozen=True)
class Findings:
    day_first: bool
    # Some dates could be read either way, and nothing in the file or the mapping says which.
    day_order_assumed: bool
    rating_scale_unknown: bool
    relative_dates: bool
    # Some dates could be read either way, whether or not others say which.
    has_two_orders: bool


def inspect_mapping(table: Table, mapping: Mapping) -> Findings:
    refuse_if_empty(table, mapping)
    dates = _survey_dates(table, mapping.date, order_needed=False)
    lead, has_two_orders = _day_first_lead(dates), "either" in dates.orders
    return Findings(
        day_first=lead >= 0 if mapping.day_first is None else mapping.day_first,
        day_order_assumed=mapping.day_first is None and has_two_orders and lead == 0,
        rating_scale_unknown=is_scale_unknown(table, mapping),
        relative_dates=dates.counted_back,
        has_two_orders=has_two_orders,
    )


def refuse_if_empty(table: Table, mapping: Mapping) -> None:
    for chunk in table.chunks(SAMPLE_ROWS):
        texts, rejected = row_texts(chunk, mapping)
        stars = map(read_stars, chunk.column(mapping.rating))
        if any(texts) or rejected or any(each and each.value for each in stars):
            return
    raise UserError(
        '{name} has no comment in it: column "{column}" is empty. Check the export, or choose '
        "the column that holds the comments.",
        name=table.name,
        column=mapping.text,
    )


def is_day_first(table: Table, mapping: Mapping) -> bool:
    """Asked once a date has turned up that can be read either way."""
    if mapping.day_first is not None:
        return mapping.day_first
    return _day_first_lead(_survey_dates(table, mapping.date, order_needed=True)) >= 0


def _survey_dates(table: Table, column: str | None, *, order_needed: bool) -> DateReader:
    """A reader that has seen enough of the column."""
    reader, dated = survey_reader(), 0
    for chunk in table.chunks() if column else ():
        cells = list(filter(None, chunk.column(column)))
        for cell in set(cells):
            reader.read(cell)
        dated += len(cells)
        is_open = (order_needed or "either" in reader.orders) and _day_first_lead(reader) == 0
        if dated >= _ENOUGH_ROWS and not is_open:
            break
    return reader


def _day_first_lead(reader: DateReader) -> int:
    return reader.orders["day first"] - reader.orders["month first"]


def swap_day_and_month(cell: str) -> str:
    return _CONVERTED_DAY.sub(r"\1-\3-\2", cell)


def has_swapped_dates(table: Table, column: str | None) -> bool:
    """An Excel set to month first turns 05/03/2025 into the 3rd of May, but leaves 14/03 as text.

    It shows if just the dates that could be misread were converted, and fit better swapped back.
    """
    if table.format != "excel" or column is None:
        return False
    converted, typed = set[str](), set[str]()
    for cell in (cell for chunk in table.chunks() for cell in chunk.column(column)):
        if found := _CONVERTED_DAY.match(cell):
            converted.add(found[0])
            if int(found[3]) > 12:
                return False
        elif found := YEAR_LAST.match(cell):
            typed.add(found[0])
            if max(int(found["day"]), int(found["month"])) <= 12:
                return False
    reader = survey_reader()
    known = [at for day in typed if (at := reader.read(day).posted_at)]
    if len(known) < 2 or len(converted) < 3:
        return False
    span = range(min(known) - 14 * DAY, max(known) + 14 * DAY)
    as_is, swapped = (
        sum((reader.read(day).posted_at or 0) in span for day in days)
        for days in (converted, map(swap_day_and_month, converted))
    )
    if len(converted) >= _BEYOND_CHANCE:
        return swapped >= as_is
    return as_is < swapped == len(converted)


def is_scale_unknown(table: Table, mapping: Mapping) -> bool:
    """A few impossible ratings are typing mistakes; many are another scale."""
    if mapping.rating is None or mapping.rating_scale is not None:
        return False
    seen, rising = Counter[float](), True
    for chunk in table.chunks():
        values = Counter(filter(None, chunk.converted(mapping.rating, bare_number)))
        # A file sorted from worst to best shows its scale only at its end.
        highest = max(seen, default=0)
        rising = rising and all(value >= highest for value in values)
        seen += values
        if seen.total() >= _ENOUGH_ROWS and not rising:
            break
    total = seen.total()
    beyond = sum(count for value, count in seen.items() if value < 1 or 5 < value <= 100)
    if beyond > total / 2 or (beyond >= 3 and beyond > total / 20):
        return True
    # A short file has few rows to show it with, but a slip of the finger is seldom 8 or 7.5.
    up_to_ten = sum(count for value, count in seen.items() if 5 < value <= 10)
    has_tenths = any(value % 1 for value in seen)
    if up_to_ten > total / 20 and (up_to_ten > 1 or has_tenths or up_to_ten >= total / 4):
        return True
    return bool(total and _LONGER_SCALE.search(mapping.rating))


def has_real_ids(table: Table, mapping: Mapping) -> bool:
    """Row numbers start again in the next file, and a place's id is shared by its reviews."""
    if mapping.review_id is None:
        return False
    if table.format == "excel":
        # Excel keeps 15 digits of a number, and TikTok's and Facebook's ids are longer.
        at = table.columns.index(mapping.review_id)
        first_rows = next(table.chunks(SAMPLE_ROWS)).rows
        if any(isinstance(row[at], int | float) and row[at] >= 1e15 for row in first_rows):
            return False
    cells = zip(table.sample[mapping.review_id], table.sample[mapping.text], strict=True)
    rows = {(name, text) for cell, text in cells if (name := id_or_none(cell))}
    ids = {name for name, _ in rows}
    # Twice the rows, since the sheet may have been sorted or filtered after it was numbered.
    highest = 2 * table.size_hint
    numbers_rows = all(len(name) < 10 and name.isdecimal() and int(name) <= highest for name in ids)
    shared = len(rows) > 2 and len(rows) > 2 * len(ids)
    return not ids or not (numbers_rows or shared)
