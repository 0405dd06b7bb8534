"""Brings a database to this release's format, or refuses it untouched."""

from pathlib import Path

from sqlalchemy import column, inspect, select, table

from db.engines.database import Database
from sentiment_core import UserError

MIGRATIONS = Path(__file__).parents[1] / "migrations"


def known_formats() -> list[str]:
    """Read from file names, which spares every start the import of Alembic."""
    return sorted(path.name.split("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_format(database: Database) -> str | None:
    """None for a database with nothing in it."""
    with database.read() as connection:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise not_ours(database.name)
        found: str = connection.execute(
            select(column("version_num")).select_from(table("alembic_version"))
        ).scalar_one()
    if found not in known_formats():
        raise UserError(
            "This data was saved by a newer Lắng Nghe (format {found}; this release reads up to "
            "{latest}). It has not been changed. Upgrade Lắng Nghe to open it.",
            found=found,
            latest=known_formats()[-1],
        )
    return found


def not_ours(name: object) -> UserError:
    return UserError(
        "{name} is not a Lắng Nghe backup or workspace. Choose a file that Lắng Nghe saved.",
        name=name,
    )


def migrate(database: Database, revision: str = "head") -> None:
    """All steps run in one transaction, so a kill leaves the old format whole."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.altering() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
