"""An opened file: its columns, its first rows, and all of its rows on demand."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import cast

import pandas as pd

from langnghe.ingest.files.guard import unguard
from langnghe.ingest.files.rows import Cell, NotJson, Reason, Source, cell_text, is_blank
from langnghe.ingest.files.texts import clean

SAMPLE_ROWS = 1000
_CHUNK_ROWS = 20_000
_CHUNK_CHARS = 10_000_000
_OWN_EXPORT = {"text", "posted_at", "other_products", "approximate_date", "match_key"}


@dataclass
class Chunk:
    """Some rows, each with one cell a column, and the faults found in them by position."""

    table: "Table"
    lines: list[int] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    faults: dict[int, Reason] = field(default_factory=dict)

    def column(self, name: str) -> list[str]:
        index = self.table.columns.index(name)
        cells = list(map(itemgetter(index), self.rows))
        if self.table.format != "csv":
            return clean(list(map(cell_text, cells)))
        texts = cast(list[str], cells)
        return clean(list(map(unguard, texts)) if "'" in "".join(texts) else texts)


@dataclass
class Table:
    name: str
    columns: list[str]
    has_header: bool
    sheets: list[str]
    sheet: str | None
    source: Source
    first_line: int
    more_sheets: "tuple[Table, ...]" = ()
    """With the same columns, in any order. Their rows follow this one's."""

    @property
    def format(self) -> str:
        """csv, text, crash, excel, json, jsonl or parquet."""
        return self.source.format

    @property
    def size_hint(self) -> int:
        own = max(1, self.source.size_hint - (self.has_header and not self.source.columns))
        return own + sum(sheet.size_hint for sheet in self.more_sheets)

    @property
    def unread_sheets(self) -> list[str]:
        read = [each.sheet for each in (self, *self.more_sheets)]
        return [sheet for sheet in self.sheets if sheet not in read]

    @property
    def is_own_export(self) -> bool:
        return _OWN_EXPORT.issubset(self.columns)

    @cached_property
    def sample(self) -> pd.DataFrame:
        with closing(self.chunks(SAMPLE_ROWS)) as chunks:
            chunk = next(chunks, Chunk(self))
        chunk.rows = [row for row in chunk.rows if not isinstance(row, NotJson)]
        return pd.DataFrame({name: chunk.column(name) for name in self.columns}, dtype=str)

    def is_merged_from_above(self, line: int, name: str) -> bool:
        return any(self.columns[cell.column] == name for cell in self.source.merged.get(line, ()))

    def chunks(self, size: int = _CHUNK_ROWS) -> Generator[Chunk, None, None]:
        """Every data row, in order. Blank rows below the table are not data."""
        width, first_line = len(self.columns), self.first_line
        size = min(size, 1 + 500_000 // width)
        chunk, chars = Chunk(self), 0
        blanks: list[int] = []
        for line, cells in self.source.rows():
            if line < first_line:
                continue
            if (not cells or not str(cells[0] or "").strip()) and is_blank(cells):
                blanks.append(line)
                continue
            for blank in blanks:
                if len(chunk.rows) >= size:
                    yield chunk
                    chunk, chars = Chunk(self), 0
                chunk.lines.append(blank)
                chunk.rows.append([""] * width)
            blanks.clear()
            for above in self.source.merged.get(line, ()):
                if above.first_line >= first_line:
                    cells[above.column] = above.value
            if len(cells) != width or type(cells) is NotJson:
                cells = self._fitted(cells, chunk)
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

    def _fitted(self, cells: list[Cell], chunk: Chunk) -> list[Cell]:
        width = len(self.columns)
        if isinstance(cells, NotJson):
            chunk.faults[len(chunk.rows)] = Reason.NOT_JSON
            return cells
        if is_blank(cells[width:]):
            return cells[:width] + [""] * (width - len(cells))
        chunk.faults[len(chunk.rows)] = Reason.EXTRA_CELLS
        return [*cells[: width - 1], self.source.separator.join(map(cell_text, cells[width - 1 :]))]
