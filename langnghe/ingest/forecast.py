"""What importing a file would do, without doing it."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from db.reviews import imports
from db.reviews.imports import Counts, Import, Reading
from db.reviews.name_ids import NameIds
from langnghe.ingest.files import Batch, Mapping, Table, read_reviews
from langnghe.ingest.intake import Intake
from langnghe.ingest.overlap import WholeFile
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
    # The first rows are tried as one batch, since nothing is stored for a second one to find.
    first = next(batches)
    while first.rows < _MOST_ROWS and (more := next(batches, None)):
        first = Batch(
            first.reviews + more.reviews, first.empty + more.empty, first.rejected + more.rejected
        )
    with workspace.db.read() as connection:
        next_id = max(imports.by_id(connection), default=0) + 1
        own = Import(next_id, table.name, "file", reading=reading)
        intake = Intake(connection, own, first, WholeFile(zone, lambda: [first]))
        shown = NameIds(connection).shown
    typed = {k: shown(k, name) for k in ("brand", "source") if (name := getattr(reading, k))}
    elsewhere = Counter[str]()
    for row in intake.repeated() if typed else ():
        filed = {kind: shown(kind, getattr(row, kind)) for kind in typed}
        if others := [name for kind, name in filed.items() if name != typed[kind]]:
            elsewhere[" · ".join(others)] += 1
    return Forecast(intake.counts, next(batches, None) is None, elsewhere)
