"""The folder that holds everything a user has stored."""

import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo

from db import jobs, settings
from db.analysis import zone_change
from db.engines.database import FILE_NAME, URL_VARIABLE, Database, cannot_write
from db.engines.sqlite import Sqlite
from db.reviews import deleting
from db.upkeep import backups, schema
from langnghe.access import ACCESS_FILE, Access
from sentiment_core import UserError, home
from sentiment_core.models import catalog

_STRAY_AFTER_SECONDS = 6 * 3600
_LEAST_FREE_BYTES = 20_000_000
_FOLDERS = ("uploads", "backups", "models", "locks")
_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", ACCESS_FILE)


@dataclass(frozen=True)
class Workspace:
    folder: Path
    db: Database

    @classmethod
    def locate(cls) -> "Workspace":
        """Touches nothing on disk, and connects to nothing."""
        folder = home.data_folder()
        if url := os.environ.get(URL_VARIABLE):
            from db.engines.postgres import Postgres

            return cls(folder, Postgres(url))
        return cls(folder, Sqlite(folder / FILE_NAME))

    @classmethod
    def open(cls) -> "Workspace":
        """Creates the workspace, or backs it up and migrates it, as needed."""
        workspace = cls.locate()
        workspace._make_folders()
        with workspace.db.hold("migration", wait=True):
            found = schema.stored_format(workspace.db)
            if found != schema.known_formats()[-1]:
                if found:
                    _adopt_addresses(backups.old_alert_addresses(workspace.db))
                    name = backups.dated_name(f"format-{found}")
                    backups.back_up(workspace.db, workspace.backups / name)
                schema.migrate(workspace.db)
                with suppress(UserError):  # It needs room. The worker will try again.
                    deleting.erase_remains(workspace.db)
        workspace._remove_strays()
        return workspace

    @property
    def uploads(self) -> Path:
        """A folder for each job's files, deleted once the job is done with them."""
        return self.folder / "uploads"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def zone(self) -> ZoneInfo:
        with self.db.read() as connection:
            return settings.zone(connection)

    def change_zone(self, zone: ZoneInfo) -> None:
        with self.db.write() as connection:
            zone_change.change_zone(connection, zone)

    def _make_folders(self) -> None:
        """Closes all that is ours to other users, whoever made it and when."""
        folders = {self.folder / name for name in _FOLDERS}
        if home.cache_folder().parent == self.folder:
            folders.add(home.cache_folder())
        ours = folders | {self.folder / name for name in _FILES}
        try:
            for folder in (self.folder, *folders):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # LANGNGHE_HOME may name a folder with other uses, which is not ours to close.
            if ours.issuperset(self.folder.iterdir()):
                ours.add(self.folder)
        except OSError as error:
            raise cannot_write(self.folder, error.strerror) from error
        for path in ours:
            with suppress(OSError):  # It is not there, or the disk has no permissions.
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)

    def is_elsewhere(self, job: jobs.Job) -> bool:
        """Whether the job needs a file that is on another of the machines sharing the database."""
        if isinstance(self.db, Sqlite) or not job.request or job.request.get("all_stored"):
            return False
        return not (self.uploads / job.request["folder"]).exists() and not self.has_given_up(job)

    def give_up(self, job: jobs.Job) -> None:
        """Notes a failure where a full disk still lets us: in the name of an empty file."""
        if job.folder:
            self.discard_upload(job.folder)
            with suppress(OSError):
                self._failure_note(job).touch()

    def has_given_up(self, job: jobs.Job) -> bool:
        return bool(job.folder) and self._failure_note(job).exists()

    def forget_giving_up(self, job: jobs.Job) -> None:
        """Once the database knows how the job ended."""
        if job.folder:
            with suppress(OSError):
                self._failure_note(job).unlink()

    def _failure_note(self, job: jobs.Job) -> Path:
        return self.uploads / f"{job.folder}.failed"

    def discard_upload(self, folder: str) -> None:
        shutil.rmtree(self.uploads / folder, ignore_errors=True)

    def is_short_of_space(self) -> bool:
        return shutil.disk_usage(self.folder).free < _LEAST_FREE_BYTES

    def back_up(self, target: Path | None = None) -> Path:
        target = target or self.backups / backups.dated_name("backup")
        trained = [home.trained_models() / name for name in catalog.trained_here()]
        backups.back_up(self.db, target, trained)
        return target

    def restore(self, backup: Path) -> Path:
        """Returns the file that keeps what was stored until now."""
        self._make_folders()
        replaced = self.backups / backups.dated_name("before-restore")
        with suppress(UserError):  # A damaged database is a reason to restore.
            _adopt_addresses(backups.old_alert_addresses(self.db))
        # Among the uploads, so that the copy that a kill leaves is cleared away.
        with TemporaryDirectory(dir=self.uploads) as scratch:
            found = backups.restore(self.db, backup, replaced, home.trained_models(), Path(scratch))
        _adopt_addresses(found)
        return replaced

    def _remove_strays(self) -> None:
        """A kill can leave an upload behind, with the columns that we promise not to keep."""
        with self.db.read() as connection:
            needed = {job.folder for job in jobs.in_state(connection, "open")}
        for folder in self.uploads.iterdir():
            with suppress(OSError):  # Another process may be removing it, or have it open.
                old = folder.stat().st_mtime < time.time() - _STRAY_AFTER_SECONDS
                if old and folder.name not in needed:
                    shutil.rmtree(folder)


def _adopt_addresses(sending: dict[str, Any]) -> None:
    """Alert addresses from an old database, unless some were chosen or turned off since."""
    if sending:
        Access.change(lambda access: replace(access, sending=access.sending or sending))
