"""Which model scores: the one named, else the workspace's, else PhoBERT with a fallback."""

import threading

from db import jobs, settings, stored_errors
from db.analysis import scores
from db.engines.database import Connection
from langnghe.task import Task
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, Progress, UserError
from sentiment_core.models import catalog, device

DEFAULT = "phobert"
FALLBACK = "compact"

_LOADING = threading.Lock()
_kept: dict[scores.Model, Analyzer] = {}

_SAMPLE_TEXTS = 400
# Hybrid runs compact on every comment, which costs about this part of PhoBERT's time.
_COMPACT_TIME_SHARE = 0.04


def chosen(workspace: Workspace) -> scores.Model | None:
    with workspace.db.read() as connection:
        return scores.shown_model(connection)


def current_name(workspace: Workspace) -> str:
    """What a new model is measured against."""
    current = chosen(workspace)
    return current.name if current else FALLBACK


def previous(connection: Connection) -> str | None:
    """The model to go back to. Its scores are still stored."""
    name: str | None = settings.get(connection, "previous_model")
    return name


def load_default(progress: Progress) -> tuple[Analyzer, UserError | None]:
    """Also returns why, if it is the fallback that was loaded."""
    try:
        return Analyzer.load(DEFAULT, progress), None
    except UserError as cause:
        return Analyzer.load(FALLBACK), cause


def loaded(model: scores.Model, progress: Progress | None = None) -> Analyzer:
    """One copy for all of a process's threads. Its version may differ from the one asked for."""
    with _LOADING:
        if model not in _kept:
            _kept.clear()  # First, so that two large models are never in memory at once.
            _kept[model] = Analyzer.load(model.name, progress)
        return _kept[model]


def unload() -> None:
    with _LOADING:
        _kept.clear()


def load_for_job(task: Task) -> tuple[Analyzer, UserError | None]:
    """Also returns why, if PhoBERT was wanted and could not be had."""
    named, current = task.job.model, chosen(task.workspace)
    if current and not named:
        return loaded(current, task.report), None
    unload()
    if named:
        return Analyzer.load(named, task.report), None
    if not task.is_background:
        return load_default(task.report)
    # `compact` stands in while PhoBERT gets ready, so that a first import waits for nothing.
    with task.commit() as connection:
        jobs.enqueue_once(connection, "PhoBERT", "default", model=DEFAULT)
    return Analyzer.load(FALLBACK), None


def switch(workspace: Workspace, name: str) -> jobs.Job:
    """Queues the re-scoring. The old scores show until it is complete."""
    with workspace.db.write() as connection:
        return queue_switch(connection, name)


def queue_switch(connection: Connection, name: str) -> jobs.Job:
    jobs.withdraw_model_requests(connection)
    jobs.release_all(connection)
    return jobs.enqueue(connection, name, model=catalog.full_name(name))


def catch_up(workspace: Workspace) -> jobs.Job:
    """Queues scoring with the workspace's model, or the default if it has none yet."""
    with workspace.db.write() as connection:
        return jobs.enqueue_once(connection, "", "score")


def hybrid_time_share(workspace: Workspace, job: jobs.Job) -> float | None:
    """The part of PhoBERT's time that hybrid would take here; None if the job is not PhoBERT's."""
    from sentiment_core.first_pass import deferred_share

    with workspace.db.read() as connection:
        current = scores.shown_model(connection)
        if (job.model or (current and current.name)) != DEFAULT:
            return None
        sample = scores.sample_texts(connection, _SAMPLE_TEXTS)
    return deferred_share(sample) + _COMPACT_TIME_SHARE


def note_fallback(connection: Connection, cause: UserError | None) -> None:
    settings.put(connection, "fallback", cause and stored_errors.record_of(cause))


def note_gpu_failure(connection: Connection) -> None:
    """For the dashboard, whose scoring is done in another process."""
    settings.put(connection, "gpu_failure", next(iter(device.gpu_failures), None))


def gpu_failure(workspace: Workspace) -> str | None:
    with workspace.db.read() as connection:
        reason: str | None = settings.get(connection, "gpu_failure")
    return reason


def fallback_cause(workspace: Workspace) -> UserError | None:
    """Stays until a person chooses a model."""
    with workspace.db.read() as connection:
        record = settings.get(connection, "fallback")
    return stored_errors.error_from(record) if record else None
