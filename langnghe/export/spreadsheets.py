"""Writes a table as CSV or .xlsx, such that a spreadsheet shows every text as it was typed."""

import csv
import secrets
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from langnghe.export import plain_workbook
from langnghe.ingest.files.guard import guard
from langnghe.ingest.files.rows import cell_text
from sentiment_core import LABELS
from sentiment_core.errors import UserError

SCORE_COLUMNS = ["sentiment", *(f"p_{label}" for label in LABELS)]
Rows = Iterable[Sequence[object]]

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL_CHARS = 32_767
# Excel keeps 15 digits of a number, and order codes have more.
_EXCEL_EXACT = 10**15
_NUMBERS = int, float, Decimal
_PLAIN_TYPES = frozenset({str, int, float, type(None)})
_REMEMBERED_CELLS = 20_000
_SIZED_ROWS = 100
_WIDEST_COLUMN = 80


def write_table(path: Path, columns: Sequence[str], rows: Rows) -> int:
    """Returns the number of rows. Any old file stays whole until the new one is complete."""
    write = {".csv": _write_csv, ".xlsx": _write_xlsx}.get(path.suffix.lower())
    if write is None:
        raise UserError(
            "The file to write must end in .csv or .xlsx, unlike {name}.", name=path.name
        )
    with replacing(path) as unfinished:
        return write(unfinished, columns, rows)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` only once it is whole."""
    if path.is_dir():
        raise UserError("{name} is a folder. Give the name of a file to write.", name=str(path))
    unfinished = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # A file that only its owner could read stays so.
        unfinished.touch(path.stat().st_mode | 0o600 if path.exists() else 0o666)
        try:
            yield unfinished
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except (OSError, FileCreateError) as error:
        raise UserError(
            "{name} could not be written ({cause}). Check that its folder exists and has room, "
            "and that the file is not open in Excel.",
            name=str(path),
            cause=getattr(error, "strerror", None) or str(error),
        ) from None


def _write_csv(path: Path, columns: Sequence[str], rows: Rows) -> int:
    written = 0
    # Without the byte-order mark, Excel garbles the accents.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(guard, columns))
        for row in rows:
            writer.writerow([guard(c) if isinstance(c, str) else _csv_value(c) for c in row])
            written += 1
    return written


def _csv_value(cell: object) -> object:
    if cell is None:
        return ""
    if isinstance(cell, (float, Decimal)):
        return cell_text(cell)
    return cell.isoformat() if isinstance(cell, datetime) else cell


def _write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> int:
    rows = iter(rows)
    first_rows = list(islice(rows, _SIZED_ROWS))
    widths = [
        min(max(len(str(cell or "")) for cell in cells) + 3, _WIDEST_COLUMN)
        for cells in zip_longest(columns, *first_rows)
    ]
    number = 0

    def xml(cell: object, is_heading: bool = False) -> str:
        if isinstance(value := "" if cell is None else _excel_value(cell), str):
            _refuse_too_long(number, value)
        return plain_workbook.cell_xml(value, is_heading)

    # Most cells repeat: a brand, a label, a rounded share.
    remembered = lru_cache(maxsize=_REMEMBERED_CELLS, typed=True)(xml)

    def xml_rows() -> Iterator[list[str]]:
        nonlocal number
        _refuse_beyond_excel(number, columns)
        yield [xml(name, is_heading=True) for name in columns]
        for row in chain(first_rows, rows):
            number += 1
            _refuse_beyond_excel(number, row)
            yield [remembered(c) if type(c) in _PLAIN_TYPES else xml(c) for c in row]

    return plain_workbook.write(path, widths, xml_rows())


@contextmanager
def workbook(path: Path) -> Iterator[xlsxwriter.Workbook]:
    # The scratch folder holds customers' text, so it must not outlive a failure.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with xlsxwriter.Workbook(path, options) as book:
            yield book


class RowWriter:
    """Writes each cell as its own type, in one `look` of XlsxWriter's format properties."""

    def __init__(self, book: xlsxwriter.Workbook, days: str = "yyyy-mm-dd", **look: object) -> None:
        self.plain = book.add_format(look) if look else None
        # Formatted as text, a cell does not become a formula when someone edits it.
        self._text = book.add_format(look | {"num_format": "@"})
        patterns = {datetime: f"{days} hh:mm:ss", date: days, time: "hh:mm:ss"}
        self._times = {
            kind: book.add_format(look | {"num_format": pattern})
            for kind, pattern in patterns.items()
        }

    def write(self, sheet: Worksheet, number: int, row: Sequence[object]) -> None:
        _refuse_beyond_excel(number, row)
        for index, cell in enumerate(row):
            if cell is None:
                continue
            if isinstance(value := _excel_value(cell), str):
                _refuse_too_long(number, value)
                if value.startswith("<r>") and value.endswith("</r>"):
                    # Written whole, XlsxWriter would copy this into the file as markup.
                    parts = value[0], value[1], value[2:], *filter(None, [self.plain])
                    sheet.write_rich_string(number, index, *parts)
                elif value:
                    style = self._text if guard(value) != value else self.plain
                    sheet.write_string(number, index, value, style)
            elif isinstance(value, bool):
                sheet.write_boolean(number, index, value, self.plain)
            elif isinstance(value, (int, float)):
                sheet.write_number(number, index, value, self.plain)
            else:
                style = next(self._times[kind] for kind in self._times if isinstance(value, kind))
                sheet.write_datetime(number, index, value, style)


def _excel_value(cell: object) -> plain_workbook.Value:
    """The cell itself where Excel can hold it exactly, and otherwise its text."""
    if isinstance(cell, str):
        return cell if cell.isascii() else cell.encode(errors="replace").decode()
    if cell != cell:
        return ""
    if isinstance(cell, _NUMBERS) and abs(float(cell)) < _EXCEL_EXACT:
        return float(cell) if isinstance(cell, Decimal) else cell
    if isinstance(cell, date | time):
        fits = getattr(cell, "tzinfo", None) is None and getattr(cell, "year", 1900) >= 1900
        return cell if fits else cell.isoformat()
    return _excel_value(str(cell))


def _refuse_beyond_excel(number: int, row: Sequence[object]) -> None:
    if number >= EXCEL_ROWS or len(row) > EXCEL_COLUMNS:
        raise UserError(
            "An Excel sheet holds at most {rows} rows and {columns} columns, and this table has "
            "more. Write a .csv file instead.",
            rows=EXCEL_ROWS,
            columns=EXCEL_COLUMNS,
        )


def _refuse_too_long(number: int, text: str) -> None:
    if len(text) > EXCEL_CELL_CHARS:
        raise UserError(
            "An Excel cell holds at most {limit} characters, and row {row} has a longer text. "
            "Write a .csv file instead.",
            limit=EXCEL_CELL_CHARS,
            row=number + 1,
        )
