"""The alerts' addresses leave the database. `Workspace` has saved them in access.json by now."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    connection = op.get_bind()
    settings = sa.table("settings", sa.column("key", sa.Text), sa.column("value", sa.JSON))
    kept = dict(connection.execute(sa.select(settings.c.key, settings.c.value)).all())
    if kept.pop("sending", None) is None:
        return
    # A deleted row stays readable on the disk. This mark has SQLite's file rewritten, and
    # TRUNCATE gives PostgreSQL's table a new file.
    kept["unerased"] = "alert addresses"
    is_postgres = connection.dialect.name == "postgresql"
    op.execute("TRUNCATE settings" if is_postgres else "DELETE FROM settings")
    op.bulk_insert(settings, [{"key": key, "value": value} for key, value in kept.items()])
