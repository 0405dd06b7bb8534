"""Removes comments, with the texts, scores, index entries and names that only they used."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, delete, exists, select, update

from db import settings, tables
from db.analysis import analyses, facts
from db.derived_tables import alerts, readings
from db.engines.database import Database
from db.engines.dialects import is_in
from db.reviews import deleted_rows, imports, names, reopening, rows, storing
from db.reviews.name_ids import NameIds
from db.reviews.rows import EXPORTED
from db.tables import alert_marks, comments, import_rows, texts

QUOTED_SETTING = "trial_comments"
"""The one setting that quotes comments."""
_UNERASED = "unerased"
_IMPORT = tables.imports.c
# Rows that only an earlier reading of their file yields. They hold its words all the same.
_MISREAD = ~exists().where(comments.c.id == import_rows.c.comment_id).correlate(import_rows)


def delete_comment(connection: Connection, comment_id: int) -> None:
    its_rows = rows.of_comments(connection, NameIds(connection), [comment_id]).get(comment_id)
    key = connection.scalar(select(comments.c.match_key).filter_by(id=comment_id))
    if its_rows and key is not None:
        as_exported = [row._replace(key=key, key_kind=EXPORTED, position=None) for row in its_rows]
        deleted_rows.keep(connection, [(comment_id, row) for row in its_rows + as_exported])
    own = import_rows.c.comment_id == comment_id
    said = connection.scalars(select(import_rows.c.text_id).where(own).distinct()).all()
    _delete_rows(connection, own | (import_rows.c.text_id.in_(said) & _MISREAD))


def delete_brand(connection: Connection, brand: str) -> None:
    """Nothing of it is kept, so its files can be imported again."""
    spellings = select(tables.names).filter_by(kind="brand", shown=brand).subquery()
    typed = update(tables.imports).where(_IMPORT.brand.in_(select(spellings.c.name)))
    connection.execute(typed.values(brand=None))
    its_comments = select(comments.c.id).where(comments.c.brand_id.in_(select(spellings.c.id)))
    own = import_rows.c.comment_id.in_(its_comments)
    its_imports = select(import_rows.c.import_id).where(own)
    its_files = select(_IMPORT.file).where(_IMPORT.id.in_(its_imports)).correlate(None)
    of_its_files = connection.scalars(select(_IMPORT.id).where(_IMPORT.file.in_(its_files))).all()
    _delete_rows(connection, own | (import_rows.c.import_id.in_(of_its_files) & _MISREAD))
    for table in (alerts, alert_marks):
        connection.execute(delete(table).filter_by(brand=brand))


def delete_import(connection: Connection, import_id: int) -> None:
    """The comments that other imports also brought go back to what those say."""
    revived = rows.comments_of_imports(connection, imports.of_same_file(connection, import_id))
    imports.describe(connection, import_id, undone=True, name="", brand=None, source=None)
    reopened = reopening.opened_by(connection, import_id)
    _delete_rows(connection, import_rows.c.import_id == import_id, revived)
    closed = reopening.take_back(connection, import_id, reopened)
    facts.mark_stale(connection, closed)
    facts.refresh(connection, closed)
    is_needed = exists().where(tables.deleted_rows.c.import_id == import_id)
    connection.execute(delete(tables.imports).where(_IMPORT.id == import_id, ~is_needed))


def delete_demo(connection: Connection) -> None:
    """Made-up reviews must not stay in the figures beside real ones."""
    for import_id in connection.scalars(select(_IMPORT.id).filter_by(origin="demo")).all():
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


def _delete_rows(
    connection: Connection, condition: ColumnElement[bool], also: Collection[int] = ()
) -> None:
    """Their comments, and those in `also`, are worked out again from the rows that are left."""
    named = names.held_by(connection, condition)
    deleted = delete(import_rows).where(condition)
    touched, text_ids = set(also), set[int]()
    for comment_id, text_id in connection.execute(
        deleted.returning(*import_rows.c["comment_id", "text_id"])
    ):
        touched.add(comment_id)
        text_ids.add(text_id)
    if text_ids:
        delete_setting(connection, QUOTED_SETTING)
    has_rows = exists().where(import_rows.c.comment_id == comments.c.id)
    orphans = delete(comments).where(is_in(comments.c.id, touched), ~has_rows)
    touched.difference_update(connection.scalars(orphans.returning(comments.c.id)))
    changed = storing.rebuild(connection, touched)

    said = sorted(filter(None, text_ids))
    is_used = exists().where(import_rows.c.text_id == texts.c.id)
    unused = connection.scalars(select(texts.c.id).where(is_in(texts.c.id, said), ~is_used)).all()
    analyses.forget(connection, is_in(readings.c.text_id, unused))
    connection.execute(delete(texts).where(is_in(texts.c.id, unused)))
    connection.execute(update(alerts).values(phrases=[]))
    facts.refresh_after_deletion(connection, said, changed)
    names.forget_unused(connection, named)
