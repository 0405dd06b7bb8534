"""The jobs that change no score: downloading, training and comparing models."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from db import settings
from db.engines.database import Connection
from langnghe.models import job_requests, model_choice, registry, trial
from langnghe.task import Task
from sentiment_core import Analyzer, UserError, home
from sentiment_core.models import catalog, pytorch
from sentiment_core.training.examples import Example, split
from sentiment_core.training.settings import EMBEDDING

HELD_OUT_SHARE = 0.2
"""Apart from the validation tenth, which chooses the epoch and so would flatter the result."""

_MOST_FRUITLESS_STARTS = 5
_CURVES_EVERY_SECONDS = 1


def train(task: Task) -> None:
    name, request = _begin(task)
    rest, held_out = split(job_requests.examples_of(task.workspace, request), HELD_OUT_SHARE)
    if name not in catalog.trained_here():
        _train(task, request, rest, name)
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


def _begin(task: Task) -> tuple[str, dict[str, Any]]:
    request = dict(task.job.request or {})
    task.report("load", 0, 0)
    _count_start(task, request)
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


def _count_start(task: Task, request: dict[str, Any]) -> None:
    """A job that runs out of memory is killed without a word, and must not restart for ever."""
    request["starts"] = request.get("starts", 0) + 1
    if request["starts"] > _MOST_FRUITLESS_STARTS:
        raise UserError(
            "It was stopped several times at the same place, probably for lack of memory. "
            "Close other programs, or choose a smaller model such as compact."
        )
    with task.commit(request=request):
        pass


def _train(task: Task, request: dict[str, Any], examples: list[Example], name: str) -> None:
    pytorch.require(task.report)
    from sentiment_core.training.job import fine_tune

    base, output = request["base"], task.workspace.uploads / request["folder"] / "model"
    if not (output / "config.json").exists():
        drawn_at = None
        for history in fine_tune(base, *split(examples), output, request["settings"], task.report):
            done = len(history.losses)
            task.report("train", done, history.steps)
            if drawn_at is None and done > request.get("resumed_at", 0):
                request |= {"resumed_at": done, "starts": 1}
            if drawn_at is None or time.monotonic() > drawn_at + _CURVES_EVERY_SECONDS:
                drawn_at = time.monotonic()
                with task.commit(request=request | {"curves": history.curves()}):
                    pass
    with task.commit() as connection:
        if base != EMBEDDING:
            registry.remember(connection, base)
    home.trained_models().mkdir(exist_ok=True)
    output.rename(home.trained_models() / name)
