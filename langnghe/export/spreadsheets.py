"""Writes a table as CSV or .xlsx, such that a spreadsheet shows every text as it was typed."""

import csv
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from xlsxwriter.exceptions import FileCreateError

from langnghe.export import plain_workbook
from langnghe.ingest.files.cells import cell_text, guard
from sentiment_core import LABELS
from sentiment_core.errors import UserError

SCORE_COLUMNS = ["sentiment", *(f"p_{label}" for label in LABELS)]
Rows = Iterable[Sequence[object]]


def write_table(path: Path, columns: Sequence[str], rows: Rows) -> int:
    """Returns the number of rows. Any old file stays whole until the new one is complete."""
    write = {".csv": _write_csv, ".xlsx": plain_workbook.write}.get(path.suffix.lower())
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
