"""JSON and JSON Lines, read a value at a time."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from langnghe.ingest.files.decoding import TextFile
from langnghe.ingest.files.json_records import Record, as_cell, records_in
from langnghe.ingest.files.layout import named_roles
from langnghe.ingest.files.limits import MAX_COLUMNS, MAX_JSON_VALUE_CHARS, MAX_NESTING
from langnghe.ingest.files.rows import NotJson, RawRow, RawTable, cell_text
from sentiment_core.errors import UserError

_DECODER = json.JSONDecoder(strict=False)
# What may stand between values: commas, comment lines, and a code fence copied from a chat.
_BETWEEN = re.compile(r"(?:[\s,]++|(?://|```)[^\r\n]*+)*+")
_START = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*[{\[]\s*"')
_BLOCK_CHARS = 1 << 20


class _Invalid(str):
    """A line that is not JSON."""


def is_json(file: TextFile) -> bool:
    return bool(_START.match(file.head, _skip(file.head, 0)))


def open_json(file: TextFile, *, named_lines: bool) -> RawTable:
    """Goes through the file once, since any record may bring a new column.

    Only in JSON Lines does a broken record cost just itself; `named_lines` if the name says so.
    """
    top = file.head[_skip(file.head, 0) :].splitlines()[:20]
    whole = [line.startswith("{") and line.rstrip(", ").endswith("}") for line in top]
    by_line = any(whole) and not top[0].startswith("[") if named_lines else whole[:2] == [True] * 2

    def records() -> Iterator[tuple[int, Record | _Invalid]]:
        try:
            for line, value in _values_by_line(file) if by_line else _values(file):
                if isinstance(value, _Invalid):
                    yield line, value
                else:
                    yield from ((line, record) for record in records_in(value))
        except RecursionError:
            raise UserError(
                "{name} is nested more than {limit} levels deep. Export a plain list of reviews.",
                name=file.name,
                limit=MAX_NESTING,
            ) from None

    keys: Record = {}
    count = 0
    for _, record in records():
        count += 1
        if isinstance(record, dict):
            keys.update(record)
        if len(keys) > MAX_COLUMNS:
            break

    columns = [cell_text(as_cell(key)) for key in keys]
    # A list of lists may begin with its header, as a CSV file does.
    first = next((record for _, record in records()), None) if "column_1" in keys else None
    header = [cell_text(first.get(key)) for key in keys] if isinstance(first, dict) else []
    headed = "text" in named_roles(header)

    def rows() -> Iterator[RawRow]:
        for line, record in islice(records(), headed, None):
            if isinstance(record, dict):
                yield line, list(map(record.get, keys))
            else:
                yield line, NotJson([str(record)] * len(keys))

    return RawTable("jsonl" if by_line else "json", rows, count, header if headed else columns)


def _skip(text: str, position: int) -> int:
    found = _BETWEEN.match(text, position)
    return found.end() if found else position


def _values_by_line(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), 1):
        position = _skip(line, 0)
        while position < len(line):
            try:
                value, end = _DECODER.raw_decode(line, position)
            except ValueError:
                value, end = _Invalid(line[position:].strip()), len(line)
            yield number, value
            position = _skip(line, end)


def _values(file: TextFile) -> Iterator[tuple[int, Any]]:
    """The items of a top-level list, or the top-level values themselves, with their lines."""
    with file.open() as stream:
        text, position, line, in_list, ended = "", 0, 1, False, False
        while True:
            start = _skip(text, position)
            value, end, fault = None, start + 1, len(text)
            bracket = text[start:end] == ("]" if in_list else "[")
            if not bracket:
                try:
                    value, end = _DECODER.raw_decode(text, start)
                except ValueError as error:
                    end, fault = len(text) + 1, getattr(error, "pos", start)
            # A value that reaches the end of what was read may go on in the next block.
            if end >= len(text) and not ended:
                text, position = text[position:], 0
                if len(text) >= MAX_JSON_VALUE_CHARS:
                    raise UserError(
                        "The value on line {line} of {name} is unfinished or longer than {limit} "
                        "characters. Export a plain list of reviews, JSON Lines or CSV.",
                        name=file.name,
                        line=line,
                        limit=MAX_JSON_VALUE_CHARS,
                    )
                block = stream.read(max(_BLOCK_CHARS, len(text)))
                text, ended = text + block, not block
                continue
            if start == len(text) and not in_list:
                return
            if end > len(text):
                raise UserError(
                    "{name} is not valid JSON at line {line}: it may have been cut short or "
                    "edited by hand. Export it again.",
                    name=file.name,
                    line=line + text.count("\n", position, fault),
                )
            if bracket:
                in_list = not in_list
            else:
                yield line + text.count("\n", position, start), value
            line += text.count("\n", position, end)
            position = end
