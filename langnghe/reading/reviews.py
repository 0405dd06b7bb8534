"""Turns a table's rows into reviews, and accounts for the rows that are not."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from itertools import compress, repeat
from typing import NamedTuple, TypeVar

from langnghe.reading.dates import UNDATED, DateReader, Moment
from langnghe.reading.findings import inspect_mapping
from langnghe.reading.guard import unguard
from langnghe.reading.limits import MAX_COMMENT_LENGTH
from langnghe.reading.mapping import Mapping, check_mapping
from langnghe.reading.records import as_cell
from langnghe.reading.rows import Cell, NotJson, Reason, cell_text
from langnghe.reading.stars import rating
from langnghe.reading.table import Chunk, Table
from langnghe.reading.texts import VARIANT_LABEL, clean, name_or_none, with_title
from sentiment_core.errors import UserError

T = TypeVar("T")

_TOTALS = re.compile(
    r"(?:t[ổo]ng(?: c[ộo]ng| s[ốo]| k[ếe]t)?|cộng|trung bình|(?:grand |sub)?totals?|sum|average)"
    r"[ :(]*(?:\d[\d.,]* ?(?:đánh giá|bình luận|dòng|reviews|rows)?\)?)?$",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[-\d.,% ]*(?:sao|đánh giá|bình luận|dòng|reviews|rows)?")
_UTC_COLUMN = re.compile(r"(?:utc|gmt)(?! ?[+-])|review (?:submit|last update) date", re.IGNORECASE)
_NEGATIVE = re.compile(r"-(?:0|[1-9]\d{0,14})(?:\.\d+)?")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")


class Review(NamedTuple):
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
    # Only our own export has these.
    other_products: tuple[str, ...] = ()
    correction: str | None = None
    status: str | None = None
    note: str | None = None
    match_key: str | None = None


class Rejected(NamedTuple):
    line: int
    reason: Reason


@dataclass(frozen=True)
class Batch:
    reviews: list[Review]
    empty: int
    rejected: list[Rejected]


def read_reviews(table: Table, mapping: Mapping, *, zone: tzinfo, now: datetime) -> Iterator[Batch]:
    """The same file and arguments always give the same batches."""
    mapping = check_mapping(table, mapping)
    day_first = mapping.day_first
    if (mapping.date and day_first is None) or (mapping.rating and not mapping.rating_scale):
        findings = inspect_mapping(table, mapping)
        day_first = findings.day_first
        if findings.rating_scale_unknown:
            raise UserError(
                'The ratings in column "{column}" of {name} are not 1 to 5 stars. Give their '
                "scale (the highest possible rating, such as 10), or leave the column out.",
                column=mapping.rating,
                name=table.name,
            )
    zone = UTC if _UTC_COLUMN.search(mapping.date or "") else zone
    dates = DateReader(zone=zone, now=now, day_first=day_first is not False)
    return (_batch(chunk, mapping, dates) for chunk in table.chunks())


def rows_with_text(table: Table, mapping: Mapping) -> Iterator[tuple[list[Cell], str | None]]:
    """Each row's cells, with the text that `read_reviews` gives it, or None if it gives none."""
    mapping = check_mapping(table, mapping)
    at = table.columns.index(mapping.text)
    for chunk in table.chunks():
        for cells, text in zip(chunk.rows, _texts(chunk, mapping)[0], strict=True):
            if isinstance(cells, NotJson):
                cells = [cell if index == at else None for index, cell in enumerate(cells)]
            elif table.format == "csv":
                # As text, -5 would be guarded when written again, and stop being a number.
                cells = [
                    Decimal(cell) if index != at and _NEGATIVE.fullmatch(cell) else unguard(cell)
                    for index, cell in enumerate(map(cell_text, cells))
                ]
            yield cells, text or None


def _texts(chunk: Chunk, mapping: Mapping) -> tuple[list[str], list[Rejected]]:
    """The text of each row, which is "" for an empty or rejected one, and the rejections."""
    cells = texts = chunk.column(mapping.text)
    if mapping.title not in (None, mapping.text):
        texts = list(map(with_title, chunk.column(mapping.title or ""), cells))
    faults = {i: Reason.TOO_LONG for i, text in enumerate(texts) if len(text) > MAX_COMMENT_LENGTH}
    faults |= _furniture(chunk, mapping, cells) | chunk.faults
    rejected = [Rejected(chunk.lines[i], faults[i]) for i in sorted(faults)]
    for index in faults:
        texts[index] = ""
    return texts, rejected


