"""The function that does each kind of job."""

from collections.abc import Callable

from langnghe.models import model_jobs
from langnghe.pipeline.steps import run_steps
from langnghe.task import Task

KINDS: dict[str, Callable[[Task], None]] = {
    "score": run_steps,
    "train": model_jobs.train,
    "compare": model_jobs.compare,
    "download": model_jobs.download,
    "reader": model_jobs.choose_reader,
}
