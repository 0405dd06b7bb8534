"""Removes comments, with the texts, scores, index entries and names that only they used."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, delete, exists, select, union, update

from db import settings
from db.analysis import facts
from db.analysis import readings as text_readings
from db.derived_tables import alerts, readings
from db.engines.bulk import in_parts
from db.engines.database import Database
from db.tables import alert_marks, comments, imports, listings, names, texts

QUOTED_SETTING = "trial_comments"
"""The one setting that quotes comments."""
_UNERASED = "unerased"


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


def delete_setting(connection: Connection, key: str) -> None:
    settings.put(connection, key, None)
    settings.put(connection, _UNERASED, secrets.token_hex(8))


def erase_remains(database: Database) -> None:
    """Rewrites the file if anything was deleted since the last time, even before a kill."""

    def latest_deletion() -> object:
        with database.read() as connection:
            return settings.get(connection, _UNERASED)

    if not latest_deletion():
        return
    with database.hold("erasing", wait=True):
        if deletion := latest_deletion():
            database.erase_deleted()
            with database.write() as connection:
                if settings.get(connection, _UNERASED) == deletion:
                    settings.put(connection, _UNERASED, None)


def _delete_comments(
    connection: Connection, condition: ColumnElement[bool], relisted: Collection[int] = ()
) -> None:
    deleted = connection.scalars(delete(comments).where(condition).returning(comments.c.text_id))
    text_ids = sorted(set(deleted))
    if text_ids:
        delete_setting(connection, QUOTED_SETTING)
    for part in in_parts(text_ids):
        is_used = exists().where(comments.c.text_id == texts.c.id)
        unused = connection.scalars(select(texts.c.id).where(texts.c.id.in_(part), ~is_used)).all()
        text_readings.forget(connection, readings.c.text_id.in_(unused))
        connection.execute(delete(texts).where(texts.c.id.in_(unused)))
    connection.execute(update(alerts).values(phrases=[]))
    facts.refresh_after_deletion(connection, text_ids, relisted)
    used = union(
        select(comments.c.brand_id), select(comments.c.source_id), select(listings.c.product_id)
    )
    # A name that a person gave is kept for later imports.
    connection.execute(delete(names).where(names.c.id.not_in(used), names.c.shown == names.c.name))
