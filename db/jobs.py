"""The job queue. Each change that a runner makes is conditional on its still owning the job."""

import time
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from db.tables import jobs

State = Literal["open", "done", "failed", "cancelled"]
Kind = Literal["score", "analyse", "train", "compare", "download", "reader", "default"]

FINISHING = "finish"
"""The stage of a job whose comments are all in the figures."""
_KEPT_SECONDS = 3600
_SCORING = (jobs.c.state == "open") & (jobs.c.kind == "score")


@dataclass(frozen=True)
class Job:
    id: int
    kind: Kind
    title: str
    import_id: int | None
    request: dict[str, Any] | None
    """What to do with the job's folder of uploads, and how much is done. Cleared at the end."""
    model: str | None
    """The model that a person asked for; None means the workspace's."""
    state: State
    owner: str | None
    heartbeat: float | None
    cancel: bool
    stage: str | None
    done: int
    total: int
    seconds_left: float | None
    error: dict[str, Any] | None

    @property
    def folder(self) -> str | None:
        """The name of its folder among the uploads."""
        return self.request.get("folder") if self.request else None

    @property
    def is_complete(self) -> bool:
        """From here on, a failure is only logged."""
        return self.stage == FINISHING

    @property
    def is_stored(self) -> bool:
        """Whether it is an import whose rows are all in. From here on, a failure keeps them."""
        return bool(self.import_id and self.request and self.request.get("all_stored"))


def enqueue(connection: Connection, title: str, kind: Kind = "score", **values: object) -> Job:
    # A live feed makes thousands a day.
    is_old = jobs.c.heartbeat < time.time() - _KEPT_SECONDS
    connection.execute(delete(jobs).where(jobs.c.state == "done", is_old))
    statement = insert(jobs).values(kind=kind, title=title, state="open", **values).returning(jobs)
    return Job(**connection.execute(statement).mappings().one())


def enqueue_once(connection: Connection, title: str, kind: Kind, **values: object) -> Job:
    """An open job of this kind will do, if there is one."""
    running = (job for job in in_state(connection, "open") if job.kind == kind)
    return next(running, None) or enqueue(connection, title, kind, **values)


def get(connection: Connection, job_id: int) -> Job | None:
    return next(iter(_select(connection, jobs.c.id == job_id)), None)


def in_state(connection: Connection, state: State) -> list[Job]:
    """Oldest first."""
    return _select(connection, jobs.c.state == state)


def claim(connection: Connection, job: Job, owner: str) -> bool:
    """Of several runners that saw the same job, one succeeds."""
    return _change(connection, job.id, job.owner, owner=owner, heartbeat=time.time())


def beat(connection: Connection, job_id: int, owner: str, /, **values: object) -> bool:
    """False if the job is no longer this owner's."""
    return _change(connection, job_id, owner, heartbeat=time.time(), **values)


def ask_to_cancel(connection: Connection, job_id: int) -> None:
    connection.execute(update(jobs).filter_by(id=job_id, state="open").values(cancel=True))


def release_all(connection: Connection, but: int | None = None) -> None:
    """Scoring jobs' runners lose them, and the next starts from what is stored now."""
    connection.execute(update(jobs).where(_SCORING, jobs.c.id != but).values(owner=None))


def withdraw_model_requests(connection: Connection) -> None:
    """A newer choice of model replaces those that are still waiting or running."""
    named = update(jobs).where(_SCORING, jobs.c.model.is_not(None))
    connection.execute(named.where(jobs.c.import_id.is_(None)).values(state="cancelled"))
    connection.execute(named.values(model=None))
    connection.execute(
        update(jobs).filter_by(state="open", kind="default").values(state="cancelled")
    )


def dismiss_stored_imports(connection: Connection) -> None:
    """Those that failed with their rows kept, once another job has counted these."""
    for job in in_state(connection, "failed"):
        if job.is_stored:
            dismiss(connection, job.id)


def dismiss(connection: Connection, job_id: int) -> None:
    connection.execute(delete(jobs).where(jobs.c.id == job_id, jobs.c.state != "open"))


def _change(connection: Connection, job_id: int, held_by: str | None, **values: object) -> bool:
    statement = update(jobs).filter_by(id=job_id, state="open", owner=held_by).values(values)
    return connection.execute(statement).rowcount == 1


def _select(connection: Connection, condition: ColumnElement[bool]) -> list[Job]:
    rows = connection.execute(select(jobs).where(condition).order_by(jobs.c.id))
    return [Job(*row) for row in rows]
