"""What tells one state of a model from another: its version, and its conversion's folder."""

import hashlib
from pathlib import Path

from sentiment_core.home import cache_folder
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.device import scoring_device
from sentiment_core.text.preparation import REVISION

GRAPH_REVISION = 1
"""Raise it if a new graph moves scores by more than rounding, so that all is scored again."""
FACTS_FILE = "conversion-2.json"
"""Written last, so a conversion is whole if it has one. Its number rises with any new graph."""


def version_of(content_hash: str, precision: str) -> str:
    digest = hashlib.sha256(f"{content_hash} {REVISION} {GRAPH_REVISION}".encode()).hexdigest()
    return f"{digest[:10]}-{precision}"


def needs_conversion(checkpoint: Checkpoint) -> bool:
    """A GPU runs the checkpoint as it is, and so must an architecture that we have no graph for."""
    return checkpoint.has_standard_layers and scoring_device() == "cpu"


def is_converted(checkpoint: Checkpoint) -> bool:
    return (conversion_folder(checkpoint) / FACTS_FILE).is_file()


def conversion_folder(checkpoint: Checkpoint) -> Path:
    """Named after the files' sizes and times, so that a model saved again is converted again."""
    stamps = [
        (str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in checkpoint.files
    ]
    digest = hashlib.sha256(repr((GRAPH_REVISION, checkpoint.task, stamps)).encode()).hexdigest()
    return cache_folder() / "converted" / digest[:16]
