"""Tables that can be worked out again from those in `db.tables`. They make the pages fast."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from db.tables import incident_columns, metadata, owned_by

__all__ = ["metadata"]

_COPIED = text("copied")
# What `compact` found in a text, whatever the sentiment model. Each word stands between spaces.
readings = Table(
    "readings",
    metadata,
    Column("text_id", owned_by("texts.id"), primary_key=True),
    Column("version", Text, nullable=False),
    Column("urgency", Double, nullable=False),
    Column("reasons", Text, nullable=False),
    Column("copied", Boolean, nullable=False),
    Column("words", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Index("ix_readings_copied", "text_id", sqlite_where=_COPIED, postgresql_where=_COPIED),
)

# A complaint or a praise, at `body[start:stop]`. `wording` is those words in standard spelling.
remarks = Table(
    "remarks",
    metadata,
    Column("text_id", owned_by("texts.id"), primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("stop", Integer, nullable=False),
    Column("label", SmallInteger, nullable=False),
    Column("topic", Text, nullable=False),
    Column("issue", Text, index=True),
    Column("wording", Text, nullable=False),
    sqlite_with_rowid=False,
)

text_topics = Table(
    "text_topics",
    metadata,
    Column("text_id", owned_by("texts.id"), primary_key=True),
    Column("topic_id", owned_by("topics.id"), primary_key=True),
    Column("label", SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Comments that every shared filter but the dates treats alike.
segments = Table(
    "segments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("brand_id", owned_by("names.id"), nullable=False),
    Column("source_id", owned_by("names.id"), nullable=False),
    # With the values of kept columns, here and in `segment_products`.
    Column("product_ids", Text, nullable=False),
    Column("noise", Boolean, nullable=False),
    UniqueConstraint("brand_id", "source_id", "product_ids", "noise"),
)

segment_products = Table(
    "segment_products",
    metadata,
    Column("segment_id", owned_by("segments.id"), primary_key=True),
    Column("product_id", owned_by("names.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

_QUEUED = text("queued_until IS NOT NULL")
# One narrow row a comment. Its indexes answer a count in the order that it is grouped by.
# A `day` is a date's ordinal in the workspace's zone; a `sentiment` or `label` indexes LABELS.
facts = Table(
    "facts",
    metadata,
    Column("comment_id", owned_by("comments.id"), primary_key=True),
    Column("text_id", Integer, nullable=False, index=True),
    Column("segment_id", Integer, nullable=False),
    Column("day", Integer),
    Column("approximate", SmallInteger, nullable=False),
    Column("sentiment", SmallInteger, nullable=False),
    Column("gravity", Double),
    Column("hidden", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("assignee", Text),
    Column("kind", Text, nullable=False, server_default="opinion"),
    # 0 if it has no date, so that lists can be paged by it.
    Column("posted_at", BigInteger, nullable=False, server_default="0"),
    # `db.analysis.queues` works these two out.
    Column("waiting_since", BigInteger),
    Column("queued_until", Integer),
    Index(
        "ix_facts_queued",
        *("queued_until", "gravity", "posted_at", "kind", "segment_id"),
        *("day", "assignee", "waiting_since", "text_id"),
        sqlite_where=_QUEUED,
        postgresql_where=_QUEUED,
    ),
    Index("ix_facts_by_day", "day", "sentiment", "segment_id", "approximate"),
    Index("ix_facts_by_segment", "segment_id", "sentiment", "day", "approximate"),
)

# One row a comment and topic. Nothing reads `share`, which is now written as 0.
mentions = Table(
    "mentions",
    metadata,
    Column("comment_id", owned_by("comments.id"), primary_key=True),
    Column("topic_id", owned_by("topics.id"), primary_key=True),
    Column("label", SmallInteger, nullable=False),
    Column("share", Double, nullable=False),
    Column("segment_id", Integer, nullable=False),
    Column("day", Integer),
    Column("sentiment", SmallInteger, nullable=False),
    Index("ix_mentions_by_day", "topic_id", "label", "sentiment", "day", "segment_id", "share"),
    Index("ix_mentions_by_segment", "segment_id", "label", "topic_id", "day"),
    sqlite_with_rowid=False,
)

# One row a comment and issue. `share` splits a comment among the issues that explain its sentiment.
issue_mentions = Table(
    "issue_mentions",
    metadata,
    Column("comment_id", owned_by("comments.id"), primary_key=True),
    Column("issue_id", Integer, primary_key=True),
    Column("share", Double, nullable=False),
    Column("segment_id", Integer, nullable=False),
    Column("day", Integer),
    Column("sentiment", SmallInteger, nullable=False),
    Column("copied", SmallInteger, nullable=False),
    Index(
        "ix_issue_mentions_by_day", "issue_id", "copied", "sentiment", "day", "segment_id", "share"
    ),
    Index("ix_issue_mentions_by_segment", "issue_id", "segment_id", "copied", "sentiment", "day"),
    sqlite_with_rowid=False,
)

# One row for each comment that has stars, and for each rating with no text.
stars = Table(
    "stars",
    metadata,
    Column("comment_id", owned_by("comments.id"), primary_key=True),
    Column("segment_id", Integer, nullable=False, index=True),
    Column("day", Integer),
    Column("rating", Double, nullable=False),
    Index("ix_stars_by_day", "day", "rating", "segment_id"),
)

# Comments whose facts are missing or out of date.
stale = Table("stale", metadata, Column("comment_id", owned_by("comments.id"), primary_key=True))

alerts = Table(
    "alerts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("skip_noise", Boolean, nullable=False),
    *incident_columns(),
    Column("negative", Integer, nullable=False),
    Column("expected", Double, nullable=False),
    Column("phrases", JSON, nullable=False),
    Column("issues", JSON, nullable=False),
)
