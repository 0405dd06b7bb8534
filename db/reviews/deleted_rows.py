"""What is kept of a deleted comment, so that no later import brings it back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, insert, select

from db import settings
from db.engines.bulk import insert_rows
from db.reviews.rows import EVIDENCE, Placed, Row, salted_hash
from db.reviews.spacing import single_spaced
from db.reviews.storing import next_id
from db.tables import deleted_rows

_UNKNOWN_TEXT = "\0"


def keep(connection: Connection, rows: Sequence[Placed]) -> None:
    salt = settings.salt(connection)
    values = [
        (id, comment_id, *row[:EVIDENCE], salted_hash(single_spaced(row.text), salt))
        for id, (comment_id, row) in enumerate(rows, next_id(connection, deleted_rows))
    ]
    insert_rows(connection, insert(deleted_rows), values)


def by_comment(connection: Connection, texts: Iterable[str]) -> dict[int, list[Row]]:
    """All of them, as people delete one at a time. A row has its text only if it is among these."""
    stored = connection.execute(select(deleted_rows).order_by(deleted_rows.c.id)).all()
    salt = settings.salt(connection)
    # Before format 0008, a text was hashed with its own spacing.
    forms = ((form, text) for text in texts for form in {text, single_spaced(text)})
    known = {salted_hash(form, salt): text for form, text in forms} if stored else {}
    found = defaultdict(list)
    for _, comment_id, *evidence, text_hash in stored:
        found[comment_id].append(Row(*evidence)._replace(text=known.get(text_hash, _UNKNOWN_TEXT)))
    return dict(found)
