"""A person cancels a running job, or dismisses one that failed."""

from db import jobs
from langnghe.workspace import Workspace


def cancel(workspace: Workspace, job_id: int) -> None:
    with workspace.db.write() as connection:
        jobs.ask_to_cancel(connection, job_id)


def dismiss(workspace: Workspace, job_id: int) -> None:
    with workspace.db.write() as connection:
        jobs.dismiss(connection, job_id)
