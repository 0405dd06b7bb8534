"""The brands, products and sources in use, and the names that people give to products."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, func, select, update

from db.analysis import facts, segments
from db.analysis.segments import Kind
from db.reviews import storing
from db.tables import comments, listings, names, texts


def in_use(connection: Connection, kind: Kind, brands: tuple[str, ...] = ()) -> list[str]:
    """As shown, in order. "" stands for comments that have none."""
    query = segments.named(kind)
    if brands:
        query = query.where(query.selected_columns[0].in_(segments.ids_named("brand", brands)))
    return sorted(
        connection.scalars(query.with_only_columns(names.c.shown).distinct()), key=str.casefold
    )


def product_names(connection: Connection) -> dict[str, str]:
    """Each product as files name it, and as it is shown."""
    query = select(names.c.name, names.c.shown).where(names.c.kind == "product", names.c.name != "")
    return dict(iter(connection.execute(query.order_by(names.c.name))))


def product_samples(connection: Connection) -> dict[str, tuple[int, str]]:
    """By each product's name in the files, its number of comments and one of them."""
    listed = select(
        listings.c.product_id,
        func.count(listings.c.comment_id.distinct()).label("comments"),
        func.min(listings.c.comment_id).label("first"),
    )
    counted = listed.group_by(listings.c.product_id).subquery()
    query = select(names.c.name, counted.c.comments, texts.c.body).where(
        names.c.id == counted.c.product_id,
        comments.c.id == counted.c.first,
        texts.c.id == comments.c.text_id,
    )
    return {name: (count, text) for name, count, text in connection.execute(query)}


def rename_products(connection: Connection, shown: Mapping[str, str]) -> None:
    """Also for products that no import has brought yet."""
    ids = storing.name_ids(connection, "product", shown)
    if shown:
        connection.execute(
            update(names).where(names.c.id == bindparam("product")),
            [{"product": ids[name], "shown": new} for name, new in shown.items()],
        )
    facts.note_change(connection)
