"""Opens a file of any supported format as a table. Its contents decide, then its extension."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePath

from langnghe.ingest.files.accents import is_repairable, refuse_lost_accents, repaired
from langnghe.ingest.files.decoding import open_text, unreadable
from langnghe.ingest.files.delimited import is_crash, open_crash, open_delimited
from langnghe.ingest.files.guard import unguard
from langnghe.ingest.files.json_files import is_json, open_json
from langnghe.ingest.files.layout import Layout, find_layout
from langnghe.ingest.files.limits import MAX_COLUMNS, MAX_FILE_BYTES, MEGABYTE
from langnghe.ingest.files.parquet import open_parquet
from langnghe.ingest.files.rows import RawTable, cell_text, is_blank
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.texts import clean
from langnghe.ingest.files.workbook import open_workbook
from sentiment_core.errors import UserError

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENT = re.compile(r"\s*(?:%PDF-|\{\\rtf)")
_MARKUP = re.compile(
    r"\s*(?:<(?:!doctype|\?xml|html|head|meta|style|body|table)\b|mime-version:)", re.IGNORECASE
)
_TOP_ROWS = 100


def open_table(path: Path, *, name: str | None = None, sheet: str | None = None) -> Table:
    """`name` is the file's name as the user knows it, where `path` is a stored copy."""
    name = name or path.name
    start = _first_bytes(path, name)
    if start.startswith(_WORKBOOK_STARTS):
        raw = open_workbook(path, name, sheet)
    else:
        raw = open_parquet(path, name) if start == b"PAR1" else _open_as_text(path, name)
    table = _find_table(raw, name)
    if table.is_own_export:
        return table
    if is_repairable(" ".join([*table.columns, *table.sample.head(200).to_numpy().ravel()])):
        table = _find_table(repaired(raw), name)
    refuse_lost_accents(table.sample.head(200).to_numpy().ravel(), name)
    return table


def _find_table(raw: RawTable, name: str) -> Table:
    if raw.columns is None:
        top = _top_rows(raw, name)
        layout = find_layout(top)
        width = _width(top, layout)
    else:
        layout, width = Layout(raw.columns, 0), len(raw.columns)
    _refuse_too_wide(width, name)
    header = layout.header or []
    if header:  # Of a header in two rows, some names fill both.
        for above in raw.merged.get(layout.first_line - 1, ()):
            header[above.column] = cell_text(above.value)
    if raw.format == "csv":
        header = list(map(unguard, header))
    columns = _unique_names(header, width)
    table = Table(name, columns, bool(header), raw, layout.first_line)
    if not columns or table.sample.empty:
        raise _no_rows(name)
    return table


def with_sheets_alike(path: Path, table: Table) -> Table:
    """Takes in the workbook's other sheets with the same header, as when each month has one."""
    alike = []
    for sheet in table.sheets:
        with suppress(UserError):  # A cover page or a chart is no table.
            if table.has_header and sheet != table.sheet:
                other = open_table(path, name=table.name, sheet=sheet)
                if set(other.columns) == set(table.columns):
                    alike.append(other)
    return replace(table, more_sheets=tuple(alike))


def _first_bytes(path: Path, name: str) -> bytes:
    if not path.is_file():
        raise UserError("There is no file called {name}. Check its name and folder.", name=name)
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(
            "{name} is larger than {limit} MB. Split it into smaller files.",
            name=name,
            limit=MAX_FILE_BYTES // MEGABYTE,
        )
    try:
        with path.open("rb") as stream:
            return stream.read(4)
    except OSError as error:
        raise UserError(
            "{name} cannot be opened ({cause}). Close it in other programs and try again.",
            name=name,
            cause=error.strerror,
        ) from None


def _open_as_text(path: Path, name: str) -> RawTable:
    file = open_text(path, name)
    extension = PurePath(name).suffix.lower()
    if not file.head.strip():
        raise _no_rows(name)
    if _MARKUP.match(file.head) or (extension == ".xls" and "<td" in file.head.lower()):
        raise UserError(
            "{name} is a web page or XML inside, whatever its name says. If Excel shows it as a "
            "table, save a copy from there as an Excel Workbook (.xlsx).",
            name=name,
        )
    is_binary = file.head.count("\0") > len(file.head) / 10
    if is_binary or extension in (".xlsx", ".parquet") or _DOCUMENT.match(file.head):
        raise unreadable(name)
    if extension in (".json", ".jsonl", ".ndjson") or is_json(file):
        return open_json(file, named_lines=extension in (".jsonl", ".ndjson"))
    if is_crash(file):
        return open_crash(file)
    return open_delimited(file, prose=extension == ".txt")


def _top_rows(raw: RawTable, name: str) -> list[tuple[int, list[str]]]:
    top = []
    for line, cells in raw.rows():
        if not is_blank(cells):
            _refuse_too_wide(len(cells), name)
            top.append((line, [cell_text(cell)[:1000] for cell in cells]))
            if len(top) == _TOP_ROWS:
                break
    if not top:
        raise _no_rows(name)
    return top


def _width(top: list[tuple[int, list[str]]], layout: Layout) -> int:
    """A header may leave columns unnamed, but one overlong row does not add a column."""
    widths = Counter(len(cells) for line, cells in top if line >= layout.first_line)
    if layout.header is None:
        return max(
            width
            for width in widths
            if widths[width] >= widths.total() / 5 or width == widths.most_common(1)[0][0]
        )
    always = min(widths) if len(widths) == 1 and widths.total() > 2 else 0
    return max(len(layout.header), always)


def _unique_names(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(clean(header) + [""] * (width - len(header)), 1):
        name = cell or f"column_{number}"
        if name in names:
            name = next(other for n in count(2) if (other := f"{name} ({n})") not in names)
        names[name] = None
    return list(names)


def _refuse_too_wide(width: int, name: str) -> None:
    if width > MAX_COLUMNS:
        raise UserError(
            "{name} has more than {limit} columns. Keep one review a row, with only the columns "
            "that describe it.",
            name=name,
            limit=MAX_COLUMNS,
        )


def _no_rows(name: str) -> UserError:
    return UserError("{name} has no rows of data. Check the export and try again.", name=name)
