"""Finds where a table starts among a file's first rows, and whether it has a header."""

import re
from collections import Counter
from typing import NamedTuple

from langnghe.ingest.files.dates import looks_like_date
from langnghe.ingest.files.names import exact_roles, fold
from langnghe.ingest.files.stars import read_stars
from langnghe.ingest.files.texts import MISSING
from langnghe.ingest.files.vocabulary import ALSO_VALUES

_NUMBER = re.compile(r"[-+]?\d[\d.,:]*(?:[eE][-+]?\d+)?")
_IDENTIFIER = re.compile(r"[A-Za-z]+(?:[_.]\w+)+|[a-z]+[A-Z][a-z]\w*")
_UNITS = re.compile(r"\(.*\)|\[.*\]")
# The words of which a longer name for the text column is made.
_TEXT_NAME = re.compile(
    r"(?:(?:cac|danh sach|noi dung|list of|customer|user|raw|clean) )*"
    r"(?:danh gia|binh luan|nhan xet|phan hoi|gop y|y kien|reviews?|comments?|feedback|text|data)"
    r"(?: (?:cua|tu|khach|hang|nguoi|dung|mua|ban|san pham))*"
)
_MAX_ROWS_ABOVE = 30


class Layout(NamedTuple):
    header: list[str] | None
    first_line: int


def is_value(cell: str) -> bool:
    """A number, stars, a date or a link: something that no column is called."""
    cell = cell.strip()
    if cell.startswith(("http://", "https://")) or _NUMBER.fullmatch(cell):
        return True
    # Read strictly, since "Số sao (1-5)" is a name and "đẹp, 5 sao" is a comment.
    starts_so = len(cell) < 40 and not cell[:1].isalpha() and len(cell.split()) <= 2
    return (starts_so and read_stars(cell) is not None) or looks_like_date(cell)


def value_columns(rows: list[list[str]]) -> set[int]:
    filled, values = Counter[int](), Counter[int]()
    for cells in rows[:50]:
        for index, cell in enumerate(cells):
            if cell.strip():
                filled[index] += 1
                values[index] += is_value(cell)
    return {index for index in filled if values[index] > filled[index] / 2}


def named_roles(cells: list[str]) -> set[str]:
    """The roles that a row would name, were it the header."""
    roles = {
        role for cell in cells if fold(cell[:30]) not in ALSO_VALUES for role in exact_roles(cell)
    }
    if any(len(cell) < 60 and _TEXT_NAME.fullmatch(fold(cell)) for cell in cells):
        roles.add("text")
    return roles


def find_layout(rows: list[tuple[int, list[str]]]) -> Layout:
    """`rows` are the first rows that are not blank, with their lines."""
    filled = [[cell.strip() for cell in cells if cell.strip()] for _, cells in rows]
    usual = Counter(map(len, filled)).most_common(1)[0][0]
    at = _named_header(rows, filled, usual)
    if at is None:
        start = _rows_above(rows, filled, usual)
        if not _is_unnamed_header([cells for _, cells in rows[start:]]):
            return Layout(None, rows[start][0])
        at = start
    if at + 1 < len(rows) and all(map(_UNITS.fullmatch, filled[at + 1])) and filled[at + 1][1:]:
        return Layout(rows[at][1], rows[at + 1][0] + 1)
    return Layout(rows[at][1], rows[at][0] + 1)


def _named_header(
    rows: list[tuple[int, list[str]]], filled: list[list[str]], usual: int
) -> int | None:
    best, most = None, 0
    for at, cells in enumerate(filled[:_MAX_ROWS_ABOVE]):
        names = sum(bool(named_roles([cell])) for cell in cells)
        if names <= most or sum(map(is_value, cells)) >= names:
            continue
        if len(cells) == 1:
            # Further down, a lone "review" is a comment, unless a gap sets it apart from a title.
            apart = at == 0 or (at < 4 and rows[at][0] > rows[at - 1][0] + 1 and usual == 1)
            apart = apart or all(above[0].startswith("# ") for above in filled[:at])
            fits = apart and usual == 1 and "text" in named_roles(cells)
        else:
            widest = all(len(above) < len(cells) for above in filled[:at])
            fits = names > 1 or (widest and len(cells) >= usual)
        if fits:
            best, most = at, names
    return best


def _rows_above(rows: list[tuple[int, list[str]]], filled: list[list[str]], usual: int) -> int:
    """How many rows of titles come first. A review that lacks its other cells is not a title."""
    start = next(at for at, cells in enumerate(filled) if len(cells) >= usual)
    if not 0 < start < _MAX_ROWS_ABOVE:
        return 0
    table = [cells for _, cells in rows[start:]]
    typed = value_columns(table)
    misplaced = any(
        cell.strip() and index in typed and not is_value(cell)
        for index, cell in enumerate(rows[start - 1][1])
    )
    gap = len(filled[0]) == 1 and rows[start][0] > rows[start - 1][0] + 1
    return (
        start if misplaced or (gap and "\n" not in filled[0][0]) or _is_unnamed_header(table) else 0
    )


def _is_unnamed_header(table: list[list[str]]) -> bool:
    """Whether a first row without any name that we know is a header all the same."""
    first = [cell.strip() for cell in table[0]]
    names = [cell for cell in first if cell]
    if names == [str(number) for number in range(len(names))]:  # as pandas numbers columns
        return len(table) > 1
    if any(map(is_value, names)):
        return False
    if any(i < len(first) and first[i].lower() not in MISSING for i in value_columns(table[1:])):
        return True
    if len(names) == 1:
        return bool(_IDENTIFIER.fullmatch(names[0]))
    return all(name.endswith("?") or (name.isascii() and name.isidentifier()) for name in names)
