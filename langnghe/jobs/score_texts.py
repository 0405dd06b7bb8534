"""Scores every stored text that a model has not scored yet, then shows that model."""

import time
from itertools import takewhile

from db import facts, jobs, scores, topics
from db.database import Connection
from langnghe.isolating import attempt
from langnghe.jobs.blocks import BLOCK, claimed_blocks
from langnghe.jobs.task import Task
from sentiment_core import Analyzer

# Chunks are sized to about a second, which bounds what a kill loses and how long a cancel takes.
_CHUNK_SECONDS = 1.0
_SMALLEST_CHUNK = 64


def score_texts(task: Task, analyzer: Analyzer) -> None:
    with task.commit() as connection:
        model = scores.register(connection, analyzer.name, analyzer.version)
        if not scores.any_stored(connection):
            _show(task, connection, model)
        # Later texts have a job of their own, and a live feed never ends. But a new model is
        # shown only when it has scored them all.
        is_shown = scores.shown_model(connection) == model
        up_to = topics.last_text_id(connection) if is_shown else None
    while True:
        with task.commit() as connection:
            # Checked under the lock: another import may have added texts during the pass.
            total = scores.count_pending(connection, model, up_to)
            if not total:
                return _show(task, connection, model)
        score_pass(task, analyzer, model, total)


def _show(task: Task, connection: Connection, model: scores.Model) -> None:
    if scores.shown_model(connection) != model:
        scores.show(connection, model)
        facts.refresh_all(connection)
        jobs.release_all(connection, but=task.job.id)


def score_pass(task: Task, analyzer: Analyzer, model: scores.Model, total: int) -> None:
    def next_after(connection: Connection, after: int) -> int | None:
        return scores.next_pending(connection, model, after)

    size = _SMALLEST_CHUNK
    # Holding the block also keeps two processes from counting each other's try as a failure.
    for block, reached in claimed_blocks(task, "score", total, next_after):
        while block:
            with task.commit() as connection:
                chunk = _without_suspects(scores.pending(connection, model, block, size))
                if not chunk:
                    break
                scores.record_attempt(connection, model, chunk)
            began = time.perf_counter()
            if predictions := attempt(analyzer.predict, [text.body for text in chunk]):
                fitting = len(chunk) * _CHUNK_SECONDS / (time.perf_counter() - began)
                size = int(min(max(fitting, _SMALLEST_CHUNK), BLOCK))
                with task.commit() as connection:
                    scores.save(connection, model, chunk, predictions)
                reached(chunk[-1].id)
                block = range(chunk[-1].id + 1, block.stop)


def _without_suspects(chunk: list[scores.Pending]) -> list[scores.Pending]:
    """A text that was present at earlier failures goes alone, to find the one that causes them."""
    return list(takewhile(lambda text: text.attempts < scores.ALONE_AFTER, chunk)) or chunk[:1]
