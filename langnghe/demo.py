"""Made-up, model-written reviews of a made-up brand, dated back from the day they are loaded."""

import csv
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from db import jobs
from db.reviews import imports
from langnghe.export.spreadsheets import write_table
from langnghe.ingest import importing
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.workspace import Workspace

BRAND = "Mây Ngàn (demo)"
REVIEWS = Path(__file__).with_name("demo.csv")
_COPIED = ["product", "source", "rating", "text"]


def load_demo(workspace: Workspace) -> jobs.Job:
    now = datetime.now(workspace.zone).replace(microsecond=0)
    with REVIEWS.open(encoding="utf-8", newline="") as file:
        reviews = list(csv.DictReader(file))
    rows = ([_posted(review, now), *(review[column] for column in _COPIED)] for review in reviews)
    with TemporaryDirectory(dir=workspace.uploads) as scratch:
        path = Path(scratch) / REVIEWS.name
        write_table(path, ["date", *_COPIED], rows)
        table = open_table(path)
        return importing.start_import(
            workspace, path, table, guess_mapping(table), brand=BRAND, origin="demo"
        )


def _posted(review: dict[str, str], now: datetime) -> str:
    """Today's are spread over the part of the day that has passed."""
    midnight, days = now.replace(hour=0, minute=0, second=0), int(review["days_ago"])
    day = timedelta(1) if days else now - midnight
    moment = midnight - timedelta(days) + day * int(review["hour"]) / 24
    return moment.isoformat(timespec="seconds")


def demo_imports(workspace: Workspace) -> list[imports.Import]:
    with workspace.db.read() as connection:
        return imports.of_origin(connection, "demo")


def remove_demo(workspace: Workspace) -> None:
    for found in demo_imports(workspace):
        importing.undo_import(workspace, found.id)
