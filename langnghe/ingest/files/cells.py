"""A cell of any format as tidy text."""

import json
import re
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from unicodedata import normalize

Cell = str | int | float | Decimal | date | time | timedelta | None

# How programs write "nothing". A customer may type these too, so a comment is never tested.
MISSING = frozenset(
    {"", "-", "nan", "null", "none", "n/a", "<na>", "undefined", "\\n"}
    | {"#n/a", "#ref!", "#name?", "#value!", "#div/0!", "#error!"}
)
# Excel's 1.23457E+13, which was a longer id, and the 12345700000000 that it then becomes.
ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+|[1-9]\d{5}0{6,}")
# JSON and terminals can give half of an emoji, which no database or file can hold.
_SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u3164 \t\n\xa0"
# Apostrophes already in front get one more, so that taking one off restores any text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def as_cell(value: Any) -> Cell:
    """From a value of JSON or Parquet, which may be a whole list."""
    cell: Cell = value
    if isinstance(value, dict | list):
        cell = json.dumps(value, ensure_ascii=False, default=str)
    elif isinstance(value, bytes):
        cell = value.decode(errors="replace")
    return _SURROGATE.sub("", cell) if isinstance(cell, str) and not cell.isprintable() else cell


def cell_text(cell: Cell) -> str:
    """A cell as a person would type it: 5 for 5.0, ISO for dates."""
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)


def is_blank(cells: list[Cell]) -> bool:
    return not any(map(str.strip, map(cell_text, cells)))


def tidy_cells(cells: list[str]) -> list[str]:
    """Composed accents, \\n for line breaks, no NUL and no space at the ends."""
    joined = "".join(cells)
    if "\0" in joined or "\r" in joined:
        cells = [c.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n") for c in cells]
    if joined.isascii():
        return list(map(str.strip, cells))
    return [normalize("NFC", cell).strip() if cell.strip(_INVISIBLE) else "" for cell in cells]


def tidy_text(text: str) -> str:
    """Typed text in the form that the same words have when they are read from a file."""
    return tidy_cells([_SURROGATE.sub("", text)])[0]


def name_or_none(cell: str) -> str | None:
    if cell.lower() in MISSING:
        return None
    # pandas writes the id 12 as 12.0 once its column has a gap.
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdigit() else cell


def id_or_none(cell: str) -> str | None:
    name = name_or_none(cell)
    return None if name is None or ROUNDED.fullmatch(name) else name


def guard(text: str) -> str:
    """With the apostrophe that stops a spreadsheet from running it as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
