"""Each import keeps its own rows, and a comment is worked out from them."""

import json
from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_DAY = 86_400
_NO_ID, _SHORT_ID, _ID = range(3)
_AT_ONCE = 20_000


def upgrade() -> None:
    _add_to_imports()
    _add_to_comments()
    rows = _create_rows()
    for some in _rows_from_listings():
        op.get_bind().execute(rows.insert(), some)
    for columns in (["import_id", "position"], ["comment_id"], ["text_id", "import_id"], ["key"]):
        op.create_index(f"ix_import_rows_{columns[0]}", "import_rows", columns)
    joined = "group_concat" if op.get_bind().dialect.name == "sqlite" else "string_agg"
    op.execute(
        "UPDATE comments SET product_ids ="
        f" coalesce((SELECT {joined}(CAST(product_id AS TEXT), ',')"
        " FROM (SELECT DISTINCT product_id FROM listings WHERE comment_id = comments.id"
        " ORDER BY product_id) AS listed), '')"
    )
    _create_stars()
    op.drop_table("listings")
    op.drop_table("match_keys")
    op.execute("DELETE FROM settings WHERE key = 'former_zones'")
    if last := op.get_bind().scalar(sa.text("SELECT max(id) FROM comments")):
        op.execute(f"INSERT INTO settings (key, value) VALUES ('last_comment', '{last:d}')")


def _number(name: str, kind: type[sa.Integer] = sa.Integer) -> sa.Column[int]:
    return sa.Column(name, kind(), nullable=False, server_default="0")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_to_imports() -> None:
    columns: list[sa.Column[Any]] = [
        *map(_number, ("edited", "deleted", "ratings", "changes_applied", "changes_skipped")),
        sa.Column("brand", sa.Text()),
        sa.Column("source", sa.Text()),
        *map(_number, ("brand_rank", "source_rank")),
        sa.Column("file", sa.Text()),
        sa.Column("header", sa.Text()),
        _number("contents", sa.BigInteger),
        sa.Column("day_first", sa.Boolean()),
        _flag("order_in_doubt"),
        sa.Column("rating_scale", sa.Integer()),
        sa.Column("crawled_at", sa.Double()),
        _flag("undone"),
    ]
    for column in columns:
        op.add_column("imports", column)


def _add_to_comments() -> None:
    with op.batch_alter_table("comments") as comments:
        comments.alter_column("text_id", existing_type=sa.Integer(), nullable=True)
        for name in ("product_ids", "detail_ids"):
            comments.add_column(sa.Column(name, sa.Text(), nullable=False, server_default=""))
        for name in ("answered", "closed_by_reply"):
            comments.add_column(_flag(name))
        comments.add_column(sa.Column("reopened_by", sa.Integer()))
    op.create_index("ix_comments_match_key", "comments", ["match_key"])
    reopened = sa.text("reopened_by IS NOT NULL")
    op.create_index(
        "ix_comments_reopened", "comments", ["id"], sqlite_where=reopened, postgresql_where=reopened
    )


def _evidence(table: str) -> list[Any]:
    return [
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("comment_id", sa.Integer(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer()),
        sa.Column("key", sa.BigInteger()),
        sa.Column("key_kind", sa.SmallInteger(), nullable=False),
        sa.Column("author", sa.BigInteger()),
        sa.Column("posted_at", sa.BigInteger()),
        sa.Column("flipped_at", sa.BigInteger()),
        sa.Column("utc_offset", sa.Integer(), nullable=False),
        sa.Column("span", sa.Integer(), nullable=False),
        sa.Column("approximate", sa.Boolean(), nullable=False),
        sa.Column("rating", sa.Double()),
        sa.Column("mark", sa.Double()),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["import_id"], ["imports.id"], name=f"fk_{table}_import_id", ondelete="CASCADE"
        ),
    ]


