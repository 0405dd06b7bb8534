"""What importing a file would do, without doing it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from db.reviews import imports
from db.reviews.imports import Counts, Import, Reading
from db.reviews.name_ids import NameIds
from langnghe.ingest.files import Batch, Mapping, Table, read_reviews
from langnghe.ingest.intake import Intake
from langnghe.workspace import Workspace

_MOST_ROWS = 20_000


class Forecast(NamedTuple):
    counts: Counts
    is_whole: bool
    """False if the file is so long that only its first rows were tried."""
    elsewhere: Counter[str]
    """Reviews that are already in under another brand or source than the typed one."""


def forecast(workspace: Workspace, table: Table, mapping: Mapping, reading: Reading) -> Forecast:
    zone = workspace.zone
    now = datetime.fromtimestamp(reading.crawled_at or 0, zone)
    batches = read_reviews(table, mapping, zone=zone, now=now)
    first = _joined(batches)
    is_whole = next(batches, None) is None
    with workspace.db.read() as connection:
        own = Import(
            max(imports.by_id(connection), default=0) + 1, table.name, "file", reading=reading
        )
        outcome = Intake(zone, lambda: [first]).work_out(connection, own, first)
        shown = NameIds(connection).shown
    typed = {kind: name for kind in ("brand", "source") if (name := getattr(reading, kind))}
    elsewhere = Counter(
        " · ".join(others)
        for row in (outcome.filed_under() if typed else ())
        if (
            others := [
                shown(kind, getattr(row, kind))
                for kind, name in typed.items()
                if shown(kind, getattr(row, kind)) != shown(kind, name)
            ]
        )
    )
    return Forecast(outcome.counts, is_whole, elsewhere)


def _joined(batches: Iterator[Batch]) -> Batch:
    """The first rows as one batch, since nothing is stored for a second one to find."""
    joined = next(batches)
    while len(joined.reviews) + joined.empty < _MOST_ROWS and (more := next(batches, None)):
        start = len(joined.reviews)
        joined = Batch(
            joined.reviews + more.reviews,
            joined.empty + more.empty,
            joined.rejected + more.rejected,
            joined.written + more.written,
            joined.formerly | {start + at: texts for at, texts in more.formerly.items()},
        )
    return joined
