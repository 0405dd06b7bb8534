"""The first half of an import: file to stored comments."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from db import settings
from db.reviews import imports, storing
from langnghe.ingest import remembering
from langnghe.ingest.files import Mapping, open_table, read_reviews, with_sheets_alike
from langnghe.ingest.intake import Intake
from langnghe.ingest.overlap import WholeFile
from langnghe.task import Task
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
    sheets_alike: bool = False
    move: bool = False
    """Whether reviews that are already in take its brand and source."""
    batches_stored: int = 0
    all_stored: bool = False

    def path(self, workspace: Workspace) -> Path:
        return workspace.uploads / self.folder / "file"


def store_file(task: Task, import_id: int, request: Request) -> None:
    path = request.path(task.workspace)
    if not path.exists():
        raise UserError(
            "The import of {name} was interrupted and its file is no longer here. Import it again.",
            name=request.name,
        )
    table = open_table(path, name=request.name, sheet=request.sheet)
    if request.sheets_alike:
        table = with_sheets_alike(path, table)
    zone, mapping = ZoneInfo(request.zone), Mapping(**request.mapping)
    now = datetime.fromtimestamp(request.now, zone)
    file = remembering.file_key(path, table)
    reading = remembering.describe(table, mapping, file, request.brand, request.source, request.now)
    with task.commit() as connection:
        settings.make_salt(connection)
        if imports.get(connection, import_id).reading.file is None:
            rank = imports.top_rank(connection) if request.move else 0
            ranks = {f"{kind}_rank": rank for kind in ("brand", "source") if getattr(request, kind)}
            imports.describe(connection, import_id, **asdict(reading) | ranks)

    if reading.day_first is not None:  # It need not be found out again.
        mapping = replace(mapping, day_first=reading.day_first)
    whole, rows = WholeFile(zone, partial(read_reviews, table, mapping, zone=zone, now=now)), 0
    task.report("store", rows, table.size_hint)
    for number, batch in enumerate(whole.batches(), 1):
        if number > request.batches_stored:
            with task.commit(request=asdict(replace(request, batches_stored=number))) as connection:
                own = imports.get(connection, import_id)
                Intake(connection, own, batch, whole).store(connection)
        rows += batch.rows
        task.report("store", rows, max(rows, table.size_hint))
    with task.commit(request=asdict(replace(request, all_stored=True))) as connection:
        storing.drop_what_was_misread(connection, import_id)