def _create_rows() -> sa.Table:
    op.create_table(
        "deleted_rows",
        *_evidence("deleted_rows"),
        sa.Column("text_hash", sa.BigInteger(), nullable=False),
    )
    return op.create_table(
        "import_rows",
        *_evidence("import_rows"),
        sa.Column("variant", sa.Text()),
        sa.Column("reference", sa.Text()),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("text_id", sa.Integer()),
        sa.Column("brand_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("product_ids", sa.Text(), nullable=False),
        sa.Column("detail_ids", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["text_id"], ["texts.id"], name="fk_import_rows_text_id"),
    )


def _rows_from_listings() -> Iterator[list[dict[str, Any]]]:
    """Each listing becomes a row that says what its comment says."""
    connection = op.get_bind()
    as_text = connection.execute(sa.text("SELECT key, CAST(value AS TEXT) FROM settings"))
    settings = {key: json.loads(value) for key, value in as_text}
    zone, salt = ZoneInfo(settings.get("zone", "Asia/Ho_Chi_Minh")), settings.get("salt", "")
    former = sorted((last, name) for name, last in settings.get("former_zones", {}).items())
    listings = sa.text(
        "SELECT c.*, l.import_id, l.product_id, i.origin,"
        " i.added + i.duplicates + i.empty + i.rejected AS size"
        " FROM listings l JOIN comments c ON c.id = l.comment_id"
        " JOIN imports i ON i.id = l.import_id"
        " WHERE l.comment_id BETWEEN :first AND :last ORDER BY l.comment_id, l.import_id"
    )
    last_comment = connection.scalar(sa.text("SELECT max(id) FROM comments")) or 0
    for first in range(1, last_comment + 1, _AT_ONCE):
        rows = []
        for c in connection.execute(listings, {"first": first, "last": first + _AT_ONCE - 1}):
            read_in = next((ZoneInfo(name) for last, name in former if c.id <= last), zone)
            offset, span = _time_as_written(c.posted_at, zone, read_in)
            kept = ("import_id", "posted_at", "rating", "variant", "reference", "text_id")
            rows.append(
                {name: getattr(c, name) for name in (*kept, "brand_id", "source_id")}
                | {"comment_id": c.id, "key": c.match_key, "key_kind": _key_kind(c, salt)}
                | {"utc_offset": offset, "span": 30 * _DAY if c.approximate else span}
                | {"approximate": bool(c.approximate), "answered": False}
                | {"product_ids": str(c.product_id), "detail_ids": ""}
            )
        if rows:
            yield rows


def _time_as_written(posted_at: int | None, zone: ZoneInfo, read_in: ZoneInfo) -> tuple[int, int]:
    """Its zone's offset, and its precision. A bare date has followed the workspace's zone."""
    if posted_at is None:
        return 0, 1
    now, then = (
        int(datetime.fromtimestamp(posted_at, z).utcoffset().total_seconds())  # type: ignore[union-attr]
        for z in (zone, read_in)
    )
    if (posted_at + now) % _DAY == 0:
        return now, _DAY
    return then, 1 if posted_at % 60 else 60


def _key_kind(comment: Any, salt: str) -> int:
    """A comment's key is its id's hash if it had an id, which is then most often its reference."""
    name = comment.reference or ""
    hashed = blake2b(f"id\0{name}".encode(), salt=bytes.fromhex(salt), digest_size=8).digest()
    if int.from_bytes(hashed, signed=True) != comment.match_key:
        return _SHORT_ID if comment.origin == "api" else _NO_ID
    if name.isdecimal() and len(name) < 10 and int(name) <= 2 * comment.size:
        return _SHORT_ID if comment.origin == "api" else _NO_ID  # A file's row number.
    return _ID


def _create_stars() -> None:
    op.create_table(
        "stars",
        sa.Column("comment_id", sa.Integer(), nullable=False),
        sa.Column("segment_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer()),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("comment_id", name="pk_stars"),
        sa.ForeignKeyConstraint(
            ["comment_id"], ["comments.id"], name="fk_stars_comment_id", ondelete="CASCADE"
        ),
    )
    op.execute(
        "INSERT INTO stars SELECT comment_id, segment_id, day, rating FROM facts"
        " JOIN comments ON comments.id = comment_id WHERE rating IS NOT NULL"
    )
    op.create_index("ix_stars_segment_id", "stars", ["segment_id"])
    op.create_index("ix_stars_by_day", "stars", ["day", "rating", "segment_id"])
