"""What only a whole column can tell: the order of day and month, and the scale of the ratings."""

import re
from collections import Counter
from dataclasses import dataclass

from langnghe.reading.dates import survey_reader
from langnghe.reading.mapping import Mapping, check_mapping
from langnghe.reading.stars import read_stars
from langnghe.reading.table import Table

_LONGER_SCALE = re.compile(r"(?:[01] ?[-–] ?|/ ?|thang (?:điểm )?|đến |to )100?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Findings:
    day_first: bool
    # Some dates could be read either way, and nothing in the file or the mapping says which.
    day_order_assumed: bool
    rating_scale_unknown: bool
    relative_dates: bool


def inspect_mapping(table: Table, mapping: Mapping) -> Findings:
    mapping = check_mapping(table, mapping)
    reader, ratings, relative = survey_reader(), Counter[str](), False
    rating = mapping.rating if mapping.rating_scale is None else None
    for chunk in table.chunks() if mapping.date or rating else ():
        if mapping.date:
            moments = list(map(reader.read, set(chunk.column(mapping.date))))
            relative = relative or any(approximate for _, approximate in moments)
        if rating and len(ratings) < 10_000:
            ratings.update(chunk.column(rating))
    orders = reader.orders
    undecided = mapping.day_first is None
    return Findings(
        day_first=orders[True] >= orders[False] if undecided else bool(mapping.day_first),
        day_order_assumed=undecided and orders[None] > 0 and orders[True] == orders[False],
        rating_scale_unknown=rating is not None and _is_other_scale(rating, ratings),
        relative_dates=relative,
    )


def _is_other_scale(name: str, ratings: Counter[str]) -> bool:
    """A few impossible ratings are typing mistakes; many are another scale."""
    bare = beyond = 0
    for cell, count in ratings.items():
        stars = read_stars(cell)
        if stars and stars.scale is None and stars.value:
            bare += count
            beyond += count * (stars.value < 1 or 5 < stars.value <= 100)
    many = beyond > bare / 2 or (beyond >= 3 and beyond > bare / 20)
    return many or bool(bare and _LONGER_SCALE.search(name))
