"""The jobs that change no score: downloading, training and comparing models."""

import time
from typing import Any

from db import settings
from langnghe import model_choice
from langnghe.jobs.task import Task
from langnghe.teaching import ordering, shelf, trial
from sentiment_core import Analyzer, UserError, catalog, home
from sentiment_core.training.examples import Example, split
from sentiment_core.training.settings import EMBEDDING

HELD_OUT_SHARE = 0.2
"""Apart from the validation tenth, which chooses the epoch and so would flatter the result."""

_MOST_FRUITLESS_STARTS = 5
_CURVES_EVERY_SECONDS = 1


def teach(task: Task) -> None:
    job, workspace = task.job, task.workspace
    name, request = str(job.model), dict(job.request or {})
    task.report("load", 0, 0)
    _count_start(task, request)
    examples, result = ordering.examples_of(workspace, request), None
    if job.kind == "train":
        rest, examples = split(examples, HELD_OUT_SHARE)
        if name not in catalog.trained_here():
            _train(task, request, rest, name)
    if job.kind == "reader":
        from sentiment_core.answering import Answerer

        Answerer.load(name, task.report)
    elif job.kind == "download":
        catalog.fetch(catalog.split_hybrid(name)[1], task.report)
    else:
        candidate = Analyzer.load(name, task.report)
        current = Analyzer.load(model_choice.current_name(workspace), task.report)
        result = trial.hold(workspace, current, candidate, request["source"], examples, task.report)
    with task.commit(state="done", request=None) as connection:
        shelf.remember(connection, name)
        if job.kind == "reader":
            settings.put(connection, "reader", name)
        if result:
            trial.keep(connection, result)
    workspace.discard_upload(request["folder"])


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
            shelf.remember(connection, base)
    home.trained_models().mkdir(exist_ok=True)
    output.rename(home.trained_models() / name)
