"""Stores a batch of reviews, adding only those that are new."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    MetaData,
    Table,
    func,
    insert,
    select,
)

from db.analysis import facts
from db.engines.bulk import in_parts, insert_or, insert_rows
from db.reviews.imports import Counts
from db.tables import comments, listings, match_keys, names, texts

# A text id, a brand id and a match key.
Evidence = tuple[int, int, int]

_wanted = Table(
    "wanted",
    MetaData(),
    Column("text_id", Integer),
    Column("brand_id", Integer),
    Column("key", BigInteger),
    prefixes=["TEMPORARY"],
)


class NewComment(NamedTuple):
    text: str
    keys: tuple[int, ...]
    """Rows of one brand and text that share any key are one review."""
    brand: str = ""
    source: str = ""
    products: tuple[str, ...] = ("",)
    variant: str | None = None
    posted_at: int | None = None
    approximate: bool = False
    rating: float | None = None
    reference: str | None = None
    correction: str | None = None
    status: str = "new"
    note: str | None = None
    former_keys: tuple[tuple[int, int], ...] = ()
    """Its keys in a former time zone, each with the last comment that may have been given it."""


def store(connection: Connection, import_id: int, batch: Sequence[NewComment]) -> Counts:
    brand_ids = name_ids(connection, "brand", (row.brand for row in batch))
    source_ids = name_ids(connection, "source", (row.source for row in batch))
    product_ids = name_ids(connection, "product", (name for row in batch for name in row.products))
    first_new_text = _next_id(connection, texts)
    text_ids = _text_ids(connection, (row.text for row in batch), first_new_text)
    known = _known_comments(
        connection,
        {
            (text_id, brand_ids[row.brand], key)
            for row in batch
            if (text_id := text_ids[row.text]) < first_new_text
            for key in (*row.keys, *(key for key, _ in row.former_keys))
        },
    )

    next_id = _next_id(connection, comments)
    new_comments: list[tuple[object, ...]] = []
    new_keys: list[tuple[int, ...]] = []
    new_listings: list[tuple[int, ...]] = []
    undated = 0
    for row in batch:
        text_id, brand_id = text_ids[row.text], brand_ids[row.brand]
        evidence = [(text_id, brand_id, key) for key in row.keys]
        comment_id = next(filter(None, map(known.get, evidence)), None)
        for key, last_comment in row.former_keys:
            if 0 < (found := known.get((text_id, brand_id, key), 0)) <= last_comment:
                comment_id = found
        if comment_id is None:
            comment_id = next_id + len(new_comments)
            undated += row.posted_at is None
            new_comments.append(
                (
                    comment_id,
                    text_id,
                    brand_id,
                    source_ids[row.source],
                    row.variant,
                    row.posted_at,
                    row.approximate,
                    row.rating,
                    row.reference,
                    row.keys[0],
                    row.correction,
                    row.status,
                    row.note,
                )
            )
        for piece in evidence:
            if piece not in known:
                known[piece] = comment_id
                new_keys.append((*piece, comment_id))
        for product in row.products:
            new_listings.append((comment_id, product_ids[product], import_id))

    insert_rows(connection, insert(comments), new_comments)
    insert_rows(connection, insert(match_keys), new_keys)
    insert_rows(connection, insert_or(connection, listings).on_conflict_do_nothing(), new_listings)
    facts.mark_stale(connection, {listing[0] for listing in new_listings})
    added = len(new_comments)
    return Counts(added=added, duplicates=len(batch) - added, undated=undated)


def _next_id(connection: Connection, table: Table) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def name_ids(connection: Connection, kind: str, wanted: Iterable[str]) -> dict[str, int]:
    distinct = list(dict.fromkeys(wanted))
    ids: dict[str, int] = {}
    for part in in_parts(distinct):
        query = select(names.c.name, names.c.id).where(names.c.kind == kind, names.c.name.in_(part))
        ids.update(iter(connection.execute(query)))
    missing = [name for name in distinct if name not in ids]
    new = list(enumerate(missing, _next_id(connection, names)))
    insert_rows(connection, insert(names), [(id, kind, name, name) for id, name in new])
    return ids | {name: id for id, name in new}


def _text_ids(connection: Connection, bodies: Iterable[str], next_id: int) -> dict[str, int]:
    checksums = {body: zlib.crc32(body.encode()) for body in bodies}
    ids: dict[str, int] = {}
    for part in in_parts(list(checksums.values())):
        query = select(texts.c.body, texts.c.id).where(texts.c.checksum.in_(part))
        ids.update(iter(connection.execute(query)))
    new = list(enumerate((body for body in checksums if body not in ids), next_id))
    insert_rows(connection, insert(texts), [(id, checksums[body], body) for id, body in new])
    return ids | {body: id for id, body in new}


def _known_comments(connection: Connection, wanted: set[Evidence]) -> dict[Evidence, int]:
    """Joins a temporary table, as SQLite answers a three-column IN with a full scan."""
    if not wanted:
        return {}
    _wanted.create(connection)
    insert_rows(connection, insert(_wanted), wanted)
    found = connection.execute(
        select(match_keys).where(*(match_keys.c[column.name] == column for column in _wanted.c))
    ).all()
    _wanted.drop(connection)
    return {(text_id, brand_id, key): comment for text_id, brand_id, key, comment in found}
