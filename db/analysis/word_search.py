"""The full-text index of `readings.words`: FTS5, or a tsvector. It knows no accents."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    column,
    func,
    insert,
    literal,
    literal_column,
    select,
    table,
)

from db.derived_tables import readings
from db.engines.dialects import Either
from sentiment_core.text.spelling import strip_accents

NAME = "word_index"
_INDEX = table(NAME, column("rowid"), column("words"), column(NAME))
_SIMPLE: ColumnElement[Any] = literal_column("'simple'")
_LETTERS = map(chr, [*range(0xE0, 0x1B1), *range(0x1EA1, 0x1EFA)])
_ACCENTED = "".join(c for c in _LETTERS if c.islower() and strip_accents(c).isascii())
_BARE = strip_accents(_ACCENTED)


def add(connection: Connection, condition: ColumnElement[bool]) -> None:
    connection.execute(insert(_INDEX).from_select(["rowid", "words"], _indexed().where(condition)))


def remove(connection: Connection, condition: ColumnElement[bool]) -> None:
    """FTS5 keeps no copy of the words, so it must be told which. PostgreSQL's rows cascade."""
    if connection.dialect.name == "sqlite":
        removal = _indexed().add_columns(literal("delete")).where(condition)
        connection.execute(insert(_INDEX).from_select(["rowid", "words", NAME], removal))


def with_any(phrases: Sequence[Sequence[str]]) -> Select[int]:
    return _matching(" OR ".join(map(_quoted, phrases)), " | ".join(map(_chained, phrases)))


def with_all_near(phrases: Sequence[Sequence[str]]) -> Select[int]:
    between, chains = len(phrases) + 1, list(map(_chained, phrases))
    # A tsquery has only exact distances, so each phrase is tied to the next by every one.
    ties = [
        " | ".join(f"{a} <{n}> {b} | {b} <{n}> {a}" for n in range(between + 2))
        for a, b in pairwise(chains)
    ]
    return _matching(
        f"NEAR({' '.join(map(_quoted, phrases))}, {between})",
        " & ".join(f"({tie})" for tie in ties) or chains[0],
    )


def _matching(fts5: str, tsquery: str) -> Select[int]:
    matches = Either(sqlite=_INDEX.c[NAME].match(fts5), postgresql=_has(tsquery))
    return select(_INDEX.c.rowid).where(matches)


def _has(tsquery: str) -> ColumnElement[bool]:
    return _INDEX.c.words.bool_op("@@")(func.to_tsquery(_SIMPLE, tsquery))


def _quoted(words: Sequence[str]) -> str:
    return '"' + " ".join(words).replace('"', " ").replace("đ", "d") + '"'


def _chained(words: Sequence[str]) -> str:
    bare = " ".join(words).translate(str.maketrans(_ACCENTED + "'\\", _BARE + "  "))
    return "(" + " <-> ".join(f"'{word}'" for word in bare.split()) + ")"


def _indexed() -> Select[int, Any]:
    words = Either(
        # SQLite folds every accent but the bar of "đ".
        sqlite=func.replace(readings.c.words, "đ", "d"),
        postgresql=func.to_tsvector(_SIMPLE, func.translate(readings.c.words, _ACCENTED, _BARE)),
    )
    return select(readings.c.text_id, words)
