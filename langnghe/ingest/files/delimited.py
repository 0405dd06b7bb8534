"""CSV and its kin, plain text with a comment a line, and AIVIVN's .crash records."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from langnghe.ingest.files.decoding import TextFile
from langnghe.ingest.files.names import named_roles
from langnghe.ingest.files.profiles import is_value, value_columns
from langnghe.ingest.files.table import Rows, Table
from sentiment_core.errors import UserError

# In order of preference: commas also occur in prose and in 4,5.
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE | re.MULTILINE)
_CODE_FENCE = re.compile(r"```\w*\s*")
_MAX_REREAD_LINES = 1_000_000
_CRASH_ID = re.compile(r"(?:train|test|dev|val)_\d+")

csv.field_size_limit(max(csv.field_size_limit(), 1_000_000))


def open_delimited(file: TextFile, *, prose: bool) -> Table:
    """`prose` is for .txt and pasted text, which is a table only when it plainly is one."""
    declared = _SEPARATOR_LINE.match(file.head)
    separator = declared[1] if declared else _find_separator(file, prose)
    as_typed = prose and separator == _NO_SEPARATOR

    def rows(lines: Iterable[str]) -> Rows:
        return islice(_records(file, lines, separator, as_typed), 1 if declared else 0, None)

    size = file.scale_up(sum(1 for _ in rows(io.StringIO(file.head, newline=""))))
    kind = "text" if as_typed else "csv"
    return Table(file.name, kind, lambda: rows(file.lines()), size, separator=separator)


def _records(file: TextFile, lines: Iterable[str], separator: str, as_typed: bool = False) -> Rows:
    """Rows with their line numbers. A stray quotation mark spoils no row but its own."""
    source = iter(lines)
    if file.head.startswith("```"):  # copied from a chat
        source = ("\n" if _CODE_FENCE.fullmatch(line) else line for line in source)
    held: list[str] = []  # the lines of the row being read
    again: list[str] = []  # lines that a stray quotation mark swallowed, last first

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(source, ""):
            held.append(line)
            yield line

    spaced = f'{separator} "' in file.head and f'{separator}"' not in file.head
    read = partial(csv.reader, delimiter=separator, skipinitialspace=spaced, strict=True)
    reader, number, reread = read(feed()), 1, 0
    while reread < _MAX_REREAD_LINES:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells, rest = _split_leniently("".join(held), separator)
            swallowed = len(io.StringIO(rest, newline="").readlines())
            again.extend(held.pop() for _ in range(swallowed))
            reader, reread = read(feed()), reread + swallowed
        if len(cells) > 1 or held[0].strip():
            yield number, [held[0].rstrip("\r\n")] if as_typed and len(held) == 1 else cells
        number += len(held)
        held.clear()
    raise UserError(
        "{name} has so many unclosed quotation marks, up to line {line}, that its rows cannot be "
        "told apart. Export it again, or save it from Excel as an Excel Workbook.",
        name=file.name,
        line=number,
    )


def _split_leniently(text: str, separator: str) -> tuple[list[str], str]:
    """The first row of `text`, and the rest. Quotes that enclose no whole cell stay as text."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]++|"")*+)" *|([^{mark}\r\n]*))({mark}|\r\n?|\n|\Z)')
    cells: list[str] = []
    for found in cell.finditer(text):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        if found[3] != separator:
            break
    return cells, text[found.end() :]


def _find_separator(file: TextFile, prose: bool) -> str:
    best, most = _NO_SEPARATOR, (0, 0.0)
    for separator in (each for each in _SEPARATORS if each in file.head):
        records = islice(_records(file, io.StringIO(file.head, newline=""), separator), 200)
        evidence = _table_evidence([cells for _, cells in records], separator, prose)
        if evidence > most:
            best, most = separator, evidence
    return best


def _table_evidence(rows: list[list[str]], separator: str, prose: bool) -> tuple[int, float]:
    """How many column names show, and the share of rows of one width: 0 if this is no table."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0, 0
    width = max(widths, key=lambda width: (widths[width], width))
    share = widths[width] / len(rows)
    names = max((len(named_roles(cells)) for cells in rows[:30] if len(cells) > 1), default=0)
    if names >= 2 and (not prose or share >= 0.8 or separator == "\t"):
        return names, share
    even = [cells for cells in rows if len(cells) == width]
    if separator == "\t":
        # A tab at the end of a line, or a few among many lines, is only spacing.
        is_table = share > 0.5 and (len(even) > 1 or any(map(is_value, even[0])))
    elif prose or (len(rows[0]) == 1 and "text" in named_roles(rows[0])):
        is_table = False
    else:
        has_header = len(rows[0]) > 1 and bool(named_roles(rows[0]))
        has_values = share > 0.5 and bool(value_columns(even))
        # People put a space after a comma and programs do not.
        is_tight = sum(not cells[1].startswith(" ") for cells in even) > 0.7 * len(even)
        is_table = has_header or has_values or (is_tight and share > 0.9 and len(even) > 2)
    return (min(names, 1), share) if is_table else (0, 0)


def is_crash(file: TextFile) -> bool:
    first, *rest = file.head.lstrip()[:100].splitlines()
    return bool(_CRASH_ID.fullmatch(first.strip()) and rest and rest[0].startswith('"'))


def open_crash(file: TextFile) -> Table:
    """Records of an id line, a quoted text of any number of lines and, if labelled, a label."""

    def record(lines: list[str]) -> list[str]:
        body = "\n".join(lines[1:]).strip()
        text, _, label = body.rpartition("\n")
        if not (text.rstrip().endswith('"') and label.strip().isalnum()):
            text, label = body, ""
        text = text.rstrip().removeprefix('"').removesuffix('"').replace('""', '"')
        return [lines[0].strip(), text, label.strip()]

    def rows() -> Rows:
        start, lines = 0, list[str]()
        for number, line in enumerate(file.lines(), 1):
            if _CRASH_ID.fullmatch(line.strip()):
                if start:
                    yield start, record(lines)
                start, lines = number, []
            lines.append(line.rstrip("\r\n"))
        yield start, record(lines)

    size = file.scale_up(len(_CRASH_ID.findall(file.head)))
    return Table(file.name, "crash", rows, size, ["id", "text", "label"])
