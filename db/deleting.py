"""Removes comments, with the texts, scores and names that only they used."""

from sqlalchemy import ColumnElement, Connection, delete, exists, select, union

from db.tables import comments, imports, listings, names, texts


def delete_comment(connection: Connection, comment_id: int) -> None:
    _delete_comments(connection, comments.c.id == comment_id)


def delete_brand(connection: Connection, brand: str) -> None:
    brand_id = select(names.c.id).filter_by(kind="brand", name=brand).scalar_subquery()
    _delete_comments(connection, comments.c.brand_id == brand_id)


def delete_import(connection: Connection, import_id: int) -> None:
    """Keeps the comments that another import also brought."""
    connection.execute(delete(imports).where(imports.c.id == import_id))
    _delete_comments(connection, ~exists().where(listings.c.comment_id == comments.c.id))


def _delete_comments(connection: Connection, condition: ColumnElement[bool]) -> None:
    connection.execute(delete(comments).where(condition))
    connection.execute(delete(texts).where(~exists().where(comments.c.text_id == texts.c.id)))
    used = union(
        select(comments.c.brand_id), select(comments.c.source_id), select(listings.c.product_id)
    )
    connection.execute(delete(names).where(names.c.id.not_in(used)))
