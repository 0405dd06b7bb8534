"""Queues a training, a comparison or a download for the worker."""

import json
import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from db import jobs
from db.engines.database import cannot_write
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.models import catalog
from sentiment_core.training.examples import Example, check_enough

_EXAMPLES_FILE = "examples.json"


def train(
    workspace: Workspace,
    examples: list[Example],
    source: str,
    base: str,
    chosen: Mapping[str, Any],
) -> jobs.Job:
    check_enough(examples)
    name = f"my-model-{datetime.now(workspace.zone):%Y%m%d-%H%M%S}"
    request = {"base": catalog.full_name(base), "settings": dict(chosen), "source": source}
    return _enqueue(workspace, "train", name, examples, request)


def compare(workspace: Workspace, examples: list[Example], source: str, name: str) -> jobs.Job:
    return _enqueue(workspace, "compare", catalog.full_name(name), examples, {"source": source})


def download(workspace: Workspace, name: str) -> jobs.Job:
    return _enqueue(workspace, "download", catalog.full_name(name), [], {})


def use_reader(workspace: Workspace, name: str) -> jobs.Job:
    return _enqueue(workspace, "reader", catalog.full_name(name), [], {})


def examples_of(workspace: Workspace, request: dict[str, Any]) -> list[Example]:
    path = workspace.uploads / request["folder"] / _EXAMPLES_FILE
    if not path.exists():
        raise UserError("Its labelled comments are no longer on this computer. Start it again.")
    return [Example(text, tuple(target)) for text, target in json.loads(path.read_bytes())]


def _enqueue(
    workspace: Workspace,
    kind: jobs.Kind,
    model: str,
    examples: list[Example],
    request: dict[str, Any],
) -> jobs.Job:
    """The examples are copied, so that a resumed job is the same job whatever is edited since."""
    folder = secrets.token_hex(8)
    try:
        (workspace.uploads / folder).mkdir()
        listed = json.dumps([(example.text, example.target) for example in examples])
        (workspace.uploads / folder / _EXAMPLES_FILE).write_text(listed, encoding="ascii")
    except OSError as error:
        workspace.discard_upload(folder)
        raise cannot_write(workspace.folder, error.strerror) from error
    with workspace.db.write() as connection:
        for job in jobs.in_state(connection, "open"):
            if (job.kind, job.model) == (kind, model) and not job.cancel:  # A double click.
                workspace.discard_upload(folder)
                return job
        request = request | {"folder": folder}
        return jobs.enqueue(connection, model, kind=kind, model=model, request=request)
