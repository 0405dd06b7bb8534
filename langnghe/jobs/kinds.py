"""The function that does each kind of job."""

from collections.abc import Callable

from langnghe.models import model_jobs
from langnghe.pipeline.steps import analyse_again, run_steps
from langnghe.task import Task

KINDS: dict[str, Callable[[Task], None]] = {
    "score": run_steps,
    "analyse": analyse_again,
    "train": model_jobs.train,
    "compare": model_jobs.compare,
    "download": model_jobs.download,
    "default": model_jobs.prepare_default,
    "reader": model_jobs.choose_reader,
}
