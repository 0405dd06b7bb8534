"""What users have stored, and the scores of their texts. Times are Unix seconds."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData(
    # SQLite can only alter a constraint that has a name.
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def owned_by(target: str) -> ForeignKey:
    return ForeignKey(target, ondelete="CASCADE")


settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

# Brands, products, sources and the values of kept columns. The empty name is "none given".
names = Table(
    "names",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    # A person may rename one; those of a kind with one shown name are merged.
    Column("shown", Text, nullable=False),
    UniqueConstraint("kind", "name"),
)

# Each distinct text once. The checksum ignores spacing and only narrows a search.
texts = Table(
    "texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("checksum", BigInteger, nullable=False, index=True),
    Column("body", Text, nullable=False),
)

_CORRECTED = text("correction IS NOT NULL")
_REOPENED = text("reopened_by IS NOT NULL")
# One review: what its rows say of it now, and people's work on it. An id is never used twice.
comments = Table(
    "comments",
    metadata,
    Column("id", Integer, primary_key=True),
    # None for a rating, which is stars alone.
    Column("text_id", ForeignKey("texts.id"), index=True),
    Column("brand_id", ForeignKey("names.id"), nullable=False),
    Column("source_id", ForeignKey("names.id"), nullable=False),
    Column("variant", Text),
    Column("posted_at", BigInteger),
    Column("approximate", Boolean, nullable=False),
    Column("rating", Double),
    Column("reference", Text),
    Column("match_key", BigInteger, nullable=False, index=True),
    Column("correction", Text),
    Column("status", Text, nullable=False),
    # Ids of names, joined by commas.
    Column("product_ids", Text, nullable=False, server_default=""),
    Column("detail_ids", Text, nullable=False, server_default=""),
    Column("answered", Boolean, nullable=False, server_default=false()),
    # These two say that an import set the status, so that undoing it can set it back.
    Column("closed_by_reply", Boolean, nullable=False, server_default=false()),
    Column("reopened_by", Integer),
    Column("assignee", Text),
    # When it was stored, or reopened by its customer's edit.
    Column("arrived_at", BigInteger, nullable=False, server_default="0"),
    Index("ix_comments_corrected", "id", sqlite_where=_CORRECTED, postgresql_where=_CORRECTED),
    Index("ix_comments_reopened", "id", sqlite_where=_REOPENED, postgresql_where=_REOPENED),
)

# One thing that was done, to any number of comments. `db.team.history` explains the columns.
actions = Table(
    "actions",
    metadata,
    Column("id", Integer, primary_key=True),
    # Chosen by the sender, so that what is sent twice is done once.
    Column("key", Text, unique=True),
    Column("person", Text),
    Column("at", BigInteger, index=True),
    Column("undoes", Integer),
    sqlite_autoincrement=True,
)

_NOTED = text("words IS NOT NULL")
# What an action did to one field of one comment. It goes only with its comment.
events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("action_id", owned_by("actions.id"), nullable=False),
    Column("comment_id", owned_by("comments.id"), nullable=False, index=True),
    Column("field", Text, nullable=False),
    Column("was", Text),
    Column("value", Text),
    # A note, as it is searched.
    Column("words", Text),
    # An event that was undone and the one that undid it cancel each other out.
    Column("cancelled", Boolean, nullable=False),
    Index("ix_events_action_id", "action_id", "comment_id"),
    Index("ix_events_notes", "id", sqlite_where=_NOTED, postgresql_where=_NOTED),
)

# `db.reviews.imports` explains the columns.
imports = Table(
    "imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    *(
        Column(name, Integer, nullable=False, default=0)
        for name in ("added", "duplicates", "empty", "rejected", "undated")
    ),
    *(
        Column(name, Integer, nullable=False, server_default="0")
        for name in ("edited", "deleted", "ratings", "changes_applied", "changes_skipped")
    ),
    Column("brand", Text),
    Column("source", Text),
    Column("brand_rank", Integer, nullable=False, server_default="0"),
    Column("source_rank", Integer, nullable=False, server_default="0"),
    Column("file", Text),
    Column("header", Text),
    Column("contents", BigInteger, nullable=False, server_default="0"),
    Column("day_first", Boolean),
    Column("order_in_doubt", Boolean, nullable=False, server_default=false()),
    Column("rating_scale", Integer),
    Column("crawled_at", Double),
    Column("undone", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)


def _evidence_columns() -> list[Column[Any]]:
    """`db.reviews.rows` explains them. A row may outlive its comment, so that is no foreign key."""
    return [
        Column("id", Integer, primary_key=True),
        Column("comment_id", Integer, nullable=False),
        Column("import_id", owned_by("imports.id"), nullable=False),
        Column("position", Integer),
        Column("key", BigInteger),
        Column("key_kind", SmallInteger, nullable=False),
        Column("author", BigInteger),
        Column("posted_at", BigInteger),
        Column("flipped_at", BigInteger),
        Column("utc_offset", Integer, nullable=False),
        Column("span", Integer, nullable=False),
        Column("approximate", Boolean, nullable=False),
        Column("rating", Double),
        Column("mark", Double),
    ]


# Each import's own rows, as it read them.
import_rows = Table(
    "import_rows",
    metadata,
    *_evidence_columns(),
    Column("variant", Text),
    Column("reference", Text),
    Column("answered", Boolean, nullable=False),
    Column("text_id", ForeignKey("texts.id")),
    Column("brand_id", Integer, nullable=False),
    Column("source_id", Integer, nullable=False),
    Column("product_ids", Text, nullable=False),
    Column("detail_ids", Text, nullable=False),
    Index("ix_import_rows_import_id", "import_id", "position"),
    Index("ix_import_rows_comment_id", "comment_id"),
    Index("ix_import_rows_text_id", "text_id", "import_id"),
    Index("ix_import_rows_key", "key"),
)

# Enough of a deleted comment's rows to know them again, and none of its words.
deleted_rows = Table(
    "deleted_rows", metadata, *_evidence_columns(), Column("text_hash", BigInteger, nullable=False)
)

rejected_rows = Table(
    "rejected_rows",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("import_id", owned_by("imports.id"), nullable=False, index=True),
    Column("line", Integer, nullable=False),
    Column("reason", Text, nullable=False),
)

models = Table(
    "models",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("version", Text, nullable=False),
    UniqueConstraint("name", "version"),
    sqlite_autoincrement=True,
)

# The row is written before the model runs, so a text that kills the process is found out.
# A text in a language that the model cannot read has probabilities and no label.
scores = Table(
    "scores",
    metadata,
    Column("text_id", owned_by("texts.id"), primary_key=True),
    Column("model_id", owned_by("models.id"), primary_key=True),
    Column("attempts", SmallInteger, nullable=False),
    Column("label", Text),
    Column("negative", Double),
    Column("neutral", Double),
    Column("positive", Double),
    sqlite_with_rowid=False,
)

topics = Table(
    "topics",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    # None for a built-in topic.
    Column("phrases", JSON(none_as_null=True)),
    # The last text that a new topic has been looked for in; None once that is all of them.
    Column("applied_to", Integer),
    sqlite_autoincrement=True,
)

# `db.analysis.issues` explains the columns. An id is never used twice.
issues = Table(
    "issues",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("label", SmallInteger, nullable=False),
    Column("topic", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("name", Text),
    Column("hidden", Boolean, nullable=False),
    Column("merged_into", Integer),
    Column("created_at", BigInteger, nullable=False),
    Column("examples", JSON(none_as_null=True)),
    sqlite_autoincrement=True,
)

# That `body[start:stop]` is about an issue, whatever a model says. It outlives re-analysis.
placements = Table(
    "placements",
    metadata,
    Column("text_id", owned_by("texts.id"), primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("issue_id", owned_by("issues.id"), primary_key=True),
    Column("by_person", Boolean, primary_key=True),
    Column("stop", Integer, nullable=False),
    # The highest names a discovered issue, so its name goes when that comment is deleted.
    Column("fit", Double, nullable=False),
    Index("ix_placements_issue_id", "issue_id", "fit"),
    sqlite_with_rowid=False,
)

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("first", Date, nullable=False),
    Column("last", Date, nullable=False),
)


def incident_columns() -> list[Column[Any]]:
    return [
        Column("brand", Text, nullable=False),
        Column("product", Text),
        Column("first", Date, nullable=False),
        Column("last", Date, nullable=False),
        Column("issue", Text),
    ]


# That an incident was dismissed or sent. It outlives alerts, which are worked out afresh.
alert_marks = Table(
    "alert_marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("mark", Text, nullable=False),
    *incident_columns(),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("import_id", ForeignKey("imports.id", ondelete="SET NULL")),
    Column("request", JSON(none_as_null=True)),
    Column("model", Text),
    Column("state", Text, nullable=False),
    Column("owner", Text),
    Column("heartbeat", Double),
    Column("cancel", Boolean, nullable=False, default=False),
    Column("stage", Text),
    Column("done", BigInteger, nullable=False, default=0),
    Column("total", BigInteger, nullable=False, default=0),
    Column("seconds_left", Double),
    Column("error", JSON(none_as_null=True)),
    sqlite_autoincrement=True,
)
