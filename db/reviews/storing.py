"""Stores rows that have been matched, and keeps each comment true to its rows."""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select

from db import settings
from db.analysis import facts
from db.engines.bulk import in_parts, insert_rows, update_rows
from db.engines.dialects import is_in
from db.reviews import imports, rows
from db.reviews.name_ids import NameIds
from db.reviews.newest import Newest
from db.reviews.rows import EXPORTED, PLAIN, Placed, Row
from db.tables import comments, import_rows, texts
from db.team import history

_LAST_COMMENT = "last_comment"
_COLUMNS = comments.c.keys()
# The columns of a comment that do not come from its rows.
_WORK = ("correction", "status", "assignee", "closed_by_reply", "reopened_by")
_KEPT = ("match_key", "arrived_at", *_WORK)


def next_comment_id(connection: Connection) -> int:
    """Past deleted ones too, so that a page left open never acts on another comment."""
    return int(settings.get(connection, _LAST_COMMENT) or 0) + 1


def store(
    connection: Connection, placed: Sequence[Placed], unchanged: Set[int] = frozenset()
) -> None:
    """Each row joins the comment whose id is beside it, which is made if need be."""
    names, first_new = NameIds(connection), next_comment_id(connection)
    text_ids = _stored_texts(connection, [row.text for _, row in placed])
    first_row = next_id(connection, import_rows)
    values = [
        (
            row_id,
            comment_id,
            *row[:PLAIN],
            text_ids.get(row.text),
            names.id("brand", row.brand),
            names.id("source", row.source),
            names.of_products(row.products),
            names.of_details(row.details),
        )
        for row_id, (comment_id, row) in enumerate(placed, first_row)
    ]
    insert_rows(connection, insert(import_rows), values)

    # Most comments are new and have one row, which need not be read back.
    times = Counter(id for id, _ in placed)
    newest, key = Newest(imports.by_id(connection)), _first_key()
    new = {
        id: _new_comment(id, newest.current([row]), text_ids, names, key + id)
        for id, row in placed
        if id >= first_new and times[id] == 1
    }
    names.save(connection)
    insert_rows(connection, insert(comments), new.values())
    facts.mark_stale(connection, new)
    settings.put(connection, _LAST_COMMENT, max([first_new - 1, *times]))
    rebuild(connection, times.keys() - new.keys() - unchanged)


def drop_what_was_misread(connection: Connection, import_id: int) -> None:
    """Once a file is read again: the comments that only its earlier readings made."""
    if earlier := imports.of_same_file(connection, import_id):
        left = rows.comments_of_imports(connection, earlier)
        rebuild(connection, left - rows.comments_of_imports(connection, [import_id]))
        facts.note_change(connection)


def rebuild(connection: Connection, comment_ids: Collection[int]) -> list[int]:
    """Works these comments out afresh from their rows. Returns those that changed."""
    if not comment_ids:
        return []
    names, newest = NameIds(connection), Newest(imports.by_id(connection))
    parts = in_parts(sorted(comment_ids))
    return [id for part in parts for id in _rebuild(connection, part, names, newest)]


def _rebuild(
    connection: Connection, ids: Sequence[int], names: NameIds, newest: Newest
) -> list[int]:
    found = connection.execute(select(comments).where(is_in(comments.c.id, ids)))
    stored = {row[0]: dict(zip(_COLUMNS, row, strict=True)) for row in found.all()}
    noted = history.notes(connection, ids)
    current = {
        id: newest.current(its_rows)
        for id, its_rows in rows.of_comments(connection, names, ids).items()
        # A row that its file no longer yields is no comment, unless someone has worked on it.
        if newest.in_force(its_rows) or id in noted or (id in stored and _was_worked_on(stored[id]))
    }
    text_ids, key = rows.text_ids(connection, {row.text for row in current.values()}), _first_key()
    new, changed = {}, {}
    for id, row in current.items():
        values = _new_comment(id, row, text_ids, names, key + id)
        if id not in stored:
            new[id] = values
        elif (revised := _revised(stored[id], values)) != stored[id]:
            changed[id] = {name: revised[name] for name in _COLUMNS if name != "id"}
    names.save(connection)
    connection.execute(delete(comments).where(is_in(comments.c.id, stored.keys() - current.keys())))
    insert_rows(connection, insert(comments), new.values())
    statuses = {id: (stored[id]["status"], each["status"]) for id, each in changed.items()}
    history.note_statuses(connection, {id: s for id, s in statuses.items() if s[0] != s[1]})
    update_rows(connection, comments, changed)
    facts.mark_stale(connection, [*new, *changed])
    return [*new, *changed]


def _new_comment(
    id: int, row: Row, text_ids: Mapping[str, int], names: NameIds, match_key: int
) -> tuple[object, ...]:
    """In the order of the table's columns."""
    return (
        id,
        text_ids.get(row.text),
        names.id("brand", row.brand),
        names.id("source", row.source),
        row.variant,
        row.posted_at,
        row.approximate,
        row.rating,
        row.reference,
        row.key if row.key_kind == EXPORTED else match_key,
        None,  # correction
        "done" if row.answered else "new",
        names.of_products(row.products),
        names.of_details(row.details),
        row.answered,
        row.answered,  # closed_by_reply
        None,  # reopened_by
        None,  # assignee
        int(time.time()),  # arrived_at
    )


def _revised(old: dict[str, Any], values: tuple[object, ...]) -> dict[str, Any]:
    """People's work stays. A reply closes a waiting comment, and its going opens that again."""
    new = dict(zip(_COLUMNS, values, strict=True)) | {name: old[name] for name in _KEPT}
    if new["answered"] and not old["answered"] and old["status"] == "new":
        return new | {"status": "done", "closed_by_reply": True, "reopened_by": None}
    if old["closed_by_reply"] and not new["answered"]:
        return new | {"status": "new", "closed_by_reply": False, "reopened_by": None}
    return new


def _was_worked_on(comment: dict[str, Any]) -> bool:
    has_status = comment["status"] != "new" and not comment["closed_by_reply"]
    return bool(has_status or comment["assignee"] or comment["correction"])


def _first_key() -> int:
    """Random, as ids repeat in another workspace. A batch's keys run on, to index cheaply."""
    return secrets.randbits(62)


def next_id(connection: Connection, table: Table) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def _stored_texts(connection: Connection, bodies: Sequence[str]) -> dict[str, int]:
    distinct = dict.fromkeys(filter(None, bodies))
    ids = rows.text_ids(connection, distinct)
    missing = (body for body in distinct if body not in ids)
    new = {body: id for id, body in enumerate(missing, next_id(connection, texts))}
    insert_rows(connection, insert(texts), [(id, rows.checksum(b), b) for b, id in new.items()])
    return ids | new