def _furniture(chunk: Chunk, mapping: Mapping, texts: list[str]) -> dict[int, Reason]:
    """Rows of totals, and the headers that files joined end to end leave among the data."""
    table, found = chunk.table, {}
    if table.is_own_export or table.format not in ("csv", "excel"):
        return {}
    for index, (text, cells) in enumerate(zip(texts, chunk.rows, strict=True)):
        if text == mapping.text or _TOTALS.match(text) or _TOTALS.match(str(cells[0])):
            filled = list(filter(None, clean(list(map(cell_text, cells)))))
            if table.has_header and set(filled[1:] or filled) <= set(table.columns):
                found[index] = Reason.REPEATED_HEADER
            elif _is_totals(filled):
                found[index] = Reason.TOTALS
    return found


def _is_totals(filled: list[str]) -> bool:
    label, *figures = filled
    # "Trung bình" and "average" are also what a customer says of a product.
    opinion = label.lower() in ("trung bình", "average") and not re.search(
        r"\d[.,]\d", str(figures)
    )
    return bool(_TOTALS.match(label)) and not opinion and all(map(_FIGURE.fullmatch, figures))


def _batch(chunk: Chunk, mapping: Mapping, dates: DateReader) -> Batch:
    own = chunk.table.is_own_export

    def read(name: str | None, convert: Callable[[str], T]) -> Iterable[T]:
        if name not in chunk.table.columns:
            return repeat(convert(""))
        cells = chunk.column(name or "")
        return map({cell: convert(cell) for cell in set(cells)}.__getitem__, cells)

    def read_own(name: str, convert: Callable[[str], T]) -> Iterable[T]:
        return read(name if own else None, convert)

    def variant(cell: str) -> str | None:
        label = VARIANT_LABEL.search(cell)
        return name_or_none(
            cell[label.end() :] if label else cell * (mapping.variant != mapping.date)
        )

    name = _as_written if own else name_or_none
    texts, rejected = _texts(chunk, mapping)
    times, approximate = zip(*_moments(chunk, mapping, dates), strict=True)
    fields = zip(
        texts,
        read(mapping.brand, name),
        read(mapping.product, name),
        read(mapping.variant, name if own else variant),
        read(mapping.source, name),
        read(mapping.reference, name),
        read(mapping.review_id, _identifier),
        read(mapping.author, _identifier),
        times,
        read_own("approximate_date", lambda cell: cell.lower() == "true") if own else approximate,
        read(mapping.rating, lambda cell: rating(cell, mapping.rating_scale or 5)),
        read_own("other_products", _products),
        read_own("correction", _one_of("negative", "neutral", "positive")),
        read_own("status", _one_of("new", "handling", "done")),
        read_own("note", _as_written),
        read_own("match_key", _as_written),
        strict=False,
    )
    reviews = list(map(Review._make, compress(fields, texts)))
    return Batch(reviews, len(texts) - len(reviews) - len(rejected), rejected)


def _moments(chunk: Chunk, mapping: Mapping, dates: DateReader) -> Iterable[Moment]:
    if mapping.date is None:
        return repeat(UNDATED, len(chunk.rows))
    if mapping.time is None:
        return map(dates.read, chunk.column(mapping.date))
    return map(dates.read_with_time, chunk.column(mapping.date), chunk.column(mapping.time))


def _as_written(cell: str) -> str | None:
    return cell or None


def _identifier(cell: str) -> str | None:
    """An id that Excel has rounded to 1.23457E+11 no longer tells reviews apart."""
    return None if "E+" in cell and _ROUNDED_ID.fullmatch(cell) else name_or_none(cell)


def _one_of(*allowed: str) -> Callable[[str], str | None]:
    return lambda cell: cell.lower() if cell.lower() in allowed else None


def _products(cell: str) -> tuple[str, ...]:
    try:
        names = json.loads(cell or "[]")
    except (ValueError, RecursionError):
        return ()
    return tuple(cell_text(as_cell(name)) for name in names) if isinstance(names, list) else ()
