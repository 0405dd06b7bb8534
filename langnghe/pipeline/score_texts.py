"""Scores every stored text that a model has not scored yet, then shows that model."""

import time
from itertools import takewhile

from db import jobs
from db.analysis import facts, scores
from db.analysis.to_do import ToDo
from db.engines.database import Connection
from langnghe.failing_texts import attempt
from langnghe.pipeline.analyse_texts import TextAnalysis
from langnghe.pipeline.blocks import BLOCK, claimed_blocks, report_reaching
from langnghe.task import Task
from sentiment_core import Analyzer

# Chunks are sized to about a second, which bounds what a kill loses and how long a cancel takes.
_CHUNK_SECONDS = 1.0
_SMALLEST_CHUNK = 64


def score_texts(task: Task, analyzer: Analyzer) -> None:
    with task.commit() as connection:
        model = scores.register(connection, analyzer.name, analyzer.version)
        if not scores.any_stored(connection):
            _show(task, connection, model)
        is_shown = scores.shown_model(connection) == model
    ids = None
    while True:
        with task.commit() as connection:
            to_do = scores.left_to_score(connection, model, ids)
            if not to_do.total:
                return _show(task, connection, model)
        score_pass(task, analyzer, model, to_do)
        # Later texts have a job of their own, and a live feed never ends. But a new model is
        # shown only when it has scored them all.
        ids = to_do.ids if is_shown else None


def _show(task: Task, connection: Connection, model: scores.Model) -> None:
    if scores.shown_model(connection) != model:
        scores.show(connection, model)
        facts.refresh_all(connection)
        jobs.release_all(connection, but=task.job.id)


def score_pass(task: Task, analyzer: Analyzer, model: scores.Model, to_do: ToDo) -> None:
    size, analysis = _SMALLEST_CHUNK, TextAnalysis(task)
    # Holding the block also keeps two processes from counting each other's try as a failure.
    for block in claimed_blocks(task, "score", to_do):
        while block:
            with task.commit() as connection:
                chunk = _without_suspects(scores.pending(connection, model, block, size))
                if not chunk:
                    break
                scores.record_attempt(connection, model, chunk)
                lacking = analysis.lacking(connection, range(chunk[0].id, chunk[-1].id + 1))
            began, bodies = time.perf_counter(), [text.body for text in chunk]
            if predictions := attempt(analyzer.predict, bodies):
                fitting = len(chunk) * _CHUNK_SECONDS / (time.perf_counter() - began)
                size = int(min(max(fitting, _SMALLEST_CHUNK), BLOCK))
                with task.commit() as connection:
                    scores.save(connection, model, chunk, predictions)
                predicted = dict(zip(bodies, predictions, strict=True))
                analysis.store([text for text in lacking if text.body in predicted], predicted)
                block = range(chunk[-1].id + 1, block.stop)
                report_reaching(task, "score", to_do, block.start)


def _without_suspects(chunk: list[scores.Pending]) -> list[scores.Pending]:
    """A text that was present at earlier failures goes alone, to find the one that causes them."""
    return list(takewhile(lambda text: text.attempts < scores.ALONE_AFTER, chunk)) or chunk[:1]
