"""An opened file of any format: its columns, its first rows, and all of its rows on demand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeVar

from langnghe.ingest.files.cells import Cell, cell_text, is_blank, tidy_cells, unguard

T = TypeVar("T")
# Each row's cells, after the line or sheet row on which it starts.
Rows = Iterator[tuple[int, list[Any]]]

SAMPLE_ROWS = 1000
# An interrupted import resumes by counting chunks, so a release must not move their ends.
_CHUNK_ROWS, _CHUNK_CELLS, _CHUNK_CHARS = 20_000, 500_000, 10_000_000
_OWN_EXPORT = {"text", "posted_at", "other_products", "approximate_date", "match_key"}


class Reason(StrEnum):
    """Why a row was rejected."""

    TOO_LONG = "The comment is longer than 20,000 characters."
    EXTRA_CELLS = "The row has more cells than the table has columns."
    NOT_JSON = "The line is not valid JSON."
    TOTALS = "The row holds totals, not a review."
    FOOTNOTE = "The row is a note under the table, not a review."
    REPEATED_HEADER = "The row repeats the column names."


class NotJson(list[Cell]):
    """Stands for a line of JSON Lines that could not be read. Its one cell is that line."""


@dataclass
class Chunk:
    """Some rows, each with one cell a column, and the faults found in them by position."""

    table: "Table"
    lines: list[int] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list)
    faults: dict[int, Reason] = field(default_factory=dict)

    def column(self, name: str | None) -> list[str]:
        """Its cells as tidy text. They are all empty if the table has no such column."""
        if name not in self.table.columns:
            return [""] * len(self.rows)
        cells = list(map(itemgetter(self.table.columns.index(name)), self.rows))
        if self.table.format != "csv":
            return tidy_cells(list(map(cell_text, cells)))
        return tidy_cells(list(map(unguard, cells)) if "'" in "".join(cells) else cells)

    def converted(self, name: str | None, convert: Callable[[str], T]) -> list[T]:
        """Each distinct cell is converted only once."""
        cells = self.column(name)
        values = {cell: convert(cell) for cell in set(cells)}
        return [values[cell] for cell in cells]

    def merged_lines(self, name: str) -> set[int]:
        """Those on which this column's cell is only the rest of the one above."""
        merged, at = self.table.merged, self.table.columns.index(name)
        return {line for line in merged.keys() & self.lines if at in merged[line]}


@dataclass
class Table:
    name: str
    format: str
    """csv, text, crash, excel, json, jsonl or parquet."""
    all_rows: Callable[[], Rows]
    """With any titles and header."""
    size_hint: int
    columns: list[str] = field(default_factory=list)
    has_header: bool = True
    first_line: int = 0
    separator: str = ""
    # The rest describe a workbook.
    merged: dict[int, list[int]] = field(default_factory=dict)
    """By line, the columns whose cells reach into it from above."""
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    more_sheets: "tuple[Table, ...]" = ()
    """With the same columns, in any order. Their rows follow this one's."""

    @property
    def unread_sheets(self) -> list[str]:
        read = [each.sheet for each in (self, *self.more_sheets)]
        return [sheet for sheet in self.sheets if sheet not in read]

    @property
    def is_own_export(self) -> bool:
        return _OWN_EXPORT.issubset(self.columns)

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The first cells of each column."""
        rows = next(self.chunks(SAMPLE_ROWS), Chunk(self)).rows
        readable = Chunk(self, rows=[row for row in rows if not isinstance(row, NotJson)])
        return {name: readable.column(name) for name in self.columns}

    def chunks(self, size: int = _CHUNK_ROWS) -> Iterator[Chunk]:
        """Every data row, in order."""
        width = len(self.columns)
        size = min(size, 1 + _CHUNK_CELLS // width)
        chunk, chars = Chunk(self), 0
        for line, cells in self._data_rows():
            if isinstance(cells, NotJson):
                chunk.faults[len(chunk.rows)] = Reason.NOT_JSON
                cells = NotJson(cells * width)
            elif len(cells) > width and not is_blank(cells[width:]):
                chunk.faults[len(chunk.rows)] = Reason.EXTRA_CELLS
                rest = self.separator.join(map(cell_text, cells[width - 1 :]))
                cells = [*cells[: width - 1], rest]
            elif len(cells) != width:
                cells = cells[:width] + [""] * (width - len(cells))
            chunk.lines.append(line)
            chunk.rows.append(cells)
            # Every sixteenth row is enough to notice a file of very long ones.
            if not len(chunk.rows) % 16:
                chars += 16 * sum(len(cell) for cell in cells if isinstance(cell, str))
            if len(chunk.rows) >= size or chars > _CHUNK_CHARS:
                yield chunk
                chunk, chars = Chunk(self), 0
        if chunk.rows:
            yield chunk
        for sheet in self.more_sheets:
            yield from sheet.chunks(size)

    def _data_rows(self) -> Rows:
        """Blank rows are held back until data follows, since those below the table are no data."""
        blanks: list[int] = []
        for line, cells in self.all_rows():
            if line < self.first_line:
                continue
            if is_blank(cells):
                blanks.append(line)
                continue
            if blanks:
                yield from ((blank, []) for blank in blanks)
                blanks = []
            yield line, cells
