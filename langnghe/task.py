"""A claimed job, as the code that runs it sees it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from db import jobs
from db.engines.database import Connection
from langnghe.workspace import Workspace
from sentiment_core import Progress

_REPORT_EVERY_SECONDS = 0.25


class Cancelled(Exception):
    """A person asked for the job to stop."""


class Lost(Exception):
    """The job is no longer this runner's, so it must write nothing more."""


class Task:
    def __init__(
        self,
        workspace: Workspace,
        job: jobs.Job,
        owner: str,
        watch: Progress,
        is_background: bool = False,
    ) -> None:
        self.workspace = workspace
        self.job = job
        self.owner = owner
        self.is_background = is_background
        """Whether its runner stays on afterwards, as the dashboard's does, to run further jobs."""
        self._watch = watch
        self._progress: dict[str, object] = {}
        self._stage_began = (0.0, 0)
        self._written_at = 0.0

    @contextmanager
    def commit(self, **job_values: object) -> Iterator[Connection]:
        """A write that lands together with the job's progress, or not at all."""
        with self.end(**job_values) as connection:
            current = jobs.get(connection, self.job.id)
            if current and current.cancel:
                raise Cancelled
            yield connection

    @contextmanager
    def end(self, **job_values: object) -> Iterator[Connection]:
        """The same, but deaf to a cancel."""
        with self.workspace.db.write() as connection:
            if not jobs.beat(connection, self.job.id, self.owner, **self._progress | job_values):
                raise Lost
            yield connection
        self._written_at = time.monotonic()

    def report(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        is_new_stage = stage != self._progress.get("stage")
        if is_new_stage:
            self._stage_began = (now, done)
        began_at, began_with = self._stage_began
        rate = (done - began_with) / (now - began_at) if now > began_at else 0
        left = max(total - done, 0) / rate if rate > 0 else None
        self._progress = {"stage": stage, "done": done, "total": total, "seconds_left": left}
        self._watch(stage, done, total)
        if is_new_stage or now - self._written_at > _REPORT_EVERY_SECONDS:
            with self.commit():
                pass
