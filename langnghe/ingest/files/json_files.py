"""JSON and JSON Lines, read a value at a time."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from langnghe.ingest.files.cells import as_cell, cell_text
from langnghe.ingest.files.decoding import TextFile
from langnghe.ingest.files.json_records import Record, records_in
from langnghe.ingest.files.limits import MAX_COLUMNS, MAX_JSON_CHARS, MAX_NESTING
from langnghe.ingest.files.names import named_roles
from langnghe.ingest.files.table import NotJson, Rows, Table
from sentiment_core.errors import UserError

_DECODER = json.JSONDecoder(strict=False)
# What may stand between values: commas, comment lines, and a code fence copied from a chat.
_BETWEEN = re.compile(r"(?:[\s,]++|(?://|```)[^\r\n]*+)*+")
_START = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*[{\[]\s*"')
_BLOCK = 1 << 20


def is_json(file: TextFile) -> bool:
    return bool(_START.match(file.head, _next_value(file.head, 0)))


def open_json(file: TextFile, *, named_lines: bool) -> Table:
    """`named_lines` if its name says JSON Lines, where a broken record costs just itself."""
    top = file.head[_next_value(file.head, 0) :].splitlines()[:20]
    is_record = [line.startswith("{") and line.rstrip(", ").endswith("}") for line in top]
    if named_lines:
        by_line = any(is_record) and not top[0].startswith("[")
    else:
        by_line = is_record[:2] == [True, True]

    # The whole file is gone through, since any record may bring a new column.
    keys: Record = {}
    count = 0
    for _, record in _records(file, by_line):
        count += 1
        if not isinstance(record, NotJson):
            keys.update(record)
        if len(keys) > MAX_COLUMNS:
            break

    def rows(skipped: int = 0) -> Rows:
        for line, record in islice(_records(file, by_line), skipped, None):
            yield line, record if isinstance(record, NotJson) else list(map(record.get, keys))

    kind = "jsonl" if by_line else "json"
    # A list of lists may begin with its header, as a CSV file does.
    first = list(map(cell_text, next(rows())[1])) if "column_1" in keys else []
    if "text" in named_roles(first):
        return Table(file.name, kind, lambda: rows(skipped=1), count, first)
    return Table(file.name, kind, rows, count, [cell_text(as_cell(key)) for key in keys])


def _records(file: TextFile, by_line: bool) -> Iterator[tuple[int, Record | NotJson]]:
    try:
        for line, value in _values_by_line(file) if by_line else _values(file):
            for record in [value] if isinstance(value, NotJson) else records_in(value):
                yield line, record
    except RecursionError:
        raise UserError(
            "{name} is nested more than {limit} levels deep. Export a plain list of reviews.",
            name=file.name,
            limit=MAX_NESTING,
        ) from None


def _next_value(text: str, position: int) -> int:
    found = _BETWEEN.match(text, position)
    return found.end() if found else position


def _values_by_line(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), 1):
        end = 0
        while (start := _next_value(line, end)) < len(line):
            try:
                value, end = _DECODER.raw_decode(line, start)
            except ValueError:
                value, end = NotJson([line[start:].strip()]), len(line)
            yield number, value


def _values(file: TextFile) -> Iterator[tuple[int, Any]]:
    """The items of a top-level list, or the top-level values themselves, with their lines."""
    text, line, in_list, fault = "", 1, False, None
    with file.open() as stream:
        # What is left of a block is a value that was cut. A long one gets all the room at once.
        while block := stream.read(_BLOCK if len(text) < _BLOCK else MAX_JSON_CHARS - len(text)):
            text, done, fault = text + block, 0, None
            while (start := _next_value(text, done)) < len(text):
                if text[start] == ("]" if in_list else "["):
                    in_list, end = not in_list, start + 1
                else:
                    try:
                        value, end = _DECODER.raw_decode(text, start)
                    except ValueError as error:
                        fault = getattr(error, "pos", start) - done
                        break
                    if in_list and end == len(text):  # A number may go on in the next block.
                        break
                    yield line + text.count("\n", done, start), value
                line, done = line + text.count("\n", done, end), end
            text = text[done:]
            if len(text) >= MAX_JSON_CHARS:
                raise UserError(
                    "The value on line {line} of {name} is unfinished or longer than {limit} "
                    "characters. Export a plain list of reviews, JSON Lines or CSV.",
                    name=file.name,
                    line=line,
                    limit=MAX_JSON_CHARS,
                )
    if in_list or fault is not None:
        raise UserError(
            "{name} is not valid JSON at line {line}: it may have been cut short or edited by "
            "hand. Export it again.",
            name=file.name,
            line=line + text.count("\n", 0, fault),
        )
