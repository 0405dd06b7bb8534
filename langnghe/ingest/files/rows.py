"""What every file format is turned into: numbered rows of cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

Cell = str | int | float | Decimal | date | time | timedelta | None
# The line or sheet row on which it starts, and its cells.
RawRow = tuple[int, list[Cell]]


class Reason(StrEnum):
    """Why a row was rejected."""

    TOO_LONG = "The comment is longer than 20,000 characters."
    EXTRA_CELLS = "The row has more cells than the table has columns."
    NOT_JSON = "The line is not valid JSON."
    TOTALS = "The row holds totals, not a review."
    REPEATED_HEADER = "The row repeats the column names."


class NotJson(list[Cell]):
    """Stands for a line of JSON Lines that could not be read. Every cell holds that line."""


class Merged(NamedTuple):
    """A cell that is merged down over several rows."""

    first_line: int
    column: int
    value: Cell


@dataclass(frozen=True)
class RawTable:
    """A file's rows, before anything is known about what they mean."""

    format: str
    """csv, text, crash, excel, json, jsonl or parquet."""
    rows: Callable[[], Iterator[RawRow]]
    size_hint: int
    # None where the names, if there are any, are in one of the rows.
    columns: list[str] | None = None
    separator: str = ""
    # By line, the cells that reach into it from above.
    merged: dict[int, list[Merged]] = field(default_factory=dict)
    # Of a workbook: the sheet that these rows are from, and all that can be chosen.
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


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
