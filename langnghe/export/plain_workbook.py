"""A workbook of one plain table, written as XML. XlsxWriter takes three times as long."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from langnghe.ingest.files.cells import guard
from sentiment_core.errors import UserError

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL_CHARS = 1_048_576, 16_384, 32_767
# Excel keeps 15 digits of a number, and order codes have more.
_EXCEL_EXACT = 10**15
_PLAIN_TYPES = frozenset({str, int, float, type(None)})
_REMEMBERED_CELLS = 20_000
_SIZED_ROWS, _WIDEST_COLUMN = 100, 80

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_SHEET = "xl/worksheets/sheet1.xml"
# A cell's style is its place in <cellXfs>. As text, it stays no formula when someone edits it.
_BOLD, _AS_TEXT, _DAY_AND_TIME, _DAY, _TIME = (f' s="{place}"' for place in range(1, 6))
_STYLES = (
    f'<styleSheet {_MAIN}><numFmts count="3">'
    '<numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm:ss"/>'
    '<numFmt numFmtId="165" formatCode="yyyy-mm-dd"/>'
    '<numFmt numFmtId="166" formatCode="hh:mm:ss"/></numFmts>'
    '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
    '<cellXfs count="6"><xf xfId="0"/><xf numFmtId="49" fontId="1" xfId="0" applyFont="1"/>'
    + "".join(f'<xf numFmtId="{id}" xfId="0" applyNumberFormat="1"/>' for id in (49, 164, 165, 166))
    + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/>'
    "</cellStyles></styleSheet>"
)
_UNSAFE = re.compile("[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_DAY_ZERO, _ONE_DAY = datetime(1899, 12, 30), timedelta(1)


def _links(**targets: str) -> str:
    links = (
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    schema = f"{_SCHEMAS}/package/2006/relationships"
    return f'<Relationships xmlns="{schema}">{"".join(links)}</Relationships>'


_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/{_SHEET}" ContentType="{_TYPE}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>',
    "_rels/.rels": _links(officeDocument="xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/>'
    '</bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": _links(worksheet="worksheets/sheet1.xml", styles="styles.xml"),
    "xl/styles.xml": _STYLES,
}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Returns the number of rows. The names of the columns stay in view above them."""
    rows = iter(rows)
    first_rows = list(islice(rows, _SIZED_ROWS))
    # The scratch folder holds customers' text, so it must not outlive a failure.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        with (sheet := Path(scratch, "sheet")).open("w", 2**20, "utf-8", "replace", "") as file:
            file.write(_sheet_start([columns, *first_rows]))
            written = 0
            for row in _rows_xml(chain([columns], first_rows, rows)):
                file.write(row)
                written += 1
            file.write("</sheetData></worksheet>")
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=2) as book:
            for name, part in _PARTS.items():
                book.writestr(name, _DECLARATION + part)
            book.write(sheet, _SHEET)
    return written - 1


def excel_value(cell: object) -> str | float | date | time:
    """The cell itself where Excel can hold it exactly, and otherwise its text."""
    if isinstance(cell, str):
        return cell if cell.isascii() else cell.encode(errors="replace").decode()
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, int | float | Decimal) and abs(float(cell)) < _EXCEL_EXACT:
        return float(cell) if isinstance(cell, Decimal) else cell
    if isinstance(cell, date | time):
        fits = getattr(cell, "tzinfo", None) is None and getattr(cell, "year", 1900) >= 1900
        return cell if fits else cell.isoformat()
    return excel_value(str(cell))


def _sheet_start(first_rows: list[Sequence[object]]) -> str:
    longest = (max(len(str(cell or "")) for cell in cells) for cells in zip_longest(*first_rows))
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{min(chars + 3, _WIDEST_COLUMN)}" customWidth="1"/>'
        for at, chars in enumerate(longest, 1)
    )
    return (
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews>{widths and f'<cols>{widths}</cols>'}<sheetData>"
    )


def _rows_xml(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    # Most cells repeat: a brand, a label, a rounded share.
    remembered = lru_cache(_REMEMBERED_CELLS, typed=True)(_cell_xml)
    letters: list[str] = []
    for number, row in enumerate(rows, 1):
        if number > EXCEL_ROWS or len(row) > EXCEL_COLUMNS:
            raise UserError(
                "An Excel sheet holds at most {rows} rows and {columns} columns, and this table "
                "has more. Write a .csv file instead.",
                rows=EXCEL_ROWS,
                columns=EXCEL_COLUMNS,
            )
        if number == 1:
            cells = [_cell_xml(name, is_heading=True) for name in row]
        else:
            cells = [remembered(c) if type(c) in _PLAIN_TYPES else _cell_xml(c) for c in row]
        letters += map(xl_col_to_name, range(len(letters), len(row)))
        end = f'{number}"'
        line = "".join([f'<c r="{at}{end}{c}' for at, c in zip(letters, cells, strict=False) if c])
        if len(line) > EXCEL_CELL_CHARS and any(len(str(c)) > EXCEL_CELL_CHARS for c in row):
            raise UserError(
                "An Excel cell holds at most {limit} characters, and row {row} has a longer text. "
                "Write a .csv file instead.",
                limit=EXCEL_CELL_CHARS,
                row=number,
            )
        yield f'<row r="{end}>{line}</row>'


def _escape(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"


def _cell_xml(cell: object, is_heading: bool = False) -> str:
    """All that follows the cell's address. Empty for an empty cell."""
    value = excel_value(cell)
    if isinstance(value, str):
        style = _BOLD if is_heading else _AS_TEXT if guard(value) != value else ""
        space = ' xml:space="preserve"' if value != value.strip() else ""
        text = _UNSAFE.sub(_escape, value)
        return text and f'{style} t="inlineStr"><is><t{space}>{text}</t></is></c>'
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        return f"><v>{value:.16G}</v></c>"
    if isinstance(value, time):
        style, moment = _TIME, datetime.combine(_DAY_ZERO, value)
    elif isinstance(value, datetime):
        style, moment = _DAY_AND_TIME, value
    else:
        style, moment = _DAY, datetime.combine(value, time())
    days = (moment - _DAY_ZERO) / _ONE_DAY
    # Excel counts a 29 February 1900, which never was.
    return f"{style}><v>{days - (1 < days < 61):.16G}</v></c>"
