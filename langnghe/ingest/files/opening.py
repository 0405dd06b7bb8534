"""Opens a file of any supported format as a table. Its contents decide, then its extension."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from langnghe.ingest.files.accents import is_repairable, refuse_lost_accents, repaired
from langnghe.ingest.files.decoding import open_text, unreadable
from langnghe.ingest.files.delimited import is_crash, open_crash, open_delimited
from langnghe.ingest.files.json_files import is_json, open_json
from langnghe.ingest.files.layout import laid_out, no_rows
from langnghe.ingest.files.limits import MAX_FILE_BYTES, MEGABYTE
from langnghe.ingest.files.parquet import open_parquet
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.workbook import open_workbook
from sentiment_core.errors import UserError

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENT = re.compile(r"\s*(?:%PDF-|\{\\rtf)")
_MARKUP = re.compile(
    r"\s*(?:<(?:!doctype|\?xml|html|head|meta|style|body|table)\b|mime-version:)", re.IGNORECASE
)


def open_table(path: Path, *, name: str | None = None, sheet: str | None = None) -> Table:
    """`name` is the file's name as the user knows it, where `path` is a stored copy."""
    name = name or path.name
    start = _first_bytes(path, name)
    if start in _WORKBOOK_STARTS:
        as_saved = open_workbook(path, name, sheet)
    else:
        as_saved = open_parquet(path, name) if start == b"PAR1" else _open_as_text(path, name)
    table = laid_out(as_saved)
    if table.is_own_export:
        return table
    if is_repairable(table):
        table = laid_out(repaired(as_saved))
    refuse_lost_accents(table)
    return table


def with_sheets_alike(path: Path, table: Table) -> Table:
    """Takes in the workbook's other sheets with the same header, as when each month has one."""
    alike = []
    for sheet in table.unread_sheets if table.has_header else ():
        with suppress(UserError):  # A cover page or a chart is no table.
            other = open_table(path, name=table.name, sheet=sheet)
            if set(other.columns) == set(table.columns):
                alike.append(other)
    size = sum(each.size_hint for each in (table, *alike))
    return replace(table, more_sheets=tuple(alike), size_hint=size)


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


def _open_as_text(path: Path, name: str) -> Table:
    file = open_text(path, name)
    extension = PurePath(name).suffix.lower()
    if not file.head.strip():
        raise no_rows(name)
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
