"""The built-in models, and what a model's name refers to."""

import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from sentiment_core.errors import UserError
from sentiment_core.home import trained_models
from sentiment_core.models import hub, pytorch
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.versions import conversion_folder, is_converted, needs_conversion
from sentiment_core.results import Progress


@dataclass(frozen=True, slots=True)
class ModelRecord:
    name: str
    source: str
    revision: str | None
    licence: str
    size_mb: int


COMPACT_FOLDER = Path(__file__).parents[1] / "compact"
HEADS_FILE = "heads.safetensors"
"""Beside `compact`'s classifier: the outputs for remarks, kind and urgency."""
COMPACT = ModelRecord("compact", "shipped in the package", None, "MIT", 18)
PHOBERT = ModelRecord(
    "phobert",
    "wonrax/phobert-base-vietnamese-sentiment",
    "9076a5896971b5d551588fe8a51c722c89731d36",
    "MIT",
    540,
)
HYBRID = ModelRecord("hybrid", PHOBERT.source, PHOBERT.revision, "MIT", PHOBERT.size_mb)
BUILT_IN = {record.name: record for record in (PHOBERT, HYBRID, COMPACT)}
_READER = "deepset/xlm-roberta-base-squad2"
READER = ModelRecord(_READER, _READER, None, "CC BY 4.0", 1110)

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def split_hybrid(name: str) -> tuple[bool, str]:
    """Whether the name is `hybrid` or `hybrid:MODEL`, and the name of the model that it runs."""
    if name == HYBRID.name:
        return True, PHOBERT.name
    return name.startswith("hybrid:"), name.removeprefix("hybrid:")


def full_name(name: str) -> str:
    """The name in a form that means the same from everywhere, even if the workspace is moved."""
    is_hybrid, model = split_hybrid(name)
    if folder := _as_folder(model):
        is_ours = folder.parent == trained_models() and folder.name in trained_here()
        model = folder.name if is_ours else str(folder)
        return f"hybrid:{model}" if is_hybrid else model
    return name


def trained_here() -> list[str]:
    names = {config.parent.name for config in trained_models().glob("*/config.json")}
    return sorted(names - BUILT_IN.keys())


def fetch(name: str, progress: Progress) -> Checkpoint:
    """The files of one model, downloaded if they are not on this machine yet."""
    folder = _folder_of(name)
    if folder != COMPACT_FOLDER:
        pytorch.require(progress)
    return Checkpoint.open(folder or hub.download(*_hub_address(name), progress))


def on_disk(name: str) -> Checkpoint | None:
    try:
        return Checkpoint.open(folder) if (folder := _folder_of(name)) else None
    except UserError:
        return None


def is_ready(name: str) -> bool:
    """Whether the model can be used with no download and no conversion."""
    checkpoint = on_disk(split_hybrid(name)[1])
    if checkpoint is None or checkpoint.folder == COMPACT_FOLDER:
        return checkpoint is not None
    return not needs_conversion(checkpoint) or is_converted(checkpoint)


def licence_of(name: str) -> str | None:
    """As its card states it."""
    if name in BUILT_IN:
        return BUILT_IN[name].licence
    checkpoint = on_disk(split_hybrid(name)[1])
    if checkpoint is None or not (card := checkpoint.folder / "README.md").is_file():
        return None
    stated = re.search(rb"^license: *([\w.-]+)", card.read_bytes(), re.MULTILINE)
    return stated[1].decode() if stated and stated[1] != b"unknown" else None


def remove(name: str) -> None:
    """Deletes a download or a model trained here. Of a person's own folder, only our conversion."""
    if name == COMPACT.name or not (checkpoint := on_disk(name)):
        return
    for each in (checkpoint, replace(checkpoint, task="answer")):
        shutil.rmtree(conversion_folder(each), ignore_errors=True)
    if checkpoint.folder.parent == trained_models():
        shutil.rmtree(checkpoint.folder)
    elif not _as_folder(name):
        hub.remove(_hub_address(name)[0])


def _as_folder(name: str) -> Path | None:
    if name in trained_here():
        return trained_models() / name
    path = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises on odd names; this must not)
    return Path(path).resolve() if name not in BUILT_IN and os.path.isdir(path) else None  # noqa: PTH112


def _folder_of(name: str) -> Path | None:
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
