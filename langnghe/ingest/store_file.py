"""The first half of an import: file to stored comments."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from db import settings
from db.engines.database import Connection
from db.reviews import imports, storing
from langnghe.ingest.files import Mapping, Review, open_table, read_reviews, with_sheets_alike
from langnghe.ingest.matching import Matcher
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


def _matching(connection: Connection, request: Request) -> Callable[[Review], storing.NewComment]:
    """A file's times depend on the zone, so a row is also matched as former zones read it."""
    new_matcher = partial(Matcher, settings.salt(connection), request.brand, request.source)
    matcher, zone = new_matcher(), ZoneInfo(request.zone)
    former = [
        (new_matcher(), ZoneInfo(name), last_comment)
        for name, last_comment in settings.former_zones(connection).items()
    ]

    def comment_of(review: Review) -> storing.NewComment:
        comment = matcher.comment(review)
        if not former or review.posted_at is None:
            return comment
        written = datetime.fromtimestamp(review.posted_at, zone)
        keys = []
        for then, old_zone, last_comment in former:
            as_read = review._replace(posted_at=int(written.replace(tzinfo=old_zone).timestamp()))
            keys += [(key, last_comment) for key in then.comment(as_read).keys]
        return comment._replace(former_keys=tuple(keys))

    return comment_of


@_collecting_rarely()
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
    with task.commit() as connection:
        comment_of = _matching(connection, request)
    zone = ZoneInfo(request.zone)
    now = datetime.fromtimestamp(request.now, zone)

    rows = 0
    task.report("store", rows, table.size_hint)
    batches = read_reviews(table, Mapping(**request.mapping), zone=zone, now=now)
    for number, batch in enumerate(batches, 1):
        # Batches that are already stored still pass through the matcher, which counts rows.
        comments = list(map(comment_of, batch.reviews))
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
