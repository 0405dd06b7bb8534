"""Finds where a table starts among a file's first rows, and what its columns are called."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from langnghe.ingest.files.cells import MISSING, cell_text, is_blank, tidy_cells, unguard
from langnghe.ingest.files.limits import MAX_COLUMNS
from langnghe.ingest.files.names import QUESTION, named_roles
from langnghe.ingest.files.people import OPINION
from langnghe.ingest.files.profiles import is_value, value_columns
from langnghe.ingest.files.table import Table
from sentiment_core.errors import UserError

_IDENTIFIER = re.compile(r"[A-Za-z]+(?:[_.]\w+)+|[a-z]+[A-Z][a-z]\w*")
# What may stand under a header: units, or the rule of a Markdown table.
_UNITS = re.compile(r"\(.*\)|\[.*\]|:?-+:?")
_TOP_ROWS, _MAX_ROWS_ABOVE = 100, 30


class _Row(NamedTuple):
    line: int
    cells: list[str]
    filled: list[str]
    follows_gap: bool


def laid_out(table: Table) -> Table:
    """With a name for each column, and without the titles and the header among its rows."""
    header, width = table.columns, len(table.columns)
    if table.format in ("csv", "text", "excel"):
        top = _top_rows(table)
        header, first_line = _find_header(top)
        width = _width([row for row in top if row.line >= first_line], header)
        size = max(1, table.size_hint - bool(header))
        table = replace(table, has_header=bool(header), first_line=first_line, size_hint=size)
    _refuse_too_wide(width, table.name)
    if table.format == "csv":
        header = list(map(unguard, header))
    table = replace(table, columns=_unique_names(header, width))
    if not width or not any(table.sample.values()):
        raise no_rows(table.name)
    return table


def _top_rows(table: Table) -> list[_Row]:
    top: list[_Row] = []
    not_blank = (row for row in table.all_rows() if not is_blank(row[1]))
    for line, row in islice(not_blank, _TOP_ROWS):
        _refuse_too_wide(len(row), table.name)
        cells = [cell_text(cell)[:1000].strip() for cell in row]
        follows_gap = bool(top) and line > top[-1].line + 1
        top.append(_Row(line, cells, list(filter(None, cells)), follows_gap))
    if not top:
        raise no_rows(table.name)
    return top


def _find_header(rows: list[_Row]) -> tuple[list[str], int]:
    """Its cells, which are none if there is no header, and the line on which the data starts."""
    usual_width = Counter(len(row.filled) for row in rows).most_common(1)[0][0]
    at = _named_header(rows, usual_width)
    if at is None:
        at = _title_rows(rows, usual_width)
        if not _is_unnamed_header(rows[at:]):
            return [], rows[at].line
    below = rows[at + 1].filled if at + 1 < len(rows) else []
    has_units = usual_width > 1 and below and all(map(_UNITS.fullmatch, below))
    return rows[at].cells, rows[at + 1 if has_units else at].line + 1


def _named_header(rows: list[_Row], usual_width: int) -> int | None:
    """The position of the row with the most names that we know."""
    best, most = None, 0
    for at, row in enumerate(rows[:_MAX_ROWS_ABOVE]):
        names, width = sum(bool(named_roles([cell])) for cell in row.filled), len(row.filled)
        if names <= most or sum(map(is_value, row.filled)) >= names:
            continue
        if width == 1:
            # Further down, a lone "review" is a comment, unless a gap sets it apart from a title.
            only_remarks_above = all(above.filled[0].startswith("# ") for above in rows[:at])
            is_apart = only_remarks_above or (at < 4 and row.follows_gap)
            fits = is_apart and usual_width == 1 and "text" in named_roles(row.filled)
        else:
            is_widest = all(len(above.filled) < width for above in rows[:at])
            fits = names > 1 or (is_widest and width >= usual_width)
        if fits:
            best, most = at, names
    return best


def _title_rows(rows: list[_Row], usual_width: int) -> int:
    """How many rows of titles come first. A review that lacks its other cells is not a title."""
    start = next(at for at, row in enumerate(rows) if len(row.filled) >= usual_width)
    if not 0 < start < _MAX_ROWS_ABOVE:
        return 0
    typed = value_columns([row.cells for row in rows[start:]])
    last_title = enumerate(rows[start - 1].cells)
    is_misplaced = any(cell and at in typed and not is_value(cell) for at, cell in last_title)
    first = rows[0].filled
    is_apart = rows[start].follows_gap and len(first) == 1 and "\n" not in first[0]
    return start if is_misplaced or is_apart or _is_unnamed_header(rows[start:]) else 0


def _is_unnamed_header(rows: list[_Row]) -> bool:
    """Whether a first row without any name that we know is a header all the same."""
    names = rows[0].filled
    if names == [str(number) for number in range(len(names))]:  # as pandas numbers columns
        return len(rows) > 1
    if any(map(is_value, names)):
        return False
    typed = value_columns([row.cells for row in rows[1:]])
    cells = list(enumerate(rows[0].cells))
    if any(at not in typed and _is_opinion(cell) for at, cell in cells):
        return False
    if any(at in typed and cell.lower() not in MISSING for at, cell in cells):
        return True
    if len(names) == 1:
        return bool(_IDENTIFIER.fullmatch(names[0]))
    return all(name.endswith("?") or (name.isascii() and name.isidentifier()) for name in names)


def _is_opinion(cell: str) -> bool:
    return len(cell.split()) > 5 and not QUESTION.search(cell) and bool(OPINION.search(cell))


def _width(data: list[_Row], header: list[str]) -> int:
    """A header may leave columns unnamed, but one overlong row does not add a column."""
    widths = Counter(len(row.cells) for row in data)
    if header:
        is_even = len(widths) == 1 and len(data) > 2
        return max(len(header), *widths) if is_even else len(header)
    commonest = widths.most_common(1)[0][0]
    return max(width for width in widths if width == commonest or widths[width] >= len(data) / 5)


def _unique_names(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(tidy_cells(header) + [""] * (width - len(header)), 1):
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


def no_rows(name: str) -> UserError:
    return UserError("{name} has no rows of data. Check the export and try again.", name=name)
