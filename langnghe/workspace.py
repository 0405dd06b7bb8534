"""The folder that holds everything a user has stored."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from db import jobs, settings
from db.engines import locating
from db.engines.database import Database, cannot_write
from db.engines.sqlite import Sqlite
from db.upkeep import backups, schema
from sentiment_core import home
from sentiment_core.models import catalog

_STRAY_AFTER_SECONDS = 6 * 3600
_LEAST_FREE_BYTES = 20_000_000


@dataclass(frozen=True)
class Workspace:
    folder: Path
    db: Database

    @classmethod
    def locate(cls) -> "Workspace":
        """Touches nothing on disk."""
        folder = home.data_folder()
        return cls(folder, locating.locate(folder))

    @classmethod
    def open(cls) -> "Workspace":
        """Creates the workspace, or backs it up and migrates it, as needed."""
        workspace = cls.locate()
        workspace.make_folders()
        with workspace.db.hold("migration", wait=True):
            found = schema.stored_format(workspace.db)
            if found != schema.known_formats()[-1]:
                if found:
                    name = backups.dated_name(f"format-{found}")
                    backups.back_up(workspace.db, workspace.backups / name)
                schema.migrate(workspace.db)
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

    def make_folders(self) -> None:
        try:
            for folder in (self.folder, self.uploads):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self.folder, error.strerror) from error

    def is_elsewhere(self, job: jobs.Job) -> bool:
        """Whether the job needs a file that is on another of the machines sharing the database."""
        if isinstance(self.db, Sqlite) or not job.request or job.request.get("all_stored"):
            return False
        return not (self.uploads / job.request["folder"]).exists() and not self.has_given_up(job)

    def give_up(self, job: jobs.Job) -> None:
        """Notes a failure where a full disk still lets us: in the name of an empty file."""
        if job.request:
            self.discard_upload(job.request["folder"])
            with suppress(OSError):
                self._failure_note(job.request["folder"]).touch()

    def has_given_up(self, job: jobs.Job) -> bool:
        return job.request is not None and self._failure_note(job.request["folder"]).exists()

    def forget_giving_up(self, job: jobs.Job) -> None:
        """Once the database knows how the job ended."""
        if job.request:
            with suppress(OSError):
                self._failure_note(job.request["folder"]).unlink()

    def _failure_note(self, folder: str) -> Path:
        return self.uploads / f"{folder}.failed"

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
        self.make_folders()
        replaced = self.backups / backups.dated_name("before-restore")
        # Among the uploads, so that the copy that a kill leaves is cleared away.
        with TemporaryDirectory(dir=self.uploads) as scratch:
            backups.restore(self.db, backup, replaced, home.trained_models(), Path(scratch))
        return replaced

    def _remove_strays(self) -> None:
        """A kill can leave an upload behind, with the columns that we promise not to keep."""
        with self.db.read() as connection:
            open_jobs = jobs.in_state(connection, "open")
        needed = {job.request["folder"] for job in open_jobs if job.request}
        for folder in self.uploads.iterdir():
            with suppress(OSError):  # Another process may be removing it, or have it open.
                old = folder.stat().st_mtime < time.time() - _STRAY_AFTER_SECONDS
                if old and folder.name not in needed:
                    shutil.rmtree(folder)
