"""Claims jobs and sees them to their end."""

import logging
import secrets
import time
from contextlib import ExitStack, suppress
from typing import Self

from db import jobs, stored_errors
from db.engines.database import cannot_write
from db.reviews import deleting
from langnghe.jobs.chores import log_failure
from langnghe.jobs.kinds import KINDS
from langnghe.pipeline.steps import replace_demo
from langnghe.task import Cancelled, Lost, Task
from langnghe.workspace import Workspace
from sentiment_core import Progress, UserError

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
# A dead runner is known at once by its free lock. This is for one that lives but hangs.
_HUNG_AFTER_SECONDS = 900


class JobRunner:
    """Holds a lock for as long as its process lives, which is how others know that it does."""

    def __init__(
        self, workspace: Workspace, watch: Progress = lambda *_: None, is_background: bool = False
    ) -> None:
        self._workspace = workspace
        self._watch = watch
        self._is_background = is_background
        self._name = secrets.token_hex(8)
        self._lock = ExitStack()

    def __enter__(self) -> Self:
        self._lock.enter_context(self._workspace.db.hold(self._name))
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()
        self._workspace.db.forget_lock(self._name)

    def unclaimed(self, scoring: bool) -> list[jobs.Job]:
        """Scoring has a queue of its own, so that no import waits for an hour's training."""
        with self._workspace.db.read() as connection:
            waiting = jobs.in_state(connection, "open")
        # A change of model goes first, to spare the imports behind it the old model's work.
        waiting.sort(key=lambda job: (not job.cancel, not _changes_model(job)))
        return [job for job in waiting if (job.kind == "score") == scoring and self._is_free(job)]

    def run_next(self, scoring: bool = True) -> bool:
        """Runs one job that nobody else is running. False if there is none."""
        return any(map(self._try, self.unclaimed(scoring)))

    def finish(self, job_id: int) -> None:
        """Runs this job, or follows whoever does. Raises the error that ended it."""
        while (job := _current(self._workspace, job_id)) and job.state == "open":
            is_free = self._is_free(job)
            try:
                has_run = is_free and self._try_after_failed(job)
            except UserError as error:
                # The database cannot note the failure, but whoever is told of it must be right.
                self._workspace.give_up(job)
                if (job := _current(self._workspace, job_id)) and job.is_complete:
                    return
                if job and job.is_stored:
                    raise _with_rows_kept(error) from error
                raise
            if not has_run:
                if job.stage:
                    self._watch(job.stage, job.done, job.total)
                time.sleep(POLL_SECONDS)
        if job and job.error:
            with self._workspace.db.write() as connection:
                jobs.dismiss(connection, job_id)
            cause = stored_errors.error_from(job.error)
            raise _with_rows_kept(cause) if job.is_stored else cause
        if job is None or job.state == "cancelled":
            raise UserError("The work was cancelled from elsewhere, and nothing of it was kept.")

    def _is_free(self, job: jobs.Job) -> bool:
        if self._workspace.is_elsewhere(job) and not job.cancel:
            return False
        if job.owner is None or job.owner == self._name:
            return True
        is_hung = time.time() - (job.heartbeat or 0) >= _HUNG_AFTER_SECONDS
        return is_hung or not self._is_alive(job.owner)

    def _try_after_failed(self, job: jobs.Job) -> bool:
        """Or the rows that a failed import left would make this one's look like duplicates."""
        for other in self.unclaimed(scoring=True):
            if other.id != job.id and self._workspace.has_given_up(other):
                self._try(other)
        return self._try(job)

    def _try(self, job: jobs.Job) -> bool:
        with self._workspace.db.write() as connection:
            if not jobs.claim(connection, job, self._name):
                return False
            claimed = jobs.get(connection, job.id)
        assert claimed is not None
        with suppress(Lost):
            _run(Task(self._workspace, claimed, self._name, self._watch, self._is_background))
            self._workspace.forget_giving_up(claimed)
        return True

    def _is_alive(self, owner: str) -> bool:
        with self._workspace.db.hold(owner) as is_gone:
            pass
        if is_gone:
            self._workspace.db.forget_lock(owner)
        return not is_gone


def _changes_model(job: jobs.Job) -> bool:
    return bool(job.model) and not job.import_id


def _current(workspace: Workspace, job_id: int) -> jobs.Job | None:
    with workspace.db.read() as connection:
        return jobs.get(connection, job_id)


def _with_rows_kept(cause: UserError) -> UserError:
    return UserError(
        "{cause} The file's rows are kept, and the next command goes on with them.", cause=cause
    )


def _run(task: Task) -> None:
    try:
        if task.workspace.has_given_up(task.job) and not task.job.is_stored:
            raise UserError(
                "It stopped earlier, when the disk was full or the database could not be "
                "reached, and nothing of it was kept. Start it again."
            )
        KINDS[task.job.kind](task)
        return
    except Lost:
        raise
    except Cancelled:
        failure = None
    except Exception as error:
        if (job := _current(task.workspace, task.job.id)) and job.is_complete:
            log_failure("The comments are all kept, but a step after that failed", error)
            with task.end(state="done", request=None):
                return
        failure = stored_errors.record_of(_explained(task, error))
        if job and job.is_stored and not job.cancel:
            # Hours of scoring may be in them, and any later job takes up what is not counted.
            with task.end(
                state="failed", error=failure, request={"all_stored": True}
            ) as connection:
                replace_demo(connection, job)
            return
    # Only here, as a traceback keeps the job's file open, and Windows deletes no open file.
    _take_back(task, failure)


def _explained(task: Task, error: Exception) -> UserError:
    if isinstance(error, UserError):
        return error
    if isinstance(error, OSError):
        return cannot_write(task.workspace.folder, error.strerror)
    log.exception("Job %d failed", task.job.id)
    return UserError(
        "An unexpected fault stopped the work ({kind}). The details are in the terminal.",
        kind=type(error).__name__,
    )


def _take_back(task: Task, failure: dict[str, object] | None) -> None:
    job = _current(task.workspace, task.job.id)
    if not job or job.owner != task.owner:
        raise Lost
    # First, because on a full disk this makes the room for the rest, which may still fail.
    task.workspace.give_up(job)
    state = "failed" if failure else "cancelled"
    with task.end(state=state, error=failure, request=None) as connection:
        if job.import_id:
            deleting.delete_import(connection, job.import_id)
    with suppress(UserError):  # It needs room, the lack of which may be the failure.
        deleting.erase_remains(task.workspace.db)
