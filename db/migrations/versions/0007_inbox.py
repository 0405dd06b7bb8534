"""A record of what people do, which takes over the notes; assignees; and the inbox's queues."""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_ARRIVALS = """
UPDATE comments SET arrived_at = coalesce((
    SELECT min(created_at)
    FROM import_rows JOIN imports ON imports.id = import_id WHERE comment_id = comments.id
), 0)
"""
# As `db.analysis.queues` works them out in this release.
_FACTS = """
UPDATE facts SET kind = r.kind, posted_at = coalesce(c.posted_at, 0), gravity = CASE
    WHEN NOT (
        r.urgency >= 1.5 OR sentiment = 0 OR r.kind = 'question' OR coalesce(c.rating, 5) <= 2
        OR EXISTS (SELECT 1 FROM remarks WHERE remarks.text_id = r.text_id AND label = 0)
    ) THEN gravity
    WHEN r.copied THEN 2
    WHEN r.urgency >= 2.5 THEN 2.625
    WHEN r.urgency >= 2 THEN 2.5
    WHEN r.urgency >= 1.5 THEN 2.375
    WHEN sentiment = 0 OR r.kind = 'question' OR c.rating <= 2
        OR (r.urgency >= 0.5 AND c.correction IS NULL) THEN 2.25
    ELSE 2.125 END
FROM comments c, readings r WHERE c.id = facts.comment_id AND r.text_id = facts.text_id
"""
_WAITING = """
UPDATE facts SET waiting_since = c.arrived_at FROM comments c
WHERE c.id = facts.comment_id AND gravity >= 2.25
    AND (c.posted_at >= c.arrived_at - 30 * 86400 OR c.reopened_by IS NOT NULL)
"""
_QUEUED = """
UPDATE facts SET queued_until = CASE
    WHEN status = 'handling' OR waiting_since IS NOT NULL OR day IS NULL THEN 9999999 ELSE day END
WHERE status = 'handling' OR (status = 'new' AND (gravity >= 2 OR kind = 'request'))
"""


def upgrade() -> None:
    _keep_notes(*_create_record())
    op.drop_column("comments", "note")
    op.add_column("comments", sa.Column("assignee", sa.Text()))
    op.add_column(
        "comments", sa.Column("arrived_at", sa.BigInteger(), nullable=False, server_default="0")
    )
    for column in (
        sa.Column("assignee", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False, server_default="opinion"),
        sa.Column("posted_at", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("waiting_since", sa.BigInteger()),
        sa.Column("queued_until", sa.Integer()),
    ):
        op.add_column("facts", column)
    for statement in (_ARRIVALS, _FACTS, _WAITING, _QUEUED):
        op.execute(statement)
    queued = sa.text("queued_until IS NOT NULL")
    op.create_index(
        "ix_facts_queued",
        "facts",
        [
            *("queued_until", "gravity", "posted_at", "kind", "segment_id"),
            *("day", "assignee", "waiting_since", "text_id"),
        ],
        sqlite_where=queued,
        postgresql_where=queued,
    )


def _create_record() -> tuple[sa.Table, sa.Table]:
    actions = op.create_table(
        "actions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("person", sa.Text()),
        sa.Column("at", sa.BigInteger()),
        sa.Column("undoes", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_actions")),
        sa.UniqueConstraint("key", name=op.f("uq_actions_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_actions_at", "actions", ["at"])
    events = op.create_table(
        "events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action_id", sa.Integer(), nullable=False),
        sa.Column("comment_id", sa.Integer(), nullable=False),
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("was", sa.Text()),
        sa.Column("value", sa.Text()),
        sa.Column("words", sa.Text()),
        sa.Column("cancelled", sa.Boolean(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [column], [owner], name=op.f(f"fk_events_{column}"), ondelete="CASCADE"
            )
            for column, owner in (("action_id", "actions.id"), ("comment_id", "comments.id"))
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
    )
    op.create_index("ix_events_comment_id", "events", ["comment_id"])
    op.create_index("ix_events_action_id", "events", ["action_id", "comment_id"])
    noted = sa.text("words IS NOT NULL")
    op.create_index("ix_events_notes", "events", ["id"], sqlite_where=noted, postgresql_where=noted)
    return actions, events


def _keep_notes(actions: sa.Table, events: sa.Table) -> None:
    connection = op.get_bind()
    notes = connection.execute(sa.text("SELECT id, note FROM comments WHERE note <> ''")).all()
    if notes:
        action = connection.scalar(actions.insert().values(at=None).returning(actions.c.id))
        connection.execute(
            events.insert().values(action_id=action, field="note", cancelled=False),
            [{"comment_id": id, "value": note, "words": _folded(note)} for id, note in notes],
        )


def _folded(note: str) -> str:
    apart = unicodedata.normalize("NFD", note.casefold())
    return re.sub("[\u0300-\u036f]", "", apart).replace("đ", "d")
