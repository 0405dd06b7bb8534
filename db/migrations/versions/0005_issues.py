"""Issues, the remarks that were put under them, and their counts. Comments are counted again."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _owned_by(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "issues",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("label", sa.SmallInteger(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("merged_into", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("examples", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_issues")),
        sa.UniqueConstraint("code", name=op.f("uq_issues_code")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "placements",
        sa.Column("text_id", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("by_person", sa.Boolean(), nullable=False),
        sa.Column("stop", sa.Integer(), nullable=False),
        sa.Column("fit", sa.Double(), nullable=False),
        _owned_by("placements", "text_id", "texts"),
        _owned_by("placements", "issue_id", "issues"),
        sa.PrimaryKeyConstraint(
            "text_id", "start", "issue_id", "by_person", name=op.f("pk_placements")
        ),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_placements_issue_id", "placements", ["issue_id", "fit"])
    op.create_table(
        "issue_mentions",
        sa.Column("comment_id", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("segment_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=True),
        sa.Column("sentiment", sa.SmallInteger(), nullable=False),
        sa.Column("copied", sa.SmallInteger(), nullable=False),
        _owned_by("issue_mentions", "comment_id", "comments"),
        sa.PrimaryKeyConstraint("comment_id", "issue_id", name=op.f("pk_issue_mentions")),
        sqlite_with_rowid=False,
    )
    by_day = ["issue_id", "copied", "sentiment", "day", "segment_id", "share"]
    op.create_index("ix_issue_mentions_by_day", "issue_mentions", by_day)
    by_segment = ["issue_id", "segment_id", "copied", "sentiment", "day"]
    op.create_index("ix_issue_mentions_by_segment", "issue_mentions", by_segment)
    copied = sa.text("copied")
    op.create_index(
        "ix_readings_copied", "readings", ["text_id"], sqlite_where=copied, postgresql_where=copied
    )
    op.execute(
        "INSERT INTO stale SELECT comment_id FROM facts"
        " WHERE comment_id NOT IN (SELECT comment_id FROM stale)"
    )
