"""What people and stars say of stored comments, beside what the model says."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select, update

from db.analysis import facts
from db.analysis.filters import CORRECTED
from db.analysis.scores import shown_for
from db.derived_tables import readings
from db.engines.bulk import in_parts
from db.tables import comments, scores, texts
from sentiment_core import Label
from sentiment_core.results import NOISE


class Judged(NamedTuple):
    comment_id: int
    text: str
    rating: float | None
    correction: Label | None
    label: Label
    negative: float
    neutral: float
    positive: float


def correct(connection: Connection, labels: dict[int, Label | None]) -> None:
    """By comment. None takes a correction away."""
    for label in set(labels.values()):
        for part in in_parts([id for id in labels if labels[id] == label]):
            these = comments.c.id.in_(part)
            connection.execute(update(comments).where(these).values(correction=label))
    facts.refresh(connection, sorted(labels))


def corrections(connection: Connection) -> Sequence[tuple[str, Label]]:
    query = select(texts.c.body, comments.c.correction).join_from(comments, texts).where(CORRECTED)
    return connection.execute(query.order_by(comments.c.id)).all()


def latest(connection: Connection, limit: int, starred_only: bool = False) -> list[Judged]:
    """Scored comments that are not adverts or filler, those stored last first."""
    query = _judged(connection).where(readings.c.kind.not_in(NOISE)).order_by(comments.c.id.desc())
    if starred_only:
        query = query.where(comments.c.rating.is_not(None))
    return [Judged(*row) for row in connection.execute(query.limit(limit))]


def sample(connection: Connection, size: int) -> list[Judged]:
    """Uncorrected ones, in checksum order, which is as good as random and has an index."""
    some = select(texts.c.id).order_by(texts.c.checksum).limit(size).correlate(None)
    query = _judged(connection).where(~CORRECTED, comments.c.text_id.in_(some))
    return list({row.body: Judged(*row) for row in connection.execute(query)}.values())


def still_stored(connection: Connection, bodies: Sequence[str]) -> set[str]:
    return set(connection.scalars(select(texts.c.body).where(texts.c.body.in_(bodies))))


def _judged(connection: Connection) -> Select[*tuple[Any, ...]]:
    return (
        select(
            comments.c.id,
            texts.c.body,
            *comments.c["rating", "correction"],
            *scores.c["label", "negative", "neutral", "positive"],
        )
        .join_from(comments, texts, texts.c.id == comments.c.text_id)
        .join(readings, readings.c.text_id == comments.c.text_id)
        .join(scores, shown_for(connection, comments.c.text_id))
        .where(scores.c.label.is_not(None))
    )
