"""Each measures one thing in a process of its own, on whichever checkout PYTHONPATH names."""

import csv
import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import psutil

Figures = dict[str, float]
_WARM_UP = 2_500


def _texts(file: str, count: str) -> list[str]:
    """Without the unaccented ones, which would flatter a large model by going to compact."""
    from sentiment_core.text.cleaning import lacks_accents

    with Path(file).open(encoding="utf-8", newline="") as stream:
        texts = (row["content"] for row in csv.DictReader(stream))
        accented = (text for text in texts if not lacks_accents(text))
        return [text for text, _ in zip(accented, range(int(count)), strict=False)]


def _cpu_of_workers() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def _timed(work: Callable[[], object]) -> Figures:
    began, own, others = time.perf_counter(), time.process_time(), _cpu_of_workers()
    work()
    seconds, own = time.perf_counter() - began, time.process_time() - own
    return {"seconds": seconds, "own_cpu": own, "cpu": own + _cpu_of_workers() - others}


def scoring(model: str, file: str, count: str) -> Figures:
    """In the middle of a large job. `serial` is the share of the CPU time that holds one lock."""
    import sentiment_core

    texts = _texts(file, str(int(count) + _WARM_UP))
    analyzer = sentiment_core.Analyzer.load(model)
    if os.environ["LOKY_MAX_CPU_COUNT"] != "1":
        sentiment_core.Analyzer.load("compact").predict(texts[:_WARM_UP])
    analyzer.predict(texts[: 100 if model != "compact" else 500])

    from onnxruntime import InferenceSession

    run, unlocked = InferenceSession.run, []

    def watched(*arguments: Any) -> Any:
        began = time.thread_time()
        outputs = run(*arguments)
        unlocked.append(time.thread_time() - began)
        return outputs

    InferenceSession.run = watched
    took = _timed(partial(analyzer.predict, texts[_WARM_UP:]))
    serial, done = took["own_cpu"] - sum(unlocked), len(texts) - _WARM_UP
    return {
        "rate": done / took["seconds"],
        "serial": serial / took["cpu"],
        "serial_ms": 1000 * serial / done,
        "cpu_ms": 1000 * took["cpu"] / done,
    }


def usual_pipeline(model: str, file: str, count: str, device: str) -> Figures:
    import transformers
    from underthesea import word_tokenize

    texts = _texts(file, str(int(count) + _WARM_UP))
    batch = 1 if device == "cpu" else 64  # On a CPU, padding costs more than batches gain.
    classify = transformers.pipeline(
        "text-classification", model, truncation=True, device=device, batch_size=batch
    )

    def run(some: list[str]) -> object:
        return classify([word_tokenize(text, format="text") for text in some])

    run(texts[: 2 * batch])
    return {"rate": (len(texts) - _WARM_UP) / _timed(partial(run, texts[_WARM_UP:]))["seconds"]}


def preparing(model: str, file: str, count: str) -> Figures:
    from sentiment_core.models.checkpoint import Checkpoint
    from sentiment_core.models.encoding import Encoder

    encoder, texts = Encoder(Checkpoint.open(Path(model))), _texts(file, count)
    encoder.encode("khởi động")
    ids: list[int] = []
    took = _timed(lambda: ids.extend(hash(tuple(encoder.encode(text).pieces)) for text in texts))
    return {"rate": len(texts) / took["cpu"], "ids": hash(tuple(ids))}


def importing(file: str) -> Figures:
    """With the seconds of each stage."""
    from langnghe.ingest.files import guess_mapping, open_table
    from langnghe.ingest.importing import start_import
    from langnghe.jobs.runner import JobRunner
    from langnghe.workspace import Workspace

    starts: dict[str, float] = {}

    def note(stage: str, done: int, total: int) -> None:
        starts.setdefault(stage, time.perf_counter())
        workers.update({each.pid: sum(each.cpu_times()[:2]) for each in own.children()})

    own, workers = psutil.Process(), dict[int, float]()
    workspace, table = Workspace.open(), open_table(path := Path(file))
    job = start_import(workspace, path, table, guess_mapping(table), model="compact")
    with JobRunner(workspace, note) as runner:
        runner.finish(job.id)
    ends = [*list(starts.values())[1:], time.perf_counter()]
    return {"cpu": time.process_time() + sum(workers.values())} | {
        stage: end - start for (stage, start), end in zip(starts.items(), ends, strict=True)
    }


def exporting(output: str) -> Figures:
    from db.analysis.filters import Filters
    from langnghe.export.comment_table import export_comments
    from langnghe.workspace import Workspace

    workspace = Workspace.open()
    return _timed(lambda: export_comments(workspace, Filters(), Path(output), lambda *_: None))


def undoing(file: str, count: str) -> Figures:
    from db.reviews import imports
    from langnghe.ingest.files import Review
    from langnghe.ingest.importing import feed, undo_import
    from langnghe.workspace import Workspace

    workspace, texts = Workspace.open(), _texts(file, count)
    feed(workspace, [Review(f"{text} {n}", review_id=f"r{n}") for n, text in enumerate(texts)])
    with workspace.db.read() as connection:
        latest = max(found.id for found in imports.history(connection))
    return _timed(partial(undo_import, workspace, latest))


if __name__ == "__main__":
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))[: int(os.environ["LOKY_MAX_CPU_COUNT"])]
        os.sched_setaffinity(0, cores)
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
