"""The brands, products and sources in use, and the names that people give to products."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select, update

from db import facts, segments, storing
from db.segments import Kind
from db.tables import names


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


def rename_products(connection: Connection, shown: Mapping[str, str]) -> None:
    """Also for products that no import has brought yet."""
    ids = storing.name_ids(connection, "product", shown)
    if shown:
        connection.execute(
            update(names).where(names.c.id == bindparam("product")),
            [{"product": ids[name], "shown": new} for name, new in shown.items()],
        )
    facts.note_change(connection)
