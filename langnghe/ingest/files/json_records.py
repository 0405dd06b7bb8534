"""Finds the reviews inside a JSON value, and flattens each into named cells."""

import re
from collections.abc import Iterator
from typing import Any

from langnghe.ingest.files.cells import Cell, as_cell
from langnghe.ingest.files.limits import MAX_NESTING
from langnghe.ingest.files.names import Match, match_name

Record = dict[str, Cell]

_CONTAINER = re.compile("data|edges|items|list|ratings|records|results?|reviews", re.IGNORECASE)


def records_in(value: Any, depth: int = 0) -> Iterator[Record]:
    """Raises RecursionError past the nesting limit, as the JSON parser does past its own."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, list):
        if all(isinstance(item, dict | list) for item in value):
            for item in value:
                yield from records_in(item, depth + 1)
        else:
            yield {f"column_{n}": as_cell(item) for n, item in enumerate(value, 1)}
    elif not isinstance(value, dict):
        yield {} if value is None else {"text": as_cell(value)}
    elif not any(isinstance(item, dict | list) for item in value.values()):
        yield _flatten(value, depth)
    elif (rows := _by_column(value)) is not None:
        yield from (_flatten(row, depth) for row in rows)
    elif keys := _wrapping_keys(value, depth):
        # What stands beside the reviews, such as their product, holds for each of them,
        # unless something nearer to them has the same name.
        beside = {k: v for k, v in value.items() if not isinstance(v, dict | list)}
        for key in keys:
            shared = _flatten({"parent": beside | ({"key": key} if keys[1:] else {})}, depth)
            for item in value[key] if isinstance(value[key], list) else [value[key]]:
                yield from (record | shared | record for record in records_in(item, depth + 1))
    else:
        yield _flatten(value, depth)


def _flatten(record: dict[str, Any], depth: int, prefix: str = "") -> Record:
    if depth > MAX_NESTING:
        raise RecursionError
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            value = value[0]
        if isinstance(value, dict):
            flat |= _flatten(value, depth + 1, f"{prefix}{key}.")
        else:
            flat[prefix + key] = as_cell(value)
    return flat


def _by_column(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table that is stored column by column, in the ways that pandas writes one."""
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list):
        rows = [row for row in data if isinstance(row, list)]
        return [dict(zip(map(str, names), row, strict=False)) for row in rows] or None
    columns = [
        list(column.values()) if isinstance(column, dict) and "".join(column).isdigit() else column
        for column in value.values()
    ]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return None
    if any(isinstance(cell, dict) for column in columns for cell in column[:1]):
        return None
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


def _wrapping_keys(value: dict[str, Any], depth: int) -> list[str]:
    """The keys under which reviews lie. A review's list of replies is not among them."""
    if depth > MAX_NESTING:
        raise RecursionError
    is_review = _has_text(value)
    if not is_review and value and all(map(_has_text, value.values())):
        return list(value)

    def wraps(inner: object) -> bool:
        return isinstance(inner, dict) and bool(_wrapping_keys(inner, depth + 1))

    def holds_reviews(key: str, inner: object) -> bool:
        is_container = bool(_CONTAINER.fullmatch(key))
        if is_review and not is_container:
            return False
        if not isinstance(inner, list):
            return wraps(inner)
        is_named = not is_review and (is_container or match_name(key, "text") == Match.EXACT)
        return is_named or any(_has_text(item) or wraps(item) for item in inner[:20])

    return [key for key, inner in value.items() if holds_reviews(key, inner)]


def _has_text(record: object) -> bool:
    return isinstance(record, dict) and any(
        match_name(key, "text") == Match.EXACT
        # The App Store's feed puts each text in an object of its own.
        and isinstance(value.get("label", 0) if isinstance(value, dict) else value, str | None)
        for key, value in record.items()
    )
