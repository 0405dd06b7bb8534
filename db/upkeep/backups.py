"""Copies of the database, taken and brought back while others use it."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from db import jobs, settings
from db.engines.database import Database
from db.engines.sqlite import Sqlite
from db.reviews import deleting
from db.upkeep import copying, packed_models, schema
from sentiment_core import UserError

_OLD_ADDRESSES = "sending"


def old_alert_addresses(database: Database) -> dict[str, Any]:
    """Format 0001 kept them, tokens and all, in a setting that neither 0002 nor a backup keeps."""
    if schema.stored_format(database) != "0001":
        return {}
    with database.read() as connection:
        return dict(settings.get(connection, _OLD_ADDRESSES) or {})


def dated_name(reason: str) -> str:
    return f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def back_up(database: Database, target: Path, models: Sequence[Path] = ()) -> None:
    """Writes one self-contained file, which appears only when it is whole."""
    if target.exists():
        raise UserError("{path} already exists. Choose another name.", path=target)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        copy = Sqlite(Path(scratch) / target.name)
        if isinstance(database, Sqlite):
            with database.explaining_faults(), closing(database.connect()) as source:
                source.execute("VACUUM INTO ?", [str(copy.path)])
        else:
            schema.migrate(copy, schema.stored_format(database) or "head")
            copying.into_sqlite(database, copy)
        if schema.stored_format(copy):
            if old_alert_addresses(copy):
                with copy.write() as connection:
                    deleting.delete_setting(connection, _OLD_ADDRESSES)
            deleting.erase_remains(copy)
        with copy.connect_to_write() as backup:
            backup.execute("PRAGMA journal_mode = DELETE")
            if models:
                packed_models.pack(backup, models)
        copy.path.chmod(0o600)
        copy.path.replace(target)


def restore(
    database: Database, backup: Path, keep_current_as: Path, models: Path, scratch: Path
) -> dict[str, Any]:
    """Checks and upgrades a copy of the backup first, so a bad one changes nothing.

    Returns the alert addresses that an old backup held.
    """
    incoming = Sqlite(shutil.copyfile(backup, scratch / "incoming.db"))
    if not _is_sound(incoming) or schema.stored_format(incoming) is None:
        raise schema.not_ours(backup.name)
    with incoming.connect_to_write() as packed:
        packed_models.unpack(packed, scratch / "models")
    addresses = old_alert_addresses(incoming)
    schema.migrate(incoming)
    deleting.erase_remains(incoming)
    with incoming.write() as connection:
        if not all(map(_names_only_its_own_files, jobs.in_state(connection, "open"))):
            raise schema.not_ours(backup.name)
        jobs.release_all(connection)

    if isinstance(database, Sqlite) and not _is_sound(database):
        _move_aside(database.path, keep_current_as)
    else:
        back_up(database, keep_current_as)
    models.mkdir(exist_ok=True)
    for model in (scratch / "models").iterdir():
        # A name holds the moment of its training, so one that is here is the same model.
        if not (models / model.name).exists():
            model.rename(models / model.name)
    _replace(database, incoming)
    return addresses


def _names_only_its_own_files(job: jobs.Job) -> bool:
    """Its folder and its runner's lock get deleted, so neither may lead out of the workspace."""
    has_plain_folder = not job.request or str(job.folder or "").isalnum()
    return has_plain_folder and (job.owner is None or job.owner.isalnum())


def _replace(database: Database, incoming: Sqlite) -> None:
    if not isinstance(database, Sqlite):
        schema.migrate(database)
        copying.into_postgres(incoming, database)
        return
    # SQLite's own copy takes the locks that swapping the file would ignore.
    with database.connect_to_write() as live, closing(incoming.connect()) as source:
        source.backup(live)


def _is_sound(database: Sqlite) -> bool:
    try:
        with closing(database.connect()) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            check = connection.execute("PRAGMA quick_check").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise
    return check == ("ok",) and (not tables or {"alembic_version", "comments"} <= tables)


def _move_aside(path: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").replace(f"{target}{suffix}")
