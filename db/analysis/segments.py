"""Segments: comments with the same brand, source, products and noisiness."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from sqlalchemy import Connection, Select, delete, exists, insert, select

from db.derived_tables import facts, segment_products, segments
from db.engines.bulk import insert_rows
from db.tables import names

Kind = Literal["brand", "product", "source"]


def finder(connection: Connection) -> Callable[[int, int, Collection[int], bool], int]:
    """Gives the id of a segment, which it creates if need be."""
    known = {tuple(row[1:]): row.id for row in connection.execute(select(segments))}

    def find(brand_id: int, source_id: int, product_ids: Collection[int], noise: bool) -> int:
        key = (brand_id, source_id, ",".join(map(str, sorted(product_ids))), noise)
        if key not in known:
            values = dict(zip(segments.c.keys()[1:], key, strict=True))
            known[key] = connection.scalar(insert(segments).returning(segments.c.id), values)
            rows = [(known[key], product_id) for product_id in product_ids]
            insert_rows(connection, insert(segment_products), rows)
        return int(known[key])

    return find


def drop_unused(connection: Connection) -> None:
    connection.execute(delete(segments).where(~exists().where(facts.c.segment_id == segments.c.id)))


def of_noise(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(segments.c.id).where(segments.c.noise)).all()


def named(kind: Kind) -> Select[int, str]:
    """Each segment's id beside its brand, its source or each of its products, as shown."""
    if kind == "product":
        return select(segment_products.c.segment_id, names.c.shown).join_from(
            segment_products, names
        )
    return select(segments.c.id, names.c.shown).join(names, names.c.id == segments.c[f"{kind}_id"])


def ids_named(kind: Kind, wanted: Collection[str]) -> Select[int]:
    query = named(kind).where(names.c.shown.in_(wanted))
    return query.with_only_columns(query.selected_columns[0]).correlate(None)


def names_by_segment(
    connection: Connection, kind: Kind, only: Collection[str] = ()
) -> dict[int, set[str]]:
    found = defaultdict(set)
    for segment_id, name in connection.execute(named(kind)).all():
        if not only or name in only:
            found[segment_id].add(name)
    return found
