"""Scores every stored text that a model has not scored yet, then shows that model."""

import time
from contextlib import suppress
from itertools import takewhile

from filelock import FileLock, Timeout

from db import facts, jobs, scores
from db.database import Connection
from langnghe.isolating import attempt
from langnghe.jobs.task import Task
from sentiment_core import Analyzer

# Chunks are sized to about a second, which bounds what a kill loses and how long a cancel takes.
_CHUNK_SECONDS = 1.0
_SMALLEST_CHUNK, _LARGEST_CHUNK = 64, 8192


def score_texts(task: Task, analyzer: Analyzer) -> None:
    with task.commit() as connection:
        model = scores.register(connection, analyzer.name, analyzer.version)
        if not scores.any_stored(connection):
            _show(task, connection, model)
    while True:
        with task.commit() as connection:
            # Checked under the lock: another import may have added texts during the pass.
            total = scores.count_pending(connection, model)
            if not total:
                return _show(task, connection, model)
        _score_pass(task, analyzer, model, total)


def _show(task: Task, connection: Connection, model: scores.Model) -> None:
    if scores.shown_model(connection) != model:
        scores.show(connection, model)
        facts.refresh_all(connection)
        jobs.release_all(connection, but=task.job.id)


def _score_pass(task: Task, analyzer: Analyzer, model: scores.Model, total: int) -> None:
    # Two imports take turns: each uses every core, and would count the other's try as a failure.
    turn = FileLock(task.workspace.locks / "scoring", timeout=_CHUNK_SECONDS)
    done, after, size = 0, 0, _SMALLEST_CHUNK
    while True:
        task.report("score", done, max(done, total))
        with suppress(Timeout), turn:
            with task.commit() as connection:
                chunk = _without_suspects(scores.pending(connection, model, after, size))
                if not chunk:
                    return
                scores.record_attempt(connection, model, chunk)
            began = time.perf_counter()
            predictions = attempt(analyzer.predict, [text.body for text in chunk])
            if predictions:
                fitting = len(chunk) * _CHUNK_SECONDS / (time.perf_counter() - began)
                size = int(min(max(fitting, _SMALLEST_CHUNK), _LARGEST_CHUNK))
                with task.commit() as connection:
                    scores.save(connection, model, chunk, predictions)
                done, after = done + len(chunk), chunk[-1].id


def _without_suspects(chunk: list[scores.Pending]) -> list[scores.Pending]:
    """A text that was present at earlier failures goes alone, to find the one that causes them."""
    return list(takewhile(lambda text: text.attempts < scores.ALONE_AFTER, chunk)) or chunk[:1]
