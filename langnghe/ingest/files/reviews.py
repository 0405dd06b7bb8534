"""Turns a table's rows into reviews."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from itertools import compress, repeat
from typing import NamedTuple, TypeVar

from langnghe.ingest.files.accounting import Rejected, row_texts
from langnghe.ingest.files.dates import UNDATED, DateReader, Moment
from langnghe.ingest.files.excel_dates import swap_day_and_month, was_swapped
from langnghe.ingest.files.findings import is_day_first, is_scale_unknown
from langnghe.ingest.files.identifiers import has_real_ids, identifier
from langnghe.ingest.files.mapping import Mapping, check_mapping
from langnghe.ingest.files.names import fold
from langnghe.ingest.files.records import as_cell
from langnghe.ingest.files.refusals import refuse_if_empty
from langnghe.ingest.files.rows import cell_text
from langnghe.ingest.files.stars import rating
from langnghe.ingest.files.table import Chunk, Table
from langnghe.ingest.files.texts import MISSING, VARIANT_LABEL, name_or_none
from sentiment_core.errors import UserError

T = TypeVar("T")

_UTC_COLUMN = re.compile(
    r"(?:utc|gmt)(?![a-z]| ?[+-])|review (?:submit|last update) date", re.IGNORECASE
)
_NO_REPLY = re.compile(
    r"0|0 0|false|no|khong(?: co)?|(?:chua|khong)(?: co| duoc)?(?: tra loi| phan hoi)?"
    r"|no (?:reply|response)|not (?:replied|answered)|unanswered|unreplied|pending|nat"
)


class Review(NamedTuple):
    # Empty for a rating, which is stars alone.
    text: str
    brand: str | None = None
    product: str | None = None
    variant: str | None = None
    source: str | None = None
    reference: str | None = None
    review_id: str | None = None
    author: str | None = None
    posted_at: int | None = None
    approximate: bool = False
    rating: float | None = None
    # Only our own export has these five.
    other_products: tuple[str, ...] = ()
    correction: str | None = None
    status: str | None = None
    note: str | None = None
    match_key: str | None = None
    # The seconds that the time as written spans: 1, 60, 86,400, or the week of "2 tuần trước".
    # An exact time lies that far after `posted_at` at most, an approximate one on either side.
    precision: int = 1
    answered: bool = False
    # The kept columns that are filled, as (name, value).
    details: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Batch:
    reviews: list[Review]
    empty: int
    rejected: list[Rejected]


def read_reviews(table: Table, mapping: Mapping, *, zone: tzinfo, now: datetime) -> Iterator[Batch]:
    """The same file and arguments always give the same batches."""
    mapping = check_mapping(table, mapping)
    refuse_if_empty(table, mapping)
    if not has_real_ids(table, mapping):
        mapping = replace(mapping, review_id=None)
    if is_scale_unknown(table, mapping):
        raise UserError(
            'The ratings in column "{column}" of {name} are not 1 to 5 stars. Give their '
            "scale (the highest possible rating, such as 10), or leave the column out.",
            column=mapping.rating,
            name=table.name,
        )
    zone = UTC if _UTC_COLUMN.search(mapping.date or "") else zone
    dates = DateReader(zone=zone, now=now, day_first=cache(partial(is_day_first, table, mapping)))
    swapped = mapping.date is not None and was_swapped(table, mapping.date)
    return (
        _batch(chunk, mapping, _moments(chunk, mapping, dates, swapped)) for chunk in table.chunks()
    )


def _batch(chunk: Chunk, mapping: Mapping, moments: Iterable[Moment]) -> Batch:
    own = chunk.table.is_own_export

    def read(name: str | None, convert: Callable[[str], T]) -> Iterable[T]:
        if name not in chunk.table.columns:
            return repeat(convert(""), len(chunk.rows))
        cells = chunk.column(name or "")
        distinct = set(cells)
        if len(distinct) > len(cells) / 2:
            return map(convert, cells)
        return map({cell: convert(cell) for cell in distinct}.__getitem__, cells)

    def read_own(name: str, convert: Callable[[str], T]) -> Iterable[T]:
        return read(name if own else None, convert)

    def variant(cell: str) -> str | None:
        if label := VARIANT_LABEL.search(cell):
            return name_or_none(cell[label.end() :])
        return None if mapping.variant == mapping.date else name_or_none(cell)

    name = _as_written if own else name_or_none
    texts, rejected = row_texts(chunk, mapping)
    times, approximate, precision = zip(*moments, strict=True)
    ratings = list(read(mapping.rating, lambda cell: rating(cell, mapping.rating_scale or 5)))
    kept = [read(column, partial(_detail, column)) for column in mapping.details]
    fields = zip(
        texts,
        read(mapping.brand, name),
        read(mapping.product, name),
        read(mapping.variant, name if own else variant),
        read(mapping.source, name),
        read(mapping.reference, name),
        read(mapping.review_id, identifier),
        read(mapping.author, identifier),
        times,
        read_own("approximate_date", lambda cell: cell.lower() == "true") if own else approximate,
        ratings,
        read_own("other_products", _products),
        read_own("correction", _one_of("negative", "neutral", "positive")),
        read_own("status", _one_of("new", "handling", "done")),
        read_own("note", _as_written),
        read_own("match_key", _as_written),
        precision,
        read(mapping.reply, _is_reply),
        (sum(pairs, ()) for pairs in zip(*kept, strict=True)) if kept else repeat(()),
        strict=False,
    )
    # A rejected row, or the rest of a merged comment, is no rating though it has stars.
    left_out = {row.line for row in rejected} | {
        line
        for line in (chunk.lines if chunk.table.source.merged else ())
        if chunk.table.is_merged_from_above(line, mapping.text)
    }
    wanted = (
        text or (stars and line not in left_out)
        for text, stars, line in zip(texts, ratings, chunk.lines, strict=True)
    )
    reviews = list(map(Review._make, compress(fields, wanted)))
    return Batch(reviews, len(texts) - len(reviews) - len(rejected), rejected)


def _moments(chunk: Chunk, mapping: Mapping, dates: DateReader, swapped: bool) -> Iterable[Moment]:
    if mapping.date is None:
        return repeat(UNDATED, len(chunk.rows))
    cells = chunk.column(mapping.date)
    days = map(swap_day_and_month, cells) if swapped else cells
    if mapping.time is None:
        return map(dates.read, days)
    return map(dates.read_with_time, days, chunk.column(mapping.time))


def _as_written(cell: str) -> str | None:
    return cell or None


def _is_reply(cell: str) -> bool:
    """Some exports give the reply's words, others only whether there is one."""
    if cell.lower() in MISSING or cell in ("[]", "{}"):
        return False
    return len(cell) > 30 or not _NO_REPLY.fullmatch(fold(cell))


def _detail(column: str, cell: str) -> tuple[tuple[str, str], ...]:
    return () if cell.lower() in MISSING else ((column, cell),)


def _one_of(*allowed: str) -> Callable[[str], str | None]:
    return lambda cell: cell.lower() if cell.lower() in allowed else None


def _products(cell: str) -> tuple[str, ...]:
    try:
        names = json.loads(cell or "[]")
    except (ValueError, RecursionError):
        return ()
    return tuple(cell_text(as_cell(name)) for name in names) if isinstance(names, list) else ()
