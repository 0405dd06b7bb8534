"""Remarks, kind and urgency replace what word lists found. Texts are then analysed again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_NEW_TOPICS = ("network", "room", "cleanliness", "location", "facilities", "content", "other")


def upgrade() -> None:
    op.create_table(
        "remarks",
        sa.Column("text_id", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("stop", sa.Integer(), nullable=False),
        sa.Column("label", sa.SmallInteger(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("issue", sa.Text(), nullable=True),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["text_id"], ["texts.id"], name=op.f("fk_remarks_text_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("text_id", "start", name=op.f("pk_remarks")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_remarks_issue"), "remarks", ["issue"])
    op.add_column(
        "readings", sa.Column("kind", sa.Text(), nullable=False, server_default="opinion")
    )
    op.execute("ALTER TABLE readings RENAME COLUMN severity TO urgency")
    op.execute(
        "UPDATE readings SET urgency = 3 * urgency, reasons = trim(replace(reasons, 'detail', '')),"
        " kind = CASE WHEN filler THEN 'filler' ELSE 'opinion' END"
    )
    op.execute("ALTER TABLE readings DROP COLUMN filler")
    op.execute("ALTER TABLE readings DROP COLUMN phrases")
    _make_way_for_new_topics()


def _make_way_for_new_topics() -> None:
    """A user's own topic would otherwise be mixed with the built-in one of the same name."""
    topics = sa.table("topics", sa.column("name"))
    taken = set(op.get_bind().scalars(sa.select(topics.c.name)))
    for name in taken.intersection(_NEW_TOPICS):
        free = next(new for n in range(2, len(taken) + 2) if (new := f"{name} {n}") not in taken)
        op.execute(topics.update().where(topics.c.name == name).values(name=free))
