"""The built-in models, and what a model's name refers to."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from sentiment_core.errors import UserError
from sentiment_core.models import hub
from sentiment_core.models.cache import conversion_folder, needs_conversion
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.results import Progress


@dataclass(frozen=True, slots=True)
class ModelRecord:
    name: str
    source: str
    revision: str | None
    licence: str
    size_mb: int


COMPACT_FOLDER = Path(__file__).parent / "compact"
COMPACT = ModelRecord("compact", "shipped in the package", None, "MIT", 2)
PHOBERT = ModelRecord(
    "phobert",
    "wonrax/phobert-base-vietnamese-sentiment",
    "9076a5896971b5d551588fe8a51c722c89731d36",
    "MIT",
    540,
)
HYBRID = ModelRecord("hybrid", PHOBERT.source, PHOBERT.revision, "MIT", PHOBERT.size_mb)
BUILT_IN = {record.name: record for record in (PHOBERT, HYBRID, COMPACT)}

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def split_hybrid(name: str) -> tuple[bool, str]:
    """Whether the name is `hybrid` or `hybrid:MODEL`, and the name of the model that it runs."""
    if name == HYBRID.name:
        return True, PHOBERT.name
    return name.startswith("hybrid:"), name.removeprefix("hybrid:")


def full_name(name: str) -> str:
    """The name with any folder made absolute, so that it means the same from everywhere."""
    is_hybrid, model = split_hybrid(name)
    if folder := _as_folder(model):
        return f"hybrid:{folder}" if is_hybrid else str(folder)
    return name


def fetch(name: str, progress: Progress) -> Checkpoint:
    """The files of one model, downloaded if they are not on this machine yet."""
    return Checkpoint.open(_on_disk(name) or hub.download(*_hub_address(name), progress))


def is_ready(name: str) -> bool:
    """Whether the model can be used with no download and no conversion."""
    try:
        folder = _on_disk(split_hybrid(name)[1])
        if folder is None or folder == COMPACT_FOLDER:
            return folder is not None
        checkpoint = Checkpoint.open(folder)
    except UserError:
        return False
    return not needs_conversion(checkpoint) or conversion_folder(checkpoint).is_dir()


def _as_folder(name: str) -> Path | None:
    path = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises on odd names; this must not)
    return Path(path).resolve() if name not in BUILT_IN and os.path.isdir(path) else None  # noqa: PTH112


def _on_disk(name: str) -> Path | None:
    if name == COMPACT.name:
        return COMPACT_FOLDER
    return _as_folder(name) or hub.cached(*_hub_address(name))


def _hub_address(name: str) -> tuple[str, str | None]:
    if name == PHOBERT.name:
        return PHOBERT.source, PHOBERT.revision
    if not _HUB_ID.fullmatch(name):
        raise UserError(
            "There is no model called “{name}”. Use phobert, hybrid or compact, a Hugging Face "
            "id such as owner/model, or the path of a model's folder.",
            name=name,
        )
    return name, None
