"""An import from start to end. With no file, the same steps catch up or change the model."""

from db import jobs
from db.analysis import facts, segments
from db.engines.bulk import collecting_rarely
from db.engines.database import Connection
from db.reviews import deleting, imports, reopening
from langnghe.ingest.importing import refuse_another_model
from langnghe.ingest.store_file import Request, store_file
from langnghe.insights import alerts
from langnghe.models import model_choice
from langnghe.pipeline.analyse_texts import analyse_texts
from langnghe.pipeline.discover_issues import discover_issues
from langnghe.pipeline.score_texts import score_texts
from langnghe.task import Task
from sentiment_core import Analyzer, UserError

_COUNTED_AT_ONCE = 20_000


@collecting_rarely()
def run_steps(task: Task) -> None:
    if not task.job.is_complete:
        # The model comes first, so that a wrong name stores nothing.
        analyzer, fallback = _load_model(task)
        _store(task, fallback)
        score_texts(task, analyzer)
        analyse_texts(task)
        discover_issues(task)
        count_comments(task)
        _mark_complete(task)
    with task.commit() as connection:
        replace_demo(connection, task.job)
    _find_alerts(task)
    _finish(task)


@collecting_rarely()
def analyse_again(task: Task) -> None:
    """After an upgrade or a new issue, without the large model, whose scoring can take hours."""
    analyse_texts(task)
    discover_issues(task)
    count_comments(task)
    _finish(task)


def _load_model(task: Task) -> tuple[Analyzer, UserError | None]:
    task.report("load", 0, 0)
    if task.job.import_id:
        refuse_another_model(task.workspace, task.job.model)
    return model_choice.load_for_job(task)


def _store(task: Task, fallback: UserError | None) -> None:
    job = task.job
    if job.import_id and job.request:
        request = Request(**job.request)
        if not request.all_stored:
            store_file(task, job.import_id, request)
        task.workspace.discard_upload(request.folder)
    if fallback:
        with task.commit() as connection:
            model_choice.note_fallback(connection, fallback)
    if job.import_id:
        task.workspace.db.note_growth()


def count_comments(task: Task) -> None:
    """Brings those that are new or changed into the figures."""
    with task.workspace.db.read() as connection:
        ids = facts.stale_ids(connection)
    for start in range(0, len(ids), _COUNTED_AT_ONCE):
        task.report("count", start, len(ids))
        with task.commit() as connection:
            part = ids[start : start + _COUNTED_AT_ONCE]
            reopening.settle(connection, part)
            facts.refresh(connection, part)
    with task.commit() as connection:
        segments.drop_unused(connection)


def _mark_complete(task: Task) -> None:
    with task.commit() as connection:
        jobs.dismiss_stored_imports(connection)
        model_choice.note_gpu_failure(connection)
        if task.job.model:
            model_choice.note_fallback(connection, None)
    task.report(jobs.FINISHING, 0, 0)


def replace_demo(connection: Connection, job: jobs.Job) -> None:
    if job.import_id:
        found = imports.get(connection, job.import_id)
        if found.origin == "file" and found.counts.added + found.counts.duplicates:
            deleting.delete_demo(connection)


def _find_alerts(task: Task) -> None:
    # This reads the whole workspace. After a small addition, the worker sees to the alerts.
    if task.job.import_id or task.job.model:
        task.workspace.db.note_growth()
        alerts.bring_up_to_date(task.workspace)


def _finish(task: Task) -> None:
    with task.commit(state="done", request=None):
        pass
