"""Commands first finish the work that is waiting, so that no figure comes from half a file."""

from db import jobs
from db.analysis import analyses, facts
from langnghe.cli.console import notify, progress_bars
from langnghe.models import model_choice
from langnghe.pipeline.analyse_texts import queue_analysis
from langnghe.workspace import Workspace
from sentiment_core import UserError


def open_up_to_date() -> Workspace:
    workspace = Workspace.open()
    resume_imports(workspace)
    _count_accepted_comments(workspace)
    with workspace.db.read() as connection:
        was_upgraded = analyses.are_of_an_earlier_release(connection)
    if was_upgraded:
        notify("Finding the complaints in the stored comments first. This is done once.")
        finish(workspace, queue_analysis(workspace))
    return workspace


def finish(workspace: Workspace, job: jobs.Job) -> None:
    from langnghe.jobs.runner import JobRunner  # Slow to import, and most commands have no job.

    with progress_bars() as progress, JobRunner(workspace, progress) as runner:
        runner.finish(job.id)


def resume_imports(workspace: Workspace) -> None:
    """Those that a kill interrupted."""
    with workspace.db.read() as connection:
        unfinished = [job for job in jobs.in_state(connection, "open") if job.import_id]
    for job in unfinished:
        if not workspace.is_elsewhere(job):
            notify(f"Finishing the import of {job.title} first.")
            try:
                finish(workspace, job)
            except UserError as error:
                notify(f"That import did not finish. {error}")


def _count_accepted_comments(workspace: Workspace) -> None:
    """Comments that were posted or typed wait for a worker, which may be gone."""
    with workspace.db.read() as connection:
        scoring = [job for job in jobs.in_state(connection, "open") if job.kind == "score"]
        # A change of model can take hours, and an import that is still open is another's.
        waiting = [job for job in scoring if not job.import_id and not job.model]
        if not facts.any_uncounted(connection) or (scoring and not waiting):
            return
    notify("Scoring the newest comments first.")
    try:
        for job in waiting or [model_choice.catch_up(workspace)]:
            finish(workspace, job)
    except UserError as error:
        notify(f"They are stored, but not in these figures. {error}")
