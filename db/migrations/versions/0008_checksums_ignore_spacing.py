"""A text's checksum ignores its spacing, so that a review is found however a file spaces it."""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    texts = sa.table("texts", sa.column("id"), sa.column("checksum"), sa.column("body"))
    in_order = sa.select(texts).order_by(texts.c.id).limit(20_000)
    rewrite = texts.update().where(texts.c.id == sa.bindparam("at"))
    connection, last = op.get_bind(), 0
    while part := connection.execute(in_order.where(texts.c.id > last)).all():
        changed = [
            {"at": id, "checksum": checksum}
            for id, was, body in part
            if (checksum := zlib.crc32(" ".join(body.split()).encode())) != was
        ]
        if changed:
            connection.execute(rewrite, changed)
        last = part[-1].id
