"""A finished comment is opened again if its customer edits it for the worse."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from db.analysis import facts as fact_keeping
from db.analysis.scores import shown_for
from db.derived_tables import facts, stars
from db.engines.bulk import in_parts
from db.tables import comments, scores
from db.team import history
from sentiment_core import LABELS

_WATCHED = comments.c.reopened_by.is_not(None)


def watch(connection: Connection, import_id: int, edited: Sequence[int]) -> None:
    """Whether an edit is worse is known only once its text is scored."""
    for part in in_parts(edited):
        finished = update(comments).where(comments.c.id.in_(part), comments.c.status == "done")
        connection.execute(finished.values(reopened_by=import_id))


def settle(connection: Connection, ready: Sequence[int]) -> None:
    """Just before these comments are counted again, while the figures have them as they were."""
    query = (
        select(comments.c.id, comments.c.rating, stars.c.rating, scores.c.label, facts.c.sentiment)
        .add_columns(facts.c.text_id != comments.c.text_id)
        .outerjoin_from(comments, stars)
        .outerjoin(facts, facts.c.comment_id == comments.c.id)
        .outerjoin(scores, shown_for(connection, comments.c.text_id))
        .where(_WATCHED, comments.c.status == "done")
    )
    counted_now, reopened = set(ready), []
    for id, rating, rating_was, label, was, is_reworded in connection.execute(query).all():
        if id in counted_now:
            fewer_stars = rating and rating_was and rating < rating_was
            unhappier = is_reworded and label and LABELS.index(label) < was < fact_keeping.UNSCORED
            values: dict[str, object] = {"reopened_by": None}
            if fewer_stars or unhappier:
                values = {"status": "new", "arrived_at": int(time.time())}
                reopened.append(id)
            connection.execute(update(comments).filter_by(id=id).values(values))
    history.note_statuses(connection, dict.fromkeys(reopened, ("done", "new")))


def take_back(connection: Connection, import_id: int) -> list[int]:
    """Closes again those that an import reopened, and that nobody has touched since."""
    statement = update(comments).where(_WATCHED, comments.c.reopened_by == import_id)
    reopened = select(comments.c.id).where(_WATCHED).filter_by(reopened_by=import_id, status="new")
    history.note_statuses(connection, dict.fromkeys(connection.scalars(reopened), ("new", "done")))
    closed = statement.values(status="done", reopened_by=None).returning(comments.c.id)
    return list(connection.scalars(closed))
