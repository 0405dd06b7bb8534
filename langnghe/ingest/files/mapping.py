"""Which column holds what."""

import re
from dataclasses import dataclass, fields

from langnghe.ingest.files.names import fold
from langnghe.ingest.files.table import Table
from sentiment_core.errors import UserError

# Shopee's page shows "2025-03-14 08:30 | Phân loại hàng: Đen" as one line.
VARIANT_LABEL = re.compile(r"(?:phân loại hàng|phân loại|phan loai hang|variation)\s*:\s*", re.I)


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


_NO_COLUMN = ("details", "day_first", "rating_scale")
COLUMN_FIELDS = tuple(each.name for each in fields(Mapping) if each.name not in _NO_COLUMN)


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
