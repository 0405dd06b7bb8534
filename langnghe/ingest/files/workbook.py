"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import IO

import python_calamine as calamine

from langnghe.ingest.files.cells import Cell, cell_text, is_blank
from langnghe.ingest.files.decoding import damage_explained, refuse_large_unpacked
from langnghe.ingest.files.limits import MAX_SHEET_CELLS
from langnghe.ingest.files.names import named_roles
from langnghe.ingest.files.table import Rows, Table
from sentiment_core.errors import UserError

_DAMAGE = calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError
# Cells that only carry formatting close themselves, and are never loaded.
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>')


def open_workbook(path: Path, name: str, wanted: str | None) -> Table:
    """The sheet that is wanted, or else the visible one that looks most like reviews."""
    with damage_explained(name, _DAMAGE), path.open("rb") as stream:
        if zipfile.is_zipfile(stream):
            _refuse_oversized(stream, name)
        stream.seek(0)
        with calamine.CalamineWorkbook.from_filelike(stream) as book:
            found = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
            names = [s.name for s in found]
            if wanted is not None and wanted not in names:
                raise UserError(
                    '{name} has no sheet "{sheet}". Choose one of: {sheets}.',
                    name=name,
                    sheet=wanted,
                    sheets=", ".join(names),
                )
            shown = [s.name for s in found if s.visible == calamine.SheetVisibleEnum.Visible]
            choices = [wanted] if wanted else shown or names
            table = max((_open_sheet(book, name, each) for each in choices), key=_holds_reviews)
    table.sheets = shown if table.sheet in shown else names
    return table


def _open_sheet(book: calamine.CalamineWorkbook, name: str, title: str) -> Table:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = _merged_down(sheet)
    except calamine.MergedCellsNotSupported:  # in OpenDocument
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), {}

    def rows() -> Rows:
        """A merged cell holds for each of its rows that has anything else in it."""
        above: list[Cell] = []
        for line, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
            cells: list[Cell] = list(row)
            is_only_merged = line in merged and is_blank(cells)
            for column in merged.get(line, ()):
                cells[column] = above[column]
            yield line, [] if is_only_merged else cells
            above = cells

    return Table(name, "excel", rows, sheet.height, merged=merged, sheet=title)


def _merged_down(sheet: calamine.CalamineSheet) -> dict[int, list[int]]:
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        # Rows are given from the sheet's top, but cells from its first column with a value.
        if sheet.start and sheet.end and 0 <= (column := left - sheet.start[1]) < sheet.width:
            for row in range(top + 1, min(bottom, sheet.end[0]) + 1):
                merged.setdefault(row + 1, []).append(column)
    return merged


def _holds_reviews(sheet: Table) -> tuple[int, int]:
    top = [list(map(cell_text, cells)) for _, cells in islice(sheet.all_rows(), 50)]
    roles = max(map(named_roles, top), key=len, default=set())
    words = sum(cell.count(" ") for cells in top for cell in cells)
    # A notes sheet may be headed "Nội dung" too, but has no stars or dates beside it.
    named = "text" in roles and not roles.isdisjoint({"rating", "date"})
    return named, words * max(1, sheet.size_hint // 50) * (4 if "text" in roles else 1)


def _refuse_oversized(stream: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
        refuse_large_unpacked(sum(part.file_size for part in parts), name)
        if any(_cells_spanned(archive, part) > MAX_SHEET_CELLS for part in parts):
            raise UserError(
                "A sheet of {name} spans more than {limit} cells. Delete stray values far "
                'below or beside the table, or save the sheet as "CSV UTF-8".',
                name=name,
                limit=MAX_SHEET_CELLS,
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
