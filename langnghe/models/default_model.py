"""Gets PhoBERT ready while `compact` stands in for it, so that a first import waits for nothing."""

import time

from db import jobs
from langnghe.models import model_choice
from langnghe.task import Task
from sentiment_core import Analyzer, UserError

_POLL_SECONDS = 0.5


def stand_in(task: Task) -> Analyzer:
    with task.commit() as connection:
        if not any(job.kind == "default" for job in jobs.in_state(connection, "open")):
            jobs.enqueue(connection, "PhoBERT", kind="default", model=model_choice.DEFAULT)
    return Analyzer.load(model_choice.FALLBACK)


def take_over(task: Task) -> None:
    """A person who chooses a model meanwhile ends this job."""
    task.report("load", 0, 0)
    try:
        Analyzer.load(model_choice.DEFAULT, task.report)
    except UserError as cause:
        with task.commit(state="done") as connection:
            model_choice.note_fallback(connection, cause)
        return
    # A change of model would go ahead of the imports.
    while _is_importing(task):
        task.report("wait", 0, 0)
        time.sleep(_POLL_SECONDS)
    with task.commit(state="done") as connection:
        model_choice.queue_switch(connection, model_choice.DEFAULT)


def _is_importing(task: Task) -> bool:
    with task.workspace.db.read() as connection:
        return any(job.import_id for job in jobs.in_state(connection, "open"))
