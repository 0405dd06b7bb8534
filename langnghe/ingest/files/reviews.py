"""Turns a table's rows into reviews."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from itertools import count, repeat
from typing import Any, NamedTuple

from langnghe.ingest.files import findings, own_export
from langnghe.ingest.files.cells import MISSING, id_or_none, name_or_none
from langnghe.ingest.files.dates import DateReader, Moment
from langnghe.ingest.files.mapping import VARIANT_LABEL, Mapping
from langnghe.ingest.files.names import fold
from langnghe.ingest.files.own_words import with_title
from langnghe.ingest.files.row_texts import Rejected, row_texts
from langnghe.ingest.files.stars import bare_number, rating, word_off_the_scale
from langnghe.ingest.files.table import Chunk, Table
from sentiment_core.errors import UserError

_UTC_COLUMN = re.compile(
    r"(?:utc|gmt)(?![a-z]| ?[+-])|review (?:submit|last update) date", re.IGNORECASE
)
_NO_REPLY = re.compile(
    r"0|0 0|false|no|khong(?: co)?|(?:chua|khong)(?: co| duoc)?(?: tra loi| phan hoi)?"
    r"|no (?:reply|response)|not (?:replied|answered)|unanswered|unreplied|pending|nat"
)


class Review(NamedTuple):
    text: str
    """Empty for a rating, which is stars alone."""
    brand: str | None = None
    product: str | None = None
    variant: str | None = None
    source: str | None = None
    reference: str | None = None
    review_id: str | None = None
    author: str | None = None
    # `Moment` explains these four.
    posted_at: int | None = None
    approximate: bool = False
    precision: int = 1
    flipped_at: int | None = None
    rating: float | None = None
    mark: float | None = None
    """The rating as written, if that is a bare number, whose scale may be corrected later."""
    answered: bool = False
    details: tuple[tuple[str, str], ...] = ()
    """The kept columns that are filled, each with its value."""
    position: int | None = None
    """Among the rows of its file."""
    former_texts: tuple[str, ...] = ()
    """Its text as releases before 0.3 may have stored it, if that differs."""
    # Only our own export has the rest.
    other_products: tuple[str, ...] = ()
    match_key: str | None = None
    work: dict[str, Any] | None = None
    """What it states of the comment's correction, status and so on."""
    stamp: str | None = None


class Batch(NamedTuple):
    reviews: list[Review]
    empty: int
    rejected: list[Rejected]

    @property
    def rows(self) -> int:
        return len(self.reviews) + self.empty + len(self.rejected)


def read_reviews(table: Table, mapping: Mapping, *, zone: tzinfo, now: datetime) -> Iterator[Batch]:
    """The same file and arguments always give the same batches."""
    findings.refuse_if_empty(table, mapping)
    if findings.is_scale_unknown(table, mapping):
        raise UserError(
            'The ratings in column "{column}" of {name} are not 1 to 5 stars. Give their '
            "scale (the highest possible rating, such as 10), or leave the column out.",
            column=mapping.rating,
            name=table.name,
        )
    if word := word_off_the_scale(table.sample.get(mapping.rating or "", [])):
        raise UserError(
            'It is not clear how many stars "{word}" is, in column "{column}" of {name}. '
            "Write the ratings as numbers, or leave the column out.",
            word=word[:60],
            column=mapping.rating,
            name=table.name,
        )
    if not findings.has_real_ids(table, mapping):
        mapping = replace(mapping, review_id=None)
    zone = UTC if _UTC_COLUMN.search(mapping.date or "") else zone
    day_first = cache(partial(findings.is_day_first, table, mapping))
    dates = DateReader(zone=zone, now=now, day_first=day_first)
    swapped = findings.has_swapped_dates(table, mapping.date)
    position = 0
    for chunk in table.chunks():
        yield _batch(chunk, mapping, _moments(chunk, mapping, dates, swapped), position)
        position += len(chunk.rows)


def _batch(chunk: Chunk, mapping: Mapping, moments: Iterable[Moment], position: int) -> Batch:
    """Works a column at a time, which is several times quicker than a row at a time."""
    texts, rejected = row_texts(chunk, mapping)
    fields: dict[str, Iterable[Any]] = {"text": texts, "position": count(position)}
    fields.update(zip(Moment._fields, zip(*moments, strict=True), strict=True))
    fields.update(_converted_fields(chunk, mapping))
    if (cells := chunk.column(mapping.text)) != texts:
        fields["former_texts"] = map(_former_texts, texts, cells, chunk.column(mapping.title))
    columns = [fields.get(f, repeat(Review._field_defaults.get(f))) for f in Review._fields]
    rows = zip(chunk.lines, map(Review._make, zip(*columns, strict=False)), strict=True)

    # A rejected row, or the rest of a merged comment, is no rating though it has stars.
    no_ratings = {row.line for row in rejected} | chunk.merged_lines(mapping.text)
    reviews = [row for line, row in rows if row.text or (row.rating and line not in no_ratings)]
    return Batch(reviews, len(texts) - len(reviews) - len(rejected), rejected)


def _converted_fields(chunk: Chunk, mapping: Mapping) -> dict[str, Iterable[Any]]:
    """For each of these fields of a review, its value in every row."""
    fields: dict[str, Iterable[Any]] = {
        "brand": chunk.converted(mapping.brand, name_or_none),
        "product": chunk.converted(mapping.product, name_or_none),
        "variant": chunk.converted(mapping.variant, partial(_variant, mapping)),
        "source": chunk.converted(mapping.source, name_or_none),
        "reference": chunk.converted(mapping.reference, name_or_none),
        "review_id": chunk.converted(mapping.review_id, id_or_none),
        "author": chunk.converted(mapping.author, id_or_none),
        "rating": chunk.converted(mapping.rating, partial(rating, scale=mapping.rating_scale or 5)),
        "mark": chunk.converted(mapping.rating, bare_number),
        "answered": chunk.converted(mapping.reply, _is_reply),
    }
    details = [chunk.converted(column, partial(_detail, column)) for column in mapping.details]
    if chunk.table.is_own_export:
        fields |= own_export.fields(chunk, mapping)
        details.append(chunk.converted("details", own_export.details))
    if details:
        fields["details"] = (sum(pairs, ()) for pairs in zip(*details, strict=True))
    return fields


def _moments(chunk: Chunk, mapping: Mapping, dates: DateReader, swapped: bool) -> Iterable[Moment]:
    cells = chunk.column(mapping.date)
    days = map(findings.swap_day_and_month, cells) if swapped else cells
    if mapping.time is None:
        return map(dates.read, days)
    return map(dates.read_with_time, days, chunk.column(mapping.time))


def _variant(mapping: Mapping, cell: str) -> str | None:
    if label := VARIANT_LABEL.search(cell):
        return name_or_none(cell[label.end() :])
    return None if mapping.variant == mapping.date else name_or_none(cell)


def _is_reply(cell: str) -> bool:
    """Some exports give the reply's words, others only whether there is one."""
    if cell.lower() in MISSING or cell in ("[]", "{}"):
        return False
    return len(cell) > 30 or not _NO_REPLY.fullmatch(fold(cell))


def _detail(column: str, cell: str) -> tuple[tuple[str, str], ...]:
    return () if cell.lower() in MISSING else ((column, cell),)


def _former_texts(text: str, cell: str, title: str) -> tuple[str, ...]:
    return () if cell == text else tuple(filter(None, (cell, with_title(title, cell))))
