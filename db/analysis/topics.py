"""Topics, built in and a user's own, and which texts speak of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from db.analysis.analyses import StoredText
from db.derived_tables import mentions, text_topics
from db.engines.bulk import insert_or, insert_rows
from db.tables import texts, topics
from sentiment_core import LABELS, Label


class Topic(NamedTuple):
    id: int
    name: str
    phrases: list[str] | None
    applied_to: int | None


def every(connection: Connection) -> list[Topic]:
    return [Topic(*row) for row in connection.execute(select(topics).order_by(topics.c.id))]


def own(connection: Connection) -> list[Topic]:
    return [topic for topic in every(connection) if topic.phrases]


def register(connection: Connection, built_in: Iterable[str]) -> None:
    known = {topic.name for topic in every(connection)}
    for name in built_in:
        if name not in known:
            connection.execute(insert(topics).values(name=name))


def add(connection: Connection, name: str, phrases: Sequence[str], **more: int) -> None:
    connection.execute(
        insert(topics).values(name=name, phrases=list(phrases), applied_to=0, **more)
    )


def remove(connection: Connection, topic_id: int) -> Sequence[int]:
    """Returns the comments that spoke of it."""
    affected = connection.scalars(select(mentions.c.comment_id).filter_by(topic_id=topic_id)).all()
    connection.execute(delete(topics).filter_by(id=topic_id))
    return sorted(affected)


def advance(connection: Connection, topic_id: int, applied_to: int | None) -> None:
    connection.execute(update(topics).filter_by(id=topic_id).values(applied_to=applied_to))


def texts_after(connection: Connection, after: int, limit: int) -> list[StoredText]:
    query = select(texts.c.id, texts.c.body).where(texts.c.id > after).order_by(texts.c.id)
    return [StoredText(*row) for row in connection.execute(query.limit(limit))]


def last_text_id(connection: Connection) -> int:
    return int(connection.scalar(select(func.max(texts.c.id))) or 0)


def clear(connection: Connection, text_ids: Sequence[int]) -> None:
    connection.execute(delete(text_topics).where(text_topics.c.text_id.in_(text_ids)))


def save(connection: Connection, found: Mapping[int, Mapping[str, Label]]) -> None:
    ids = {topic.name: topic.id for topic in every(connection)}
    rows = [
        (text_id, ids[name], LABELS.index(label))
        for text_id, labels in found.items()
        for name, label in labels.items()
        if name in ids  # It may have been removed while it was looked for.
    ]
    insert_rows(connection, insert_or(connection, text_topics).on_conflict_do_nothing(), rows)
