"""What only a whole column can tell: the order of day and month, and the scale of the ratings."""

import re
from collections import Counter
from dataclasses import dataclass

from langnghe.ingest.files.dates import survey_reader
from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.refusals import refuse_if_empty
from langnghe.ingest.files.stars import bare_number
from langnghe.ingest.files.table import Table

# After this many rows, a longer file is read on only while a question is still open.
_ENOUGH_ROWS = 15_000
_LONGER_SCALE = re.compile(r"(?:[01] ?[-–] ?|/ ?|thang (?:điểm )?|đến |to )100?\b", re.IGNORECASE)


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
    orders, relative = _survey_dates(table, mapping.date, ambiguous=False)
    undecided = mapping.day_first is None
    return Findings(
        day_first=orders[True] >= orders[False] if undecided else bool(mapping.day_first),
        day_order_assumed=undecided and orders[None] > 0 and orders[True] == orders[False],
        rating_scale_unknown=is_scale_unknown(table, mapping),
        relative_dates=relative,
        has_two_orders=orders[None] > 0,
    )


def is_day_first(table: Table, mapping: Mapping) -> bool:
    """Asked once a date has turned up that can be read either way."""
    if mapping.day_first is not None:
        return mapping.day_first
    orders, _ = _survey_dates(table, mapping.date, ambiguous=True)
    return orders[True] >= orders[False]


def _survey_dates(
    table: Table, column: str | None, *, ambiguous: bool
) -> tuple[Counter[bool | None], bool]:
    """The evidence for each order, and whether any date is counted back from the import."""
    reader, dated = survey_reader(), 0
    orders = reader.orders
    if column is not None:
        for chunk in table.chunks():
            cells = list(filter(None, chunk.column(column)))
            for cell in set(cells):
                reader.read(cell)
            dated += len(cells)
            settled = orders[True] != orders[False] or not (ambiguous or orders[None])
            if dated >= _ENOUGH_ROWS and settled:
                break
    return orders, reader.counted_back


def is_scale_unknown(table: Table, mapping: Mapping) -> bool:
    """A few impossible ratings are typing mistakes; many are another scale."""
    if mapping.rating is None or mapping.rating_scale is not None:
        return False
    bare = beyond = up_to_ten = tenths = 0
    highest, rising = 0.0, True
    for chunk in table.chunks():
        values = []
        for cell, count in Counter(chunk.column(mapping.rating)).items():
            if value := bare_number(cell):
                values.append(value)
                bare += count
                beyond += count * (value < 1 or 5 < value <= 100)
                up_to_ten += count * (5 < value <= 10)
                tenths += count * bool(value % 1)
        # A file sorted from worst to best shows its scale only at its end.
        rising = rising and all(value >= highest for value in values)
        highest = max([highest, *values])
        if bare >= _ENOUGH_ROWS and not rising:
            break
    many = beyond > bare / 2 or (beyond >= 3 and beyond > bare / 20)
    # A short file has few rows to show it with, but a slip of the finger is seldom 8 or 7.5.
    many |= up_to_ten > bare / 20 and (up_to_ten > 1 or tenths > 0 or up_to_ten >= bare / 4)
    return many or bool(bare and _LONGER_SCALE.search(mapping.rating))
