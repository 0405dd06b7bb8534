"""An import's rows as it read them, and the ways to find stored ones that a new row may repeat."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from db.engines.dialects import is_in
from db.reviews.name_ids import Detail, NameIds
from db.reviews.spacing import single_spaced
from db.tables import comments, import_rows, texts

DAY = 86_400
_ROW = import_rows.c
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


Placed = tuple[int, Row]
"""A row beside the id of its comment."""

PLAIN = Row._fields.index("text")
"""This many fields are stored as they are."""
EVIDENCE = Row._fields.index("variant")
"""And this many outlive a deletion."""


def checksum(body: str) -> int:
    return zlib.crc32(single_spaced(body).encode())


def as_compared(row: Row) -> Row:
    text = single_spaced(row.text)
    return row if text == row.text else row._replace(text=text)


def salted_hash(text: str, salt: bytes) -> int:
    return int.from_bytes(blake2b(text.encode(), salt=salt, digest_size=8).digest(), signed=True)


def utc_offset(at: int, zone: ZoneInfo) -> int:
    offset = datetime.fromtimestamp(at, zone).utcoffset()
    return int(offset.total_seconds()) if offset else 0


def of_comments(
    connection: Connection, names: NameIds, comment_ids: Iterable[int]
) -> dict[int, list[Row]]:
    """Each comment's rows, in the order stored."""
    query = (
        select(_ROW.comment_id, *_ROW[Row._fields[:PLAIN]], func.coalesce(texts.c.body, ""))
        .add_columns(*_ROW["brand_id", "source_id", "product_ids", "detail_ids"])
        .outerjoin_from(import_rows, texts)
        .where(is_in(_ROW.comment_id, comment_ids))
        .order_by(_ROW.comment_id, _ROW.id)
    )
    found = defaultdict(list)
    for id, *plain, brand, source, products, details in connection.execute(query).all():
        named = names.name(brand), names.name(source), names.products(products)
        found[id].append(Row._make((*plain, *named, names.details(details))))
    return dict(found)


def text_ids(connection: Connection, bodies: Collection[str]) -> dict[str, int]:
    """Of those that are stored."""
    return {body: id for body, id in _with_checksums(connection, bodies) if body in bodies}


def texts_like(connection: Connection, bodies: Collection[str]) -> dict[int, str]:
    """By id, the stored texts that equal one of these once they too are single-spaced."""
    found = ((id, single_spaced(body)) for body, id in _with_checksums(connection, bodies))
    return {id: body for id, body in found if body in bodies}


def _with_checksums(connection: Connection, bodies: Iterable[str]) -> Iterable[tuple[str, int]]:
    query = select(texts.c.body, texts.c.id).where(is_in(texts.c.checksum, map(checksum, bodies)))
    return connection.execute(query).all()


def comments_of_imports(connection: Connection, import_ids: Collection[int]) -> set[int]:
    return _comments(connection, _ROW.import_id.in_(import_ids))


def comments_with_keys(connection: Connection, keys: Collection[int]) -> set[int]:
    return _comments(connection, is_in(_ROW.key, keys))


def comments_exported_as(connection: Connection, keys: Collection[int]) -> dict[int, int]:
    """Each with its key."""
    query = select(comments.c.id, comments.c.match_key).where(is_in(comments.c.match_key, keys))
    return dict(connection.execute(query).all())


def comments_at(
    connection: Connection, import_ids: Collection[int], first: int, last: int
) -> set[int]:
    return _comments(connection, _ROW.import_id.in_(import_ids), _ROW.position.between(first, last))


def comments_with_texts(
    connection: Connection, bodies: Collection[str], but_import: int, times: range | None
) -> set[int]:
    """Those that this import has no row of. `times` rules out exact times outside it."""
    own = import_rows.alias()
    # The sum keeps SQLite from walking the import's index, where the comment's is far shorter.
    is_own = (own.c.comment_id == _ROW.comment_id) & (own.c.import_id + 0 == but_import)
    wanted = [_ROW.import_id != but_import, ~exists().where(is_own)]
    if times:
        within = (at.between(times[0], times[-1]) for at in _ROW["posted_at", "flipped_at"])
        wanted.append(or_(_ROW.posted_at.is_(None), _ROW.approximate, *within))
    has_text = is_in(_ROW.text_id, texts_like(connection, bodies))
    ratings = _comments(connection, _ROW.text_id.is_(None), *wanted) if "" in bodies else set()
    return _comments(connection, has_text, *wanted) | ratings


def times_said(connection: Connection, ids: Collection[int]) -> Iterable[tuple[int, int, int]]:
    """Each of these texts, with each import that has it and its number of reviews there."""
    pair = _ROW.text_id, _ROW.import_id
    query = select(*pair, func.count(_ROW.comment_id.distinct())).group_by(*pair)
    return connection.execute(query.where(is_in(_ROW.text_id, ids)))


def distinct_texts(connection: Connection, import_id: int) -> set[int]:
    query = select(_ROW.text_id).filter_by(import_id=import_id)
    return set(filter(None, connection.scalars(query)))


def long_texts_by_day(
    connection: Connection, import_id: int, length: int
) -> Iterable[tuple[int, int, bool, int]]:
    """Day, span, whether it is approximate, and the number of distinct long texts."""
    day = ((_ROW.posted_at + _ROW.utc_offset) // DAY).label("day")
    return connection.execute(
        select(day, _ROW.span, _ROW.approximate, func.count(_ROW.text_id.distinct()))
        .join_from(import_rows, texts)
        .where(_ROW.import_id == import_id, _ROW.posted_at.is_not(None))
        .where(func.length(texts.c.body) >= length)
        .group_by("day", _ROW.span, _ROW.approximate)
    )


def _comments(connection: Connection, *conditions: ColumnElement[bool]) -> set[int]:
    return set(connection.scalars(select(_ROW.comment_id).where(*conditions)))
