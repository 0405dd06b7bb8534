"""An import's rows as it read them, and the ways to find stored ones that a new row may repeat."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import blake2b
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, Select, exists, func, or_, select

from db.engines.bulk import in_parts
from db.reviews.name_ids import Detail, NameIds
from db.tables import comments, import_rows, texts

DAY = 86_400
# What a row's key is a hash of: its author and time, if anything; an id that two shops could
# both have given; one that they could not. Or it is the `match_key` of one of our exports.
NO_ID, SHORT_ID, ID, EXPORTED = range(4)


class Row(NamedTuple):
    """Its first fields are in the order of the table's columns."""

    import_id: int
    position: int | None = None
    """Among the rows of its file, whichever columns are read."""
    key: int | None = None
    key_kind: int = NO_ID
    author: int | None = None
    """A salted hash."""
    posted_at: int | None = None
    flipped_at: int | None = None
    """With day and month the other way round, if it can be read so."""
    utc_offset: int = 0
    """That of the zone it was read in."""
    span: int = 1
    """The seconds that the time as written covers."""
    approximate: bool = False
    rating: float | None = None
    mark: float | None = None
    """The rating as written, if it depends on the import's scale."""
    variant: str | None = None
    reference: str | None = None
    answered: bool = False
    text: str = ""
    """Empty for a rating."""
    brand: str = ""
    source: str = ""
    products: tuple[str, ...] = ()
    details: tuple[Detail, ...] = ()


PLAIN = Row._fields.index("text")
"""This many fields are stored as they are."""
EVIDENCE = Row._fields.index("variant")
"""And this many outlive a deletion."""


def checksum(body: str) -> int:
    return zlib.crc32(body.encode())


def salted_hash(text: str, salt: bytes) -> int:
    return int.from_bytes(blake2b(text.encode(), salt=salt, digest_size=8).digest(), signed=True)


def utc_offset(at: int, zone: ZoneInfo) -> int:
    offset = datetime.fromtimestamp(at, zone).utcoffset()
    return int(offset.total_seconds()) if offset else 0


def of_comments(
    connection: Connection, names: NameIds, comment_ids: Iterable[int]
) -> dict[int, list[Row]]:
    """Each comment's rows, in the order stored."""
    query = select(
        import_rows.c.comment_id,
        *import_rows.c[Row._fields[:PLAIN]],
        func.coalesce(texts.c.body, ""),
        *import_rows.c["brand_id", "source_id", "product_ids", "detail_ids"],
    ).outerjoin_from(import_rows, texts)
    found = defaultdict(list)
    for part in in_parts(sorted(comment_ids)):
        some = query.where(import_rows.c.comment_id.in_(part))
        in_order = some.order_by(import_rows.c.comment_id, import_rows.c.id)
        for id, *plain, brand, source, products, details in connection.execute(in_order).all():
            named = names.name(brand), names.name(source), names.products(products)
            found[id].append(Row._make((*plain, *named, names.details(details))))
    return dict(found)


def text_ids(connection: Connection, bodies: Collection[str]) -> dict[str, int]:
    """Of those that are stored."""
    found: dict[str, int] = {}
    for part in in_parts(list({checksum(body) for body in bodies})):
        query = select(texts.c.body, texts.c.id).where(texts.c.checksum.in_(part))
        found.update(iter(connection.execute(query)))
    return {body: id for body, id in found.items() if body in bodies}


def comments_of_imports(connection: Connection, import_ids: Collection[int]) -> set[int]:
    return set(connection.scalars(_comments(import_rows.c.import_id.in_(import_ids))))


def comments_with_keys(connection: Connection, keys: Collection[int]) -> set[int]:
    queries = (_comments(import_rows.c.key.in_(part)) for part in in_parts(sorted(keys)))
    return {id for query in queries for id in connection.scalars(query)}


def comments_exported_as(connection: Connection, keys: Collection[int]) -> dict[int, int]:
    """Each with its key."""
    query = select(comments.c.id, comments.c.match_key)
    queries = (query.where(comments.c.match_key.in_(part)) for part in in_parts(sorted(keys)))
    return {id: key for query in queries for id, key in connection.execute(query)}


def comments_at(
    connection: Connection, import_ids: Sequence[int], first: int, last: int
) -> set[int]:
    within = import_rows.c.position.between(first, last)
    return set(connection.scalars(_comments(import_rows.c.import_id.in_(import_ids), within)))


def comments_with_texts(
    connection: Connection, bodies: Collection[str], but_import: int, times: range | None
) -> set[int]:
    """Those that this import has no row of. `times` rules out exact times outside it."""
    own = import_rows.alias()
    is_own = (own.c.comment_id == import_rows.c.comment_id) & (own.c.import_id + 0 == but_import)
    query = _comments(import_rows.c.import_id != but_import, ~exists().where(is_own))
    if times:
        within = (
            at.between(times[0], times[-1]) for at in import_rows.c["posted_at", "flipped_at"]
        )
        vague = import_rows.c.posted_at.is_(None) | import_rows.c.approximate
        query = query.where(or_(vague, *within))
    ids = sorted(text_ids(connection, bodies).values())
    queries = [query.where(import_rows.c.text_id.in_(part)) for part in in_parts(ids)]
    if "" in bodies:
        queries.append(query.where(import_rows.c.text_id.is_(None)))
    return {id for query in queries for id in connection.scalars(query)}


def times_said(connection: Connection, ids: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each of these texts, with each import that has it and its number of reviews there."""
    pair = import_rows.c.text_id, import_rows.c.import_id
    query = select(*pair, func.count(import_rows.c.comment_id.distinct())).group_by(*pair)
    for part in in_parts(ids):
        yield from connection.execute(query.where(import_rows.c.text_id.in_(part)))


def distinct_texts(connection: Connection, import_id: int) -> set[int]:
    query = select(import_rows.c.text_id).filter_by(import_id=import_id)
    return set(filter(None, connection.scalars(query)))


def long_texts_by_day(
    connection: Connection, import_id: int, length: int
) -> Iterator[tuple[Any, ...]]:
    """Day, span, whether it is approximate, and the number of distinct long texts."""
    row = import_rows.c
    day = ((row.posted_at + row.utc_offset) // DAY).label("day")
    long = select(day, row.span, row.approximate, row.text_id).join_from(import_rows, texts)
    long = long.where(row.import_id == import_id, row.posted_at.is_not(None))
    distinct = long.where(func.length(texts.c.body) >= length).distinct().subquery()
    when = distinct.c["day", "span", "approximate"]
    return map(tuple, connection.execute(select(*when, func.count()).group_by(*when)))


def _comments(*conditions: ColumnElement[bool]) -> Select[int]:
    return select(import_rows.c.comment_id).where(*conditions)
