"""Which column holds what."""

from dataclasses import dataclass, replace
from typing import Any

from langnghe.ingest.files.names import fold
from langnghe.ingest.files.table import Table
from sentiment_core.errors import UserError

COLUMN_FIELDS = (
    "text",
    "title",
    "date",
    "time",
    "rating",
    "brand",
    "product",
    "variant",
    "source",
    "reference",
    "review_id",
    "author",
    "reply",
    "liked",
    "disliked",
)


@dataclass(frozen=True)
class Mapping:
    text: str
    title: str | None = None
    date: str | None = None
    time: str | None = None
    rating: str | None = None
    brand: str | None = None
    product: str | None = None
    variant: str | None = None
    source: str | None = None
    reference: str | None = None
    review_id: str | None = None
    author: str | None = None
    reply: str | None = None
    # Read with the text, which is one of the two where the file has no other.
    liked: str | None = None
    disliked: str | None = None
    # The columns that are kept with each review, such as its branch or the app's version.
    details: tuple[str, ...] = ()
    # None leaves these two to the evidence of each file.
    day_first: bool | None = None
    rating_scale: int | None = None


def find_column(table: Table, name: str) -> str:
    """The column of that name, which may be typed without its capitals or accents."""
    if name in table.columns:
        return name
    alike = [column for column in table.columns if fold(column) == fold(name)]
    if len(alike) != 1:
        raise UserError(
            '{name} has no column "{column}". Choose one of: {columns}.',
            name=table.name,
            column=name,
            columns=", ".join(table.columns),
        )
    return alike[0]


def check_mapping(table: Table, mapping: Mapping) -> Mapping:
    """The mapping with each name spelled as the table spells it."""
    if mapping.rating_scale is not None and mapping.rating_scale < 1:
        raise UserError(
            "The rating scale is the highest possible rating, such as 5 or 10, not {scale}.",
            scale=mapping.rating_scale,
        )
    names: dict[str, Any] = {
        field: find_column(table, name)
        for field in COLUMN_FIELDS
        if (name := getattr(mapping, field)) is not None
    }
    details = dict.fromkeys(find_column(table, name) for name in mapping.details)
    return replace(mapping, details=tuple(details), **names)
