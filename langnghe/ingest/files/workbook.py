"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, cast

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from langnghe.ingest.files.decoding import unreadable
from langnghe.ingest.files.layout import named_roles
from langnghe.ingest.files.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE
from langnghe.ingest.files.rows import Cell, Merged, RawRow, RawTable, cell_text
from sentiment_core.errors import UserError

# Cells that only carry formatting close themselves, and are never loaded.
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>')


def open_workbook(path: Path, name: str, wanted: str | None) -> RawTable:
    """The sheet that is wanted, or else the visible one that looks most like reviews."""
    with _explained(name), path.open("rb") as stream:
        if zipfile.is_zipfile(stream):
            _refuse_oversized(stream, name)
        stream.seek(0)
        with CalamineWorkbook.from_filelike(stream) as book:
            found = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = [s.name for s in found]
            if wanted is not None and wanted not in names:
                raise UserError(
                    '{name} has no sheet "{sheet}". Choose one of: {sheets}.',
                    name=name,
                    sheet=wanted,
                    sheets=", ".join(names),
                )
            shown = [s.name for s in found if s.visible == SheetVisibleEnum.Visible]
            choices = [wanted] if wanted else shown or names
            sheets = (_load(book, each) for each in choices)
            sheet, merged = max(sheets, key=lambda loaded: _holds_reviews(loaded[0]))
    offered = shown if sheet.name in shown else names
    return RawTable(
        "excel", lambda: _rows(sheet), sheet.height, merged=merged, sheet=sheet.name, sheets=offered
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise unreadable(name) from None


def _rows(sheet: CalamineSheet) -> Iterator[RawRow]:
    if sheet.start is not None:
        yield from enumerate(cast(Iterator[list[Cell]], sheet.iter_rows()), 1)


def _load(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, dict[int, list[Merged]]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False), {}
    return sheet, _merged_down(sheet)


def _merged_down(sheet: CalamineSheet) -> dict[int, list[Merged]]:
    if sheet.start is None or sheet.end is None:
        return {}
    starting = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        # Rows are given from the sheet's top, but cells from its first column with a value.
        if bottom > top and 0 <= (column := left - sheet.start[1]) < sheet.width:
            starting[top + 1].append((column, min(bottom, sheet.end[0]) + 1))
    merged = defaultdict(list)
    for first_line, cells in islice(_rows(sheet), max(starting, default=0)):
        for column, last_line in starting.get(first_line, ()):
            cell = Merged(first_line, column, cells[column])
            for line in range(first_line + 1, last_line + 1):
                merged[line].append(cell)
    return dict(merged)


def _holds_reviews(sheet: CalamineSheet) -> tuple[int, int]:
    top = [list(map(cell_text, cells)) for _, cells in islice(_rows(sheet), 50)]
    roles = max(map(named_roles, top), key=len, default=set())
    words = sum(cell.count(" ") for cells in top for cell in cells)
    # A notes sheet may be headed "Nội dung" too, but has no stars or dates beside it.
    named = "text" in roles and not roles.isdisjoint({"rating", "date"})
    return named, words * max(1, sheet.height // 50) * (4 if "text" in roles else 1)


def _refuse_oversized(stream: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large_unpacked(name)
        for part in parts:
            if _cells_spanned(archive, part) > MAX_SHEET_CELLS:
                raise UserError(
                    "A sheet of {name} spans more than {limit} cells. Delete stray values far "
                    'below or beside the table, or save the sheet as "CSV UTF-8".',
                    name=name,
                    limit=MAX_SHEET_CELLS,
                )


def too_large_unpacked(name: str) -> UserError:
    return UserError(
        '{name} unpacks to more than {limit} MB. Split it, or save it as "CSV UTF-8".',
        name=name,
        limit=MAX_UNPACKED_BYTES // MEGABYTE,
    )


def _cells_spanned(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    """Measured from the cells, since the size that a sheet declares is often wrong.

    Reading a part to its end also checks its checksum, and with that its declared size.
    """
    width = height = 0
    with archive.open(part) as xml:
        tail = b""
        while block := xml.read(1 << 20):
            if "worksheets/" in part.filename and (cells := _FILLED_CELL.findall(tail + block)):
                letters = max({column for column, _ in cells}, key=lambda c: (len(c), c))
                width = max(width, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
                height = max(height, int(cells[-1][1]))
            tail = block[-100:]
    return width * height
