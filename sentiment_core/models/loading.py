"""Gives a checkpoint the fastest runner that keeps its answers."""

from functools import cache
from pathlib import Path

from safetensors.numpy import load_file

from sentiment_core.errors import UserError
from sentiment_core.models.catalog import COMPACT, COMPACT_FOLDER, HEADS_FILE, fetch
from sentiment_core.models.checkpoint import Checkpoint, hash_of, refusing_if_damaged
from sentiment_core.models.conversion import Encode, converted
from sentiment_core.models.device import scoring_device
from sentiment_core.models.encoding import Encoder
from sentiment_core.models.engine import Engine
from sentiment_core.models.gpu import GpuRunner
from sentiment_core.models.graph import Graph
from sentiment_core.models.runners import OnnxRunner, Runner, TorchRunner
from sentiment_core.models.versions import needs_conversion, version_of
from sentiment_core.results import Progress


@cache
def compact_engine(folder: Path = COMPACT_FOLDER) -> Engine:
    """Built in memory and without PyTorch, which alone takes longer to import than all of this."""
    checkpoint = Checkpoint.open(folder)
    with refusing_if_damaged(folder):
        heads = {f"heads.{name}": w for name, w in load_file(folder / HEADS_FILE).items()}
        weights = load_file(folder / "model.safetensors") | heads
        graph = Graph(checkpoint.config, weights, "int8")
    runner = OnnxRunner(graph.file)
    version = version_of(hash_of(checkpoint.files), "int8")
    return Engine(COMPACT.name, version, checkpoint, Encoder(checkpoint), runner)


def load_engine(name: str, progress: Progress) -> Engine:
    if name == COMPACT.name:
        return compact_engine()
    checkpoint = fetch(name, progress)
    if not checkpoint.labels:
        raise UserError(
            "The model {name} should name its labels negative, neutral and positive, but it has "
            "{labels}. If it is a sentiment model, write their meanings under id2label in its "
            "config.json; if not, train it with `langnghe train`.",
            name=name,
            labels=", ".join(checkpoint.label_names[:6]),
        )
    encoder = Encoder(checkpoint)
    runner, version = open_runner(checkpoint, encoder.both_ends, progress)
    return Engine(name, version, checkpoint, encoder, runner)


def open_runner(checkpoint: Checkpoint, encode: Encode, progress: Progress) -> tuple[Runner, str]:
    """With its version. `encode` gives the ids on which a conversion is checked."""
    if needs_conversion(checkpoint):
        return converted(checkpoint, encode, progress)
    with refusing_if_damaged(checkpoint.folder):
        version = version_of(hash_of(checkpoint.files), "fp32")
        if (device := scoring_device()) == "cpu":
            return TorchRunner(checkpoint.load_trained(), device, checkpoint.separator), version
        return GpuRunner(checkpoint, device), version
