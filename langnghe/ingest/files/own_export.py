"""Our own export, which is read exactly as it is, and has columns that no other file has."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from langnghe.ingest.files.cells import tidy_text
from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.table import Chunk

_NAMES = ("brand", "product", "variant", "source", "reference")
_RENAMED = {"date": "posted_at", "reply": "answered"}
# By role.
COLUMNS = {role: role for role in ("text", "rating", *_NAMES)} | _RENAMED
_CHOICES = {
    "correction": ("", "negative", "neutral", "positive"),
    "status": ("new", "handling", "done"),
}
_TYPED = ("note", "assignee")


def fields(chunk: Chunk, mapping: Mapping) -> dict[str, Iterable[Any]]:
    """For each of these fields of a review, its value in every row."""
    return {
        **{role: chunk.converted(getattr(mapping, role), _as_written) for role in _NAMES},
        "approximate": chunk.converted("approximate_date", lambda cell: cell.lower() == "true"),
        "other_products": chunk.converted("other_products", _products),
        "match_key": chunk.converted("match_key", _as_written),
        "stamp": chunk.converted("work_stamp", _as_written),
        "work": _work(chunk),
    }


def _as_written(cell: str) -> str | None:
    return cell or None


def _work(chunk: Chunk) -> Iterator[dict[str, str | None]]:
    """A column that was taken out, or a word that is not ours, changes nothing."""
    kept = [name for name in (*_CHOICES, *_TYPED) if name in chunk.table.columns]
    columns = {name: chunk.column(name) for name in kept}
    for at in range(len(chunk.rows)):
        work = {}
        for name, cells in columns.items():
            if name in _TYPED:
                work[name] = _as_written(cells[at])
            elif (choice := cells[at].lower()) in _CHOICES[name]:
                work[name] = _as_written(choice)
        yield work


def _products(cell: str) -> tuple[str, ...]:
    return tuple(tidy_text(str(name)) for name in _json(cell, list) if name)


def details(cell: str) -> tuple[tuple[str, str], ...]:
    pairs = _json(cell, dict).items()
    return tuple((tidy_text(name), tidy_text(str(value))) for name, value in pairs)


def _json(cell: str, kind: type) -> Any:
    """Empty if a person's edit has spoiled it."""
    try:
        value = json.loads(cell)
    except (ValueError, RecursionError):
        return kind()
    return value if isinstance(value, kind) else kind()
