"""Segments: comments with the same brand, source, products, kept columns and noisiness."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, exists, func, insert, select

from db.derived_tables import facts, segment_products, segments, stars
from db.engines.bulk import insert_rows
from db.tables import names

Kind = str
"""One of `MAIN_KINDS`, or `DETAIL` and the name of a kept column."""
MAIN_KINDS = ("brand", "product", "source")
DETAIL = "detail:"


def split_ids(joined: str) -> list[int]:
    return [int(id) for id in joined.split(",") if id]


def finder(connection: Connection) -> Callable[[Row[*tuple[Any, ...]], bool], int]:
    """Gives the segment of a row of `comments`, as noise or not, and creates it if need be."""
    known = {tuple(row[1:]): row.id for row in connection.execute(select(segments))}

    def find(comment: Row[*tuple[Any, ...]], noise: bool) -> int:
        listed = sorted(split_ids(f"{comment.product_ids},{comment.detail_ids}"))
        key = (comment.brand_id, comment.source_id, ",".join(map(str, listed)), noise)
        if key not in known:
            values = dict(zip(segments.c.keys()[1:], key, strict=True))
            known[key] = connection.scalar(insert(segments).returning(segments.c.id), values)
            insert_rows(connection, insert(segment_products), [(known[key], id) for id in listed])
        return int(known[key])

    return find


def drop_unused(connection: Connection) -> None:
    unused = (~exists().where(table.c.segment_id == segments.c.id) for table in (facts, stars))
    connection.execute(delete(segments).where(*unused))


def of_noise(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(segments.c.id).where(segments.c.noise)).all()


def named(kind: Kind) -> Select[int, str]:
    """Each segment's id beside each name of this kind that it has, as shown."""
    listed = select(segment_products.c.segment_id, names.c.shown).join_from(segment_products, names)
    listed = listed.where(names.c.kind == kind)
    if kind == "product":
        return listed
    if kind.startswith(DETAIL):  # Files without that column have the empty name.
        kept = listed.subquery()
        return select(segments.c.id, func.coalesce(kept.c.shown, "")).outerjoin_from(
            segments, kept, kept.c.segment_id == segments.c.id
        )
    return select(segments.c.id, names.c.shown).join(names, names.c.id == segments.c[f"{kind}_id"])


def ids_named(kind: Kind, wanted: Collection[str]) -> Select[int]:
    query = named(kind)
    segment_id, shown = query.selected_columns
    return query.where(shown.in_(wanted)).with_only_columns(segment_id).correlate(None)


def products_of(connection: Connection, brands: Collection[str]) -> set[str]:
    theirs = named("product").where(segment_products.c.segment_id.in_(ids_named("brand", brands)))
    return set(connection.scalars(theirs.with_only_columns(names.c.shown).distinct()))


def names_by_segment(
    connection: Connection, kind: Kind, only: Collection[str] = ()
) -> dict[int, set[str]]:
    found = defaultdict(set)
    for segment_id, name in connection.execute(named(kind)).all():
        if not only or name in only:
            found[segment_id].add(name)
    return found
