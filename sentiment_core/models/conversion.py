"""Converts a checkpoint to ONNX once, keeping int8 only if it still gives the original's labels."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from sentiment_core.errors import UserError
from sentiment_core.models.calibration import watch
from sentiment_core.models.checkpoint import Checkpoint, hash_of
from sentiment_core.models.graph import WEIGHTS_FILE, Graph, Precision
from sentiment_core.models.locking import in_turn
from sentiment_core.models.probes import PROBES
from sentiment_core.models.runners import Floats, OnnxRunner, TorchRunner, softmax
from sentiment_core.models.versions import FACTS_FILE, conversion_folder, version_of
from sentiment_core.results import Progress

Encode = Callable[[str], list[int]]

REQUIRED_AGREEMENT = 0.99
NEAR_TIE = 0.1
"""Two labels this close in probability may swap without anything being lost."""
_GRAPH_FILE = "graph.onnx"
_STEPS = len(PROBES) + 40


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


def converted(checkpoint: Checkpoint, encode: Encode, progress: Progress) -> tuple[OnnxRunner, str]:
    """With its version."""
    folder = conversion_folder(checkpoint)
    if ready := _if_whole(folder):
        return ready
    try:
        with in_turn(folder.with_suffix(".lock"), lambda: progress("convert", 0, _STEPS)):
            if ready := _if_whole(folder):  # Another process has made it meanwhile.
                return ready
            shutil.rmtree(folder, ignore_errors=True)
            try:
                _convert(checkpoint, encode, folder, progress)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)  # It may be what filled the disk.
                raise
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


def _if_whole(folder: Path) -> tuple[OnnxRunner, str] | None:
    try:
        return _open(folder)
    except Exception:
        return None  # Not made yet, or a disk cleaner or a crash damaged it.


def _open(folder: Path) -> tuple[OnnxRunner, str]:
    facts = json.loads((folder / FACTS_FILE).read_bytes())
    precision = facts["precision"]
    return _runner(folder, precision), version_of(facts["content_hash"], precision)


def _runner(folder: Path, precision: Precision) -> OnnxRunner:
    # Sums of floats, unlike sums of integers, round differently in batches of different sizes.
    return OnnxRunner(folder / _GRAPH_FILE, OnnxRunner.BATCH_TOKENS if precision == "int8" else 1)


def _convert(checkpoint: Checkpoint, encode: Encode, folder: Path, progress: Progress) -> None:
    progress("convert", 0, _STEPS)
    model = checkpoint.load_trained()
    original = TorchRunner(model, "cpu", checkpoint.separator)
    sequences = list(map(encode, PROBES))
    channels, expected = watch(model), []
    for done, sequence in enumerate(sequences, 1):
        expected += original.logits([sequence])
        progress("convert", done, _STEPS)

    folder.mkdir(exist_ok=True)
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}

    def write(precision: Precision) -> None:
        with (folder / WEIGHTS_FILE).open("wb") as spill:
            config = model.config.to_dict()
            graph = Graph(config, weights, precision, spill, channels, checkpoint.separator)
        (folder / _GRAPH_FILE).write_bytes(graph.file)

    precision: Precision = "int8"
    write(precision)
    progress("convert", (len(PROBES) + _STEPS) // 2, _STEPS)
    kept = agreement(_choices(expected), _choices(_runner(folder, precision).logits(sequences)))
    if kept < REQUIRED_AGREEMENT:
        precision = "fp32"
        write(precision)
    # Of the original: the calibrated weights differ in their last bits with the processor.
    facts = {"precision": precision, "agreement": kept, "content_hash": hash_of(checkpoint.files)}
    (folder / FACTS_FILE).write_text(json.dumps(facts), encoding="utf-8")
