"""The first half of an import: file to stored comments."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from db import imports, settings, storing
from langnghe.jobs.task import Task
from langnghe.matching import Matcher
from langnghe.reading import Mapping, open_table, read_reviews
from langnghe.workspace import Workspace
from sentiment_core import UserError


@dataclass(frozen=True)
class Request:
    """All that reading depends on, so that a resumed import reads as the first try did."""

    folder: str
    name: str
    sheet: str | None
    mapping: dict[str, Any]
    brand: str | None
    source: str | None
    zone: str
    now: float
    fingerprint: str
    """Equal for the same file read the same way."""
    batches_stored: int = 0
    all_stored: bool = False

    def path(self, workspace: Workspace) -> Path:
        return workspace.uploads / self.folder / "file"


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Rows make millions of tuples but no cycles. Collecting would take a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_rarely()
def store_file(task: Task, import_id: int, request: Request) -> None:
    path = request.path(task.workspace)
    if not path.exists():
        raise UserError(
            "The import of {name} was interrupted and its file is no longer here. Import it again.",
            name=request.name,
        )
    table = open_table(path, name=request.name, sheet=request.sheet)
    with task.commit() as connection:
        matcher = Matcher(settings.salt(connection), request.brand, request.source)
    zone = ZoneInfo(request.zone)
    now = datetime.fromtimestamp(request.now, zone)

    rows = 0
    task.report("store", rows, table.size_hint)
    batches = read_reviews(table, Mapping(**request.mapping), zone=zone, now=now)
    for number, batch in enumerate(batches, 1):
        # Batches that are already stored still pass through the matcher, which counts rows.
        comments = [matcher.comment(review) for review in batch.reviews]
        if number > request.batches_stored:
            with task.commit(request=asdict(replace(request, batches_stored=number))) as connection:
                counts = storing.store(connection, import_id, comments)
                counts = replace(counts, empty=batch.empty, rejected=len(batch.rejected))
                imports.count(connection, import_id, counts)
                imports.reject(connection, import_id, batch.rejected)
        rows += len(comments) + batch.empty + len(batch.rejected)
        task.report("store", rows, max(rows, table.size_hint))
    with task.commit(request=asdict(replace(request, all_stored=True))):
        pass
