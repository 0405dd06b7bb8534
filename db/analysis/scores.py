"""Scores by text and model version, and which version the workspace shows."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    bindparam,
    delete,
    exists,
    func,
    select,
    update,
)

from db import settings
from db.analysis import to_do
from db.engines.bulk import insert_or, insert_rows
from db.tables import models, scores, texts
from sentiment_core import Prediction

# A text is tried twice among others, then twice alone, then left unscored.
ALONE_AFTER = 2
GIVE_UP_AFTER = 4


class Model(NamedTuple):
    id: int
    name: str
    version: str


class Pending(NamedTuple):
    id: int
    body: str
    attempts: int


def register(connection: Connection, name: str, version: str) -> Model:
    values = {"name": name, "version": version}
    connection.execute(insert_or(connection, models).values(values).on_conflict_do_nothing())
    return Model(*connection.execute(select(models).filter_by(**values)).one())


def shown_model(connection: Connection) -> Model | None:
    query = select(models).where(models.c.id == settings.get(connection, "model"))
    row = connection.execute(query).first()
    return Model(*row) if row else None


def in_use_by(connection: Connection, named: str | None) -> Model | None:
    """The version that a job which names this model, or none, is scoring with: the newest."""
    shown = shown_model(connection)
    query = select(models).where(models.c.name == (named or (shown and shown.name)))
    row = connection.execute(query.order_by(models.c.id.desc())).first()
    return Model(*row) if row else None


def shown_for(connection: Connection, text_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Joins a text to its score by the one model that is shown."""
    return and_(scores.c.text_id == text_id, scores.c.model_id == settings.get(connection, "model"))


def given_up(connection: Connection, text_ids: Sequence[int]) -> set[int]:
    query = select(scores.c.text_id).where(
        scores.c.text_id.in_(text_ids),
        scores.c.model_id == settings.get(connection, "model"),
        scores.c.neutral.is_(None),
        scores.c.attempts >= GIVE_UP_AFTER,
    )
    return set(connection.scalars(query))


def show(connection: Connection, model: Model) -> None:
    """Other models keep their scores, for going back. A replaced version cannot return."""
    if (shown := shown_model(connection)) and shown.name != model.name:
        settings.put(connection, "previous_model", shown.name)
    settings.put(connection, "model", model.id)
    connection.execute(delete(models).where(models.c.name == model.name, models.c.id != model.id))


def model_names(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(models.c.name).order_by(models.c.id)).all()


def forget_models(connection: Connection, names: Sequence[str]) -> None:
    connection.execute(delete(models).where(models.c.name.in_(names)))


def any_stored(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().select_from(scores))))


def sample_texts(connection: Connection, size: int) -> list[str]:
    """In checksum order, which is as good as random and has an index."""
    return list(connection.scalars(select(texts.c.body).order_by(texts.c.checksum).limit(size)))


def _pending(model: Model) -> Select[int, str, int]:
    attempts = func.coalesce(scores.c.attempts, 0)
    return (
        select(texts.c.id, texts.c.body, attempts)
        .outerjoin(scores, (scores.c.text_id == texts.c.id) & (scores.c.model_id == model.id))
        .where(scores.c.neutral.is_(None), attempts < GIVE_UP_AFTER)
    )


def left_to_score(connection: Connection, model: Model, ids: range | None = None) -> to_do.ToDo:
    query = _pending(model)
    # A model is shown only once it has scored every text, so it can lack only new ones.
    if ids is None and shown_model(connection) == model:
        query = query.where(to_do.IS_NEW)
    return to_do.among(connection, query, ids)


def pending(connection: Connection, model: Model, ids: range, limit: int) -> list[Pending]:
    query = _pending(model).where(texts.c.id.between(ids.start, ids.stop - 1)).order_by(texts.c.id)
    return [Pending(*row) for row in connection.execute(query.limit(limit))]


def record_attempt(connection: Connection, model: Model, batch: Sequence[Pending]) -> None:
    insert_rows(
        connection,
        insert_or(connection, scores).on_conflict_do_nothing(),
        [(text.id, model.id, 0, None, None, None, None) for text in batch],
    )
    connection.execute(
        update(scores)
        .where(scores.c.model_id == model.id, scores.c.text_id.in_([text.id for text in batch]))
        .values(attempts=scores.c.attempts + 1)
    )


def save(
    connection: Connection,
    model: Model,
    batch: Sequence[Pending],
    predictions: Sequence[Prediction],
) -> None:
    """A text deleted since its attempt was recorded has lost that row, and gets no score."""
    # The id of a deleted text may have gone to a new one in the meantime.
    same_text = exists().where(texts.c.id == scores.c.text_id, texts.c.body == bindparam("body"))
    connection.execute(
        update(scores).where(
            scores.c.model_id == model.id, scores.c.text_id == bindparam("text"), same_text
        ),
        [
            {
                "text": text.id,
                "body": text.body,
                "label": prediction.label if prediction.readable else None,
            }
            | {str(label): share for label, share in prediction.probabilities.items()}
            for text, prediction in zip(batch, predictions, strict=True)
        ],
    )
