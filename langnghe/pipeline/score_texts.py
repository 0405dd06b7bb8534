"""Scores every stored text that a model has not scored yet, then shows that model."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

from db import jobs
from db.analysis import facts, scores
from db.analysis.analyses import StoredText
from db.analysis.to_do import ToDo
from db.engines.database import Connection
from langnghe.failing_texts import attempt
from langnghe.pipeline.analyse_texts import TextAnalysis
from langnghe.pipeline.blocks import BLOCK, claimed_blocks, report_reaching
from langnghe.task import Task
from sentiment_core import Analyzer, Prediction

# Chunks are sized to this, which bounds what a kill loses and how long a cancel takes.
_CHUNK_SECONDS = 2.0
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
    """While the other cores score a chunk, this thread stores what was found in the one before.

    Only one chunk is with the model at a time, so that a crash is blamed on the right texts.
    """
    size, analysis = _SMALLEST_CHUNK, TextAnalysis(task)
    unstored: list[StoredText] = []
    predicted: dict[str, Prediction] = {}
    with ThreadPoolExecutor(1) as scorer:
        # Holding the block also keeps two processes from counting each other's try as a failure.
        for block in claimed_blocks(task, "score", to_do):
            while block:
                with task.commit() as connection:
                    chunk = _without_suspects(scores.pending(connection, model, block, size))
                    if not chunk:
                        break
                    scores.record_attempt(connection, model, chunk)
                    lacking = analysis.lacking(connection, range(chunk[0].id, chunk[-1].id + 1))
                bodies = [text.body for text in chunk]
                scoring = scorer.submit(_timed, analyzer, bodies)
                analysis.store(unstored, predicted)
                unstored, (predictions, seconds) = [], scoring.result()
                if predictions:
                    fitting = len(chunk) * _CHUNK_SECONDS / seconds
                    size = int(min(max(fitting, _SMALLEST_CHUNK), BLOCK))
                    with task.commit() as connection:
                        scores.save(connection, model, chunk, predictions)
                    predicted = dict(zip(bodies, predictions, strict=True))
                    unstored = [text for text in lacking if text.body in predicted]
                    block = range(chunk[-1].id + 1, block.stop)
                    report_reaching(task, "score", to_do, block.start)
    analysis.store(unstored, predicted)


def _timed(analyzer: Analyzer, bodies: list[str]) -> tuple[list[Prediction], float]:
    began = time.perf_counter()
    return attempt(analyzer.predict, bodies), time.perf_counter() - began


def _without_suspects(chunk: list[scores.Pending]) -> list[scores.Pending]:
    """A text that was present at earlier failures goes alone, to find the one that causes them."""
    return list(takewhile(lambda text: text.attempts < scores.ALONE_AFTER, chunk)) or chunk[:1]
