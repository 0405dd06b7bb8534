"""The jobs that change no score: downloading, training and comparing models."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from db import jobs, settings
from db.engines.database import Connection
from langnghe.models import job_requests, model_choice, registry, trial
from langnghe.task import Task
from sentiment_core import Analyzer, UserError, home
from sentiment_core.models import catalog, pytorch
from sentiment_core.training.embedding import EMBEDDING
from sentiment_core.training.examples import Example, split

HELD_OUT_SHARE = 0.2
"""Apart from the validation tenth, which chooses the epoch and so would flatter the result."""

_MOST_FRUITLESS_STARTS = 5
_CURVES_EVERY_SECONDS, _POLL_SECONDS = 1, 0.5


def train(task: Task) -> None:
    name, request = _begin(task)
    rest, held_out = split(job_requests.examples_of(task.workspace, request), HELD_OUT_SHARE)
    if name not in catalog.trained_here():
        output = task.workspace.uploads / request["folder"] / "model"
        if not (output / "config.json").exists():
            _train(task, request, rest, output)
        if request["base"] != EMBEDDING:
            with task.commit() as connection:
                registry.remember(connection, request["base"])
        home.trained_models().mkdir(exist_ok=True)
        output.rename(home.trained_models() / name)
    _hold_trial(task, name, request, held_out)


def compare(task: Task) -> None:
    name, request = _begin(task)
    _hold_trial(task, name, request, job_requests.examples_of(task.workspace, request))


def download(task: Task) -> None:
    name, request = _begin(task)
    catalog.fetch(catalog.split_hybrid(name)[1], task.report)
    with _finishing(task, name, request):
        pass


def choose_reader(task: Task) -> None:
    from sentiment_core.answering import Answerer

    name, request = _begin(task)
    Answerer.load(name, task.report)
    with _finishing(task, name, request) as connection:
        settings.put(connection, "reader", name)


def prepare_default(task: Task) -> None:
    """While `compact` stands in for PhoBERT. A person who chooses a model meanwhile ends this."""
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


def _begin(task: Task) -> tuple[str, dict[str, Any]]:
    """A job that runs out of memory is killed without a word, and must not restart for ever."""
    task.report("load", 0, 0)
    request = dict(task.job.request or {})
    request["starts"] = request.get("starts", 0) + 1
    if request["starts"] > _MOST_FRUITLESS_STARTS:
        raise UserError(
            "It was stopped several times at the same place, probably for lack of memory. "
            "Close other programs, or choose a smaller model such as compact."
        )
    with task.commit(request=request):
        return str(task.job.model), request


@contextmanager
def _finishing(task: Task, name: str, request: dict[str, Any]) -> Iterator[Connection]:
    with task.commit(state="done", request=None) as connection:
        registry.remember(connection, name)
        yield connection
    task.workspace.discard_upload(request["folder"])


def _hold_trial(task: Task, name: str, request: dict[str, Any], examples: list[Example]) -> None:
    workspace = task.workspace
    candidate = Analyzer.load(name, task.report)
    current = Analyzer.load(model_choice.current_name(workspace), task.report)
    result = trial.hold(workspace, current, candidate, request["source"], examples, task.report)
    with _finishing(task, name, request) as connection:
        trial.keep(connection, result)


def _train(task: Task, request: dict[str, Any], examples: list[Example], output: Path) -> None:
    pytorch.require(task.report)
    from sentiment_core.training.job import fine_tune

    steps = fine_tune(request["base"], *split(examples), output, request["settings"], task.report)
    draw_at = 0.0
    for history in steps:
        done = len(history.losses)
        task.report("train", done, history.steps)
        if not draw_at and done > request.get("resumed_at", 0):  # The last start bore fruit.
            request |= {"resumed_at": done, "starts": 1}
        if time.monotonic() > draw_at:
            draw_at = time.monotonic() + _CURVES_EVERY_SECONDS
            with task.commit(request=request | {"curves": history.curves()}):
                pass
