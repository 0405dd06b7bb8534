"""Turns a table's rows into reviews."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from itertools import compress, count, repeat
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
from langnghe.ingest.files.stars import rating, read_stars
from langnghe.ingest.files.table import Chunk, Table
from langnghe.ingest.files.texts import MISSING, VARIANT_LABEL, name_or_none, tidy_text, with_title
from sentiment_core.errors import UserError

T = TypeVar("T")

_LABELS = ("negative", "neutral", "positive")
_STATUSES = ("new", "handling", "done")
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
    # Only in our own export.
    assignee: str | None = None


class Written(NamedTuple):
    """What a review's row says beyond one reading of it, so that the reading can be corrected."""

    position: int | None = None
    flipped_at: int | None = None
    """Its time with day and month the other way round, if it can be read so."""
    mark: float | None = None
    """Its rating, if that is a bare number, which means nothing without a scale."""
    stamp: str | None = None
    work: tuple[str, ...] = ()
    """In our own export: which of correction, status, note and assignee it states."""


@dataclass(frozen=True)
class Batch:
    reviews: list[Review]
    empty: int
    rejected: list[Rejected]
    written: list[Written]
    formerly: dict[int, tuple[str, ...]]
    """By a review's place, its text as releases before 0.3 may have read it, if that differs."""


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
    day_first = cache(partial(is_day_first, table, mapping))
    dates = DateReader(zone=zone, now=now, day_first=day_first)
    flipped = DateReader(zone=zone, now=now, day_first=lambda: not day_first())
    swapped = mapping.date is not None and was_swapped(table, mapping.date)

    def batches() -> Iterator[Batch]:
        start = 0
        for chunk in table.chunks():
            moments = other_way = list(_moments(chunk, mapping, dates, swapped))
            if dates.orders[None]:
                other_way = list(_moments(chunk, mapping, flipped, swapped))
            flips = (b[0] if b != a else None for a, b in zip(moments, other_way, strict=True))
            yield _batch(chunk, mapping, moments, flips, start)
            start += len(chunk.rows)

    return batches()


def _batch(
    chunk: Chunk, mapping: Mapping, moments: list[Moment], flips: Iterable[int | None], start: int
) -> Batch:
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
    kept += [read("details", _details)] if own else []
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
        read_own("correction", _one_of(*_LABELS)),
        read_own("status", _one_of(*_STATUSES)),
        read_own("note", _as_written),
        read_own("match_key", _as_written),
        precision,
        read("answered" if own else mapping.reply, _is_reply),
        (sum(pairs, ()) for pairs in zip(*kept, strict=True)) if kept else repeat(()),
        read_own("assignee", _as_written),
        strict=False,
    )
    # A rejected row, or the rest of a merged comment, is no rating though it has stars.
    left_out = {row.line for row in rejected} | {
        line
        for line in (chunk.lines if chunk.table.source.merged else ())
        if chunk.table.is_merged_from_above(line, mapping.text)
    }
    wanted = [
        text or (stars and line not in left_out)
        for text, stars, line in zip(texts, ratings, chunk.lines, strict=True)
    ]
    reviews = list(map(Review._make, compress(fields, wanted)))
    marks, stamps = read(mapping.rating, _mark), read_own("work_stamp", _as_written)
    stated = _work_stated(chunk) if own else repeat(())
    beyond = zip(count(start), flips, marks, stamps, stated, strict=False)
    cells = chunk.column(mapping.text)
    titles = compress(read(mapping.title, str), wanted)
    as_read = enumerate(zip(reviews, compress(cells, wanted), titles, strict=True))
    formerly: dict[int, tuple[str, ...]] = {
        at: tuple(filter(None, (cell, with_title(title, cell))))
        for at, (review, cell, title) in (as_read if cells != texts else ())
        if cell != review.text
    }
    empty = len(texts) - len(reviews) - len(rejected)
    return Batch(
        reviews, empty, rejected, list(map(Written._make, compress(beyond, wanted))), formerly
    )


def _mark(cell: str) -> float | None:
    stars = read_stars(cell)
    return stars.value if stars and stars.scale is None else None


def _work_stated(chunk: Chunk) -> Iterator[tuple[str, ...]]:
    """A column that was taken out, or a word that is not ours, changes nothing."""
    legible: dict[str, Callable[[str], bool]] = {
        "correction": lambda cell: cell.lower() in ("", *_LABELS),
        "status": lambda cell: cell.lower() in _STATUSES,
        "note": lambda cell: True,
        "assignee": lambda cell: True,
    }
    columns = {name: chunk.column(name) for name in legible if name in chunk.table.columns}
    for at in range(len(chunk.rows)):
        yield tuple(name for name, cells in columns.items() if legible[name](cells[at]))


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


def _details(cell: str) -> tuple[tuple[str, str], ...]:
    try:
        kept = json.loads(cell or "{}")
    except (ValueError, RecursionError):
        return ()
    pairs = kept.items() if isinstance(kept, dict) else ()
    return tuple((tidy_text(name), tidy_text(str(value))) for name, value in pairs)


def _one_of(*allowed: str) -> Callable[[str], str | None]:
    return lambda cell: cell.lower() if cell.lower() in allowed else None


def _products(cell: str) -> tuple[str, ...]:
    try:
        names = json.loads(cell or "[]")
    except (ValueError, RecursionError):
        return ()
    return tuple(cell_text(as_cell(name)) for name in names) if isinstance(names, list) else ()
