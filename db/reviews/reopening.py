"""A finished comment is opened again if its customer edits it for the worse."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from db.analysis.facts import UNSCORED
from db.analysis.scores import shown_for
from db.derived_tables import facts, stars
from db.engines.dialects import is_in
from db.tables import comments, import_rows, scores
from db.team import history
from sentiment_core import LABELS

_WATCHED = comments.c.reopened_by.is_not(None)


class Version(NamedTuple):
    """What a comment says at one moment."""

    id: int
    text_id: int | None
    rating: float | None


def watch(connection: Connection, import_id: int, edited: Sequence[int]) -> None:
    """Whether an edit is worse is known only once its text is scored."""
    finished = update(comments).where(is_in(comments.c.id, edited), comments.c.status == "done")
    connection.execute(finished.values(reopened_by=import_id))


def settle(connection: Connection, ready: Sequence[int]) -> None:
    """Just before these comments are counted again, while the figures have them as they were."""
    query = (
        select(comments.c.id, comments.c.rating, stars.c.rating, scores.c.label, facts.c.sentiment)
        .add_columns(facts.c.text_id != comments.c.text_id)
        .outerjoin_from(comments, stars)
        .outerjoin(facts, facts.c.comment_id == comments.c.id)
        .outerjoin(scores, shown_for(connection, comments.c.text_id))
        .where(_WATCHED, comments.c.status == "done", is_in(comments.c.id, ready))
    )
    reopened = []
    for id, rating, rating_was, label, was, is_reworded in connection.execute(query).all():
        has_fewer_stars = rating and rating_was and rating < rating_was
        is_unhappier = is_reworded and label and LABELS.index(label) < was < UNSCORED
        values: dict[str, object] = {"reopened_by": None}
        if has_fewer_stars or is_unhappier:
            values = {"status": "new", "arrived_at": int(time.time())}
            reopened.append(id)
        connection.execute(update(comments).filter_by(id=id).values(values))
    history.note_statuses(connection, dict.fromkeys(reopened, ("done", "new")))


def opened_by(connection: Connection, import_id: int) -> set[Version]:
    """The comments that this import reopened, and that nobody has touched since."""
    query = select(comments.c.id, comments.c.text_id, comments.c.rating)
    found = connection.execute(query.where(_WATCHED, comments.c.reopened_by == import_id))
    return {Version(*row) for row in found}


def take_back(connection: Connection, import_id: int, before: set[Version]) -> list[int]:
    """Once its rows are gone, closes again those whose edit went with them, and returns them."""
    now = opened_by(connection, import_id)
    # Another import has the same edit, so that one now answers for the reopening.
    latest = select(func.max(import_rows.c.import_id)).filter_by(comment_id=comments.c.id)
    still_edited = update(comments).where(is_in(comments.c.id, (v.id for v in now & before)))
    connection.execute(still_edited.values(reopened_by=latest.scalar_subquery()))

    restored = [version.id for version in now - before]
    these = is_in(comments.c.id, restored)
    still_open = connection.scalars(select(comments.c.id).where(these).filter_by(status="new"))
    history.note_statuses(connection, dict.fromkeys(still_open, ("new", "done")))
    connection.execute(update(comments).where(these).values(status="done", reopened_by=None))
    return restored
