"""Converts a checkpoint to ONNX once, keeping int8 only if it still gives the original's labels."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from sentiment_core.errors import UserError
from sentiment_core.models.cache import conversion_folder
from sentiment_core.models.calibration import watching
from sentiment_core.models.checkpoint import Checkpoint, hash_of
from sentiment_core.models.graph import WEIGHTS_FILE, Graph, Precision
from sentiment_core.models.probes import PROBES
from sentiment_core.models.runners import Floats, OnnxRunner, TorchRunner, softmax
from sentiment_core.results import Progress

Encode = Callable[[str], list[int]]

REQUIRED_AGREEMENT = 0.99
NEAR_TIE = 0.1
"""Two labels this close in probability may swap without anything being lost."""
_GRAPH_FILE, _FACTS_FILE = "graph.onnx", "facts.json"
_STEPS = len(PROBES) + 40


class Converted(NamedTuple):
    runner: OnnxRunner
    precision: Precision
    content_hash: str


def agreement(original: Floats, converted: Floats) -> float:
    """The share of labels kept, among probabilities that were not a near-tie."""
    ranked = np.sort(original)
    clear = ranked[:, -1] - ranked[:, -2] >= NEAR_TIE
    changed = original.argmax(1) != converted.argmax(1)
    return 1 - int((changed & clear).sum()) / max(1, int(clear.sum()))


def _choices(logits: list[Floats]) -> Floats:
    """A row of probabilities for each choice: a label, or where an answer starts or ends."""
    rows = [row for each in logits for row in np.atleast_2d(each.T)]
    width = max(map(len, rows))
    return np.array([np.pad(softmax(row), (0, width - len(row))) for row in rows])


def converted(checkpoint: Checkpoint, encode: Encode, progress: Progress) -> Converted:
    folder = conversion_folder(checkpoint)
    if folder.is_dir():
        try:
            return _open(folder)
        except Exception:
            # A disk cleaner or a crash damaged it; it is only a cache.
            shutil.rmtree(folder, ignore_errors=True)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_suffix(".lock"), timeout=0.5)
        while not lock.is_locked:
            progress("convert", 0, _STEPS)
            with suppress(Timeout):
                lock.acquire()
        try:
            if not folder.is_dir():
                _convert(checkpoint, encode, folder, progress)
        finally:
            lock.release()
    except OSError as error:
        if error.errno is None:
            raise  # Not the disk's: the progress callback is cancelling.
        raise UserError(
            "The model could not be prepared in {folder}: {reason}. Free some disk space, or set "
            "LANGNGHE_HOME to a folder that can be written.",
            folder=folder.parent,
            reason=error.strerror,
        ) from error
    progress("convert", _STEPS, _STEPS)
    return _open(folder)


def _open(folder: Path) -> Converted:
    facts = json.loads((folder / _FACTS_FILE).read_bytes())
    return Converted(_runner(folder, facts["precision"]), facts["precision"], facts["content_hash"])


def _runner(folder: Path, precision: Precision) -> OnnxRunner:
    # Sums of floats, unlike sums of integers, round differently in batches of different sizes.
    return OnnxRunner(folder / _GRAPH_FILE, OnnxRunner.BATCH_TOKENS if precision == "int8" else 1)


def _convert(checkpoint: Checkpoint, encode: Encode, folder: Path, progress: Progress) -> None:
    """Works beside `folder` and renames at the end, so that a kill breaks nothing."""
    model = checkpoint.load_trained()
    original = TorchRunner(model, "cpu", checkpoint.separator)
    sequences = list(map(encode, PROBES))
    expected = []
    with watching(model) as channels:
        for done, sequence in enumerate(sequences, 1):
            expected += original.logits([sequence])
            progress("convert", done, _STEPS)

    draft = folder.with_suffix(".partial")
    draft.mkdir(exist_ok=True)
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}

    def write(precision: Precision) -> None:
        with (draft / WEIGHTS_FILE).open("wb") as spill:
            config = model.config.to_dict()
            graph = Graph(config, weights, precision, spill, channels, checkpoint.separator)
        (draft / _GRAPH_FILE).write_bytes(graph.model.SerializeToString())

    precision: Precision = "int8"
    write(precision)
    progress("convert", (len(PROBES) + _STEPS) // 2, _STEPS)
    kept = agreement(_choices(expected), _choices(_runner(draft, precision).logits(sequences)))
    if kept < REQUIRED_AGREEMENT:
        precision = "fp32"
        write(precision)
    content_hash = hash_of([*checkpoint.files, draft / WEIGHTS_FILE])
    facts = {"precision": precision, "agreement": kept, "content_hash": content_hash}
    (draft / _FACTS_FILE).write_text(json.dumps(facts), encoding="utf-8")
    draft.rename(folder)
