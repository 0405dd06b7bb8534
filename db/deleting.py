"""Removes comments, with the texts, scores, index entries and names that only they used."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, delete, exists, select, union, update

from db import facts, settings
from db import readings as text_readings
from db.derived_tables import alerts, readings
from db.tables import alert_marks, comments, imports, listings, names, texts

QUOTED_SETTING = "trial_comments"
"""The one setting that quotes comments."""


def delete_comment(connection: Connection, comment_id: int) -> None:
    _delete_comments(connection, comments.c.id == comment_id)


def delete_brand(connection: Connection, brand: str) -> None:
    brand_id = select(names.c.id).filter_by(kind="brand", name=brand).scalar_subquery()
    _delete_comments(connection, comments.c.brand_id == brand_id)
    for table in (alerts, alert_marks):
        connection.execute(delete(table).filter_by(brand=brand))


def delete_import(connection: Connection, import_id: int) -> None:
    """Keeps the comments that another import also brought."""
    brought = connection.scalars(select(listings.c.comment_id).filter_by(import_id=import_id)).all()
    connection.execute(delete(imports).where(imports.c.id == import_id))
    _delete_comments(connection, ~exists().where(listings.c.comment_id == comments.c.id), brought)


def delete_demo(connection: Connection) -> None:
    """Made-up reviews must not stay in the figures beside real ones."""
    for import_id in connection.scalars(select(imports.c.id).filter_by(origin="demo")).all():
        delete_import(connection, import_id)


def _delete_comments(
    connection: Connection, condition: ColumnElement[bool], relisted: Collection[int] = ()
) -> None:
    if connection.execute(delete(comments).where(condition)).rowcount:
        settings.put(connection, QUOTED_SETTING, None)
    unused = select(texts.c.id).where(~exists().where(comments.c.text_id == texts.c.id))
    text_readings.forget(connection, readings.c.text_id.in_(unused))
    connection.execute(delete(texts).where(texts.c.id.in_(unused.correlate(None))))
    connection.execute(update(alerts).values(phrases=[]))
    facts.refresh_after_deletion(connection, relisted)
    used = union(
        select(comments.c.brand_id), select(comments.c.source_id), select(listings.c.product_id)
    )
    # A name that a person gave is kept for later imports.
    connection.execute(delete(names).where(names.c.id.not_in(used), names.c.shown == names.c.name))
