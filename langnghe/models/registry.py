"""The models that a workspace knows of: built in, trained here, or named by a person."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from db import jobs, settings
from db.analysis import scores
from db.engines.database import Connection
from langnghe.access import Access
from langnghe.models import model_choice, trial
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.models import catalog
from sentiment_core.training.embedding import EMBEDDING

BARE_BASES = ("vinai/phobert-base", EMBEDDING)

Origin = Literal["built in", "trained", "hub", "folder"]


@dataclass(frozen=True)
class ListedModel:
    name: str
    origin: Origin
    licence: str | None
    size_mb: float | None
    is_here: bool
    classifies: bool
    answers: bool
    """Whether it is a reader. One that neither classifies nor answers can only be trained."""
    record: dict[str, Any]


def remember(connection: Connection, name: str) -> None:
    known = settings.get(connection, "named_models") or []
    settings.put(connection, "named_models", sorted({*known, name}))


def models(workspace: Workspace) -> list[ListedModel]:
    with workspace.db.read() as connection:
        named = [*scores.model_names(connection), *(settings.get(connection, "named_models") or [])]
    newest_first = reversed(catalog.trained_here())
    return list(map(_describe, dict.fromkeys([*catalog.BUILT_IN, *newest_first, *named])))


def _describe(name: str) -> ListedModel:
    own, licence = catalog.split_hybrid(name)[1], catalog.licence_of(name)
    origin: Origin = "folder" if Path(own).is_absolute() else "hub"
    if name in catalog.BUILT_IN:
        origin = "built in"
    elif own in catalog.trained_here():
        origin = "trained"
    if not (found := catalog.on_disk(own)):
        size = catalog.BUILT_IN[name].size_mb if origin == "built in" else None
        return ListedModel(name, origin, licence, size, False, True, False, {})
    size_mb = sum(path.stat().st_size for path in found.files) / 1e6
    answers = "ForQuestionAnswering" in str(found.config.get("architectures"))
    return ListedModel(
        name, origin, licence, size_mb, True, bool(found.labels), answers, found.record
    )


def check_visitor_may_name(workspace: Workspace, name: str) -> None:
    """A name can be a path on the server, or anything at all to download."""
    listed = {catalog.split_hybrid(model.name)[1] for model in models(workspace)}
    if Access.load().is_shared and name not in {*listed, *BARE_BASES}:
        raise UserError("On a shared server, only its administrator can add a model.")


def delete(workspace: Workspace, name: str) -> None:
    """With its scores. A folder of a person's own is only forgotten."""
    name = catalog.split_hybrid(catalog.full_name(name))[1]
    if name == catalog.COMPACT.name:
        raise UserError("compact is part of the app, and cannot be deleted.")
    listed = [model.name for model in models(workspace)]
    if not (alike := [each for each in listed if catalog.split_hybrid(each)[1] == name]):
        raise UserError("This workspace has no model called “{name}”.", name=name)
    tried = trial.latest(workspace)
    with workspace.db.write() as connection:
        shown, waiting = scores.shown_model(connection), jobs.in_state(connection, "open")
        bases = [job.request.get("base") for job in waiting if job.request]
        if {shown and shown.name, *bases, *(job.model for job in waiting)}.intersection(alike):
            raise UserError("{name} is in use. Choose another model first.", name=name)
        scores.forget_models(connection, alike)
        known = settings.get(connection, "named_models") or []
        settings.put(connection, "named_models", [each for each in known if each not in alike])
        if model_choice.previous(connection) in alike:
            settings.put(connection, "previous_model", None)
        if tried and tried.labelled.candidate.model in alike:
            trial.forget(connection)
    catalog.remove(name)
