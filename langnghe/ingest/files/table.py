"""An opened file: its columns, its first rows, and all of its rows on demand."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import TypeVar, cast

import pandas as pd

from langnghe.ingest.files.guard import unguard
from langnghe.ingest.files.rows import Cell, NotJson, RawRow, RawTable, Reason, cell_text, is_blank
from langnghe.ingest.files.texts import clean

T = TypeVar("T")

SAMPLE_ROWS = 1000
# An interrupted import resumes by counting chunks, so a release must not move their ends.
_CHUNK_ROWS, _CHUNK_CELLS, _CHUNK_CHARS = 20_000, 500_000, 10_000_000
_OWN_EXPORT = {"text", "posted_at", "other_products", "approximate_date", "match_key"}


@dataclass
class Chunk:
    """Some rows, each with one cell a column, and the faults found in them by position."""

    table: "Table"
    lines: list[int] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    faults: dict[int, Reason] = field(default_factory=dict)

    def column(self, name: str | None) -> list[str]:
        """Its cells as tidy text. They are all empty if the table has no such column."""
        if name not in self.table.columns:
            return [""] * len(self.rows)
        cells = list(map(itemgetter(self.table.columns.index(name)), self.rows))
        if self.table.format != "csv":
            return clean(list(map(cell_text, cells)))
        texts = cast(list[str], cells)
        return clean(list(map(unguard, texts)) if "'" in "".join(texts) else texts)

    def converted(self, name: str | None, convert: Callable[[str], T]) -> list[T]:
        """Each distinct cell is converted only once."""
        cells = self.column(name)
        return list(map({cell: convert(cell) for cell in set(cells)}.__getitem__, cells))

    def lines_merged_from_above(self, name: str) -> set[int]:
        merged, column = self.table.raw.merged, self.table.columns.index(name)
        lines = merged.keys() & self.lines
        return {line for line in lines for cell in merged[line] if cell.column == column}


@dataclass
class Table:
    name: str
    columns: list[str]
    has_header: bool
    raw: RawTable
    first_line: int
    more_sheets: "tuple[Table, ...]" = ()
    """With the same columns, in any order. Their rows follow this one's."""

    @property
    def format(self) -> str:
        return self.raw.format

    @property
    def sheet(self) -> str | None:
        return self.raw.sheet

    @property
    def sheets(self) -> list[str]:
        return self.raw.sheets

    @property
    def unread_sheets(self) -> list[str]:
        read = [each.sheet for each in (self, *self.more_sheets)]
        return [sheet for sheet in self.sheets if sheet not in read]

    @property
    def size_hint(self) -> int:
        own = max(1, self.raw.size_hint - (self.has_header and not self.raw.columns))
        return own + sum(sheet.size_hint for sheet in self.more_sheets)

    @property
    def is_own_export(self) -> bool:
        return _OWN_EXPORT.issubset(self.columns)

    @cached_property
    def first_chunk(self) -> Chunk:
        with closing(self.chunks(SAMPLE_ROWS)) as chunks:
            return next(chunks, Chunk(self))

    @cached_property
    def sample(self) -> pd.DataFrame:
        rows = [row for row in self.first_chunk.rows if not isinstance(row, NotJson)]
        chunk = Chunk(self, rows=rows)
        return pd.DataFrame({name: chunk.column(name) for name in self.columns}, dtype=str)

    def chunks(self, size: int = _CHUNK_ROWS) -> Generator[Chunk, None, None]:
        """Every data row, in order."""
        width = len(self.columns)
        size = min(size, 1 + _CHUNK_CELLS // width)
        chunk, chars = Chunk(self), 0
        for line, cells in self._rows():
            if isinstance(cells, NotJson):
                chunk.faults[len(chunk.rows)] = Reason.NOT_JSON
            elif len(cells) > width and not is_blank(cells[width:]):
                chunk.faults[len(chunk.rows)] = Reason.EXTRA_CELLS
                rest = self.raw.separator.join(map(cell_text, cells[width - 1 :]))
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

    def _rows(self) -> Iterator[RawRow]:
        """Blank rows are held back until data follows, since those below the table are no data."""
        blanks: list[int] = []
        for line, cells in self.raw.rows():
            if line < self.first_line:
                continue
            if is_blank(cells):
                blanks.append(line)
                continue
            if blanks:
                yield from ((blank, []) for blank in blanks)
                blanks = []
            for above in self.raw.merged.get(line, ()):
                if above.first_line >= self.first_line:
                    cells[above.column] = above.value
            yield line, cells
