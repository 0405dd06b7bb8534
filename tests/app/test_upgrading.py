"""What release 0.2.0 stored, from the files beside its backup and its export."""

import csv
import gzip
import subprocess
import sys
import zlib
from datetime import date
from pathlib import Path

import pytest

from db.analysis.filters import Filters
from db.engines.sqlite import Sqlite
from db.reviews import rows
from db.tables import texts
from db.upkeep import copying, schema
from langnghe.ingest.correcting import edit_import
from langnghe.ingest.importing import undo_import
from langnghe.records.figures import summarise
from langnghe.workspace import Workspace
from sentiment_core import UserError

RELEASED = Path(__file__).parent / "released/0.2.0"
CASES = Path(__file__).parent / "cases"
# How each file was imported then.
OPTIONS = {
    "booking_liked_disliked.csv": {"rating_scale": 10},
    "listed.csv": {"brand": "Mây", "source": "Shopee"},
    "mfa.csv": {"day_first": False},
    "relanon1.csv": {"crawled_on": date(2025, 3, 15)},
    "scale10.csv": {"rating_scale": 10},
    "week1.csv": {"brand": "Mây"},
}
KILLED_MIDWAY = """
import os
from sqlalchemy import Engine, event
from langnghe.workspace import Workspace

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if "DROP TABLE listings" in statement:
        os._exit(9)

Workspace.open()
"""


@pytest.fixture
def backup(tmp_path):
    (path := tmp_path / "old.db").write_bytes(
        gzip.decompress((RELEASED / "backup.db.gz").read_bytes())
    )
    return path


@pytest.fixture
def go_back(workspace, backup):
    """Leaves the workspace's database as that release left it."""

    def go():
        if isinstance(workspace.db, Sqlite):
            backup.replace(workspace.db.path)
            return
        with workspace.db.write() as connection:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        schema.migrate(workspace.db, "0001")
        copying.into_postgres(Sqlite(backup), workspace.db)

    return go


def export_of(workspace, path):
    from langnghe.export.comment_table import export_comments

    export_comments(workspace, Filters(), path, lambda *_: None)
    return what_people_gave(path)


def what_people_gave(export):
    kept = "text brand product other_products source variant posted_at approximate_date rating"
    kept += " reference correction status note match_key"
    with export.open(encoding="utf-8-sig", newline="") as file:
        return [{name: row[name] for name in kept.split()} for row in csv.DictReader(file)]


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["opened", "restored"])
def test_it_opens_whole_and_its_files_and_export_add_nothing(
    workspace, go_back, backup, import_rows, stored, tmp_path, way
):
    if way == "restored":
        workspace.restore(backup)
    else:
        go_back()
        Workspace.open()
    exported = what_people_gave(RELEASED / "export.csv")
    assert import_rows(RELEASED / "export.csv").counts.duplicates == len(exported) == 44
    assert export_of(workspace, tmp_path / "new.csv") == exported
    assert summarise(workspace, Filters()).ratings == sum(bool(r["rating"]) for r in exported)

    work = {c.id: (c.correction, c.note) for c in stored()}
    for path in sorted((RELEASED / "files").iterdir()):
        # Once with no brand or source, as what was typed must not matter.
        options = OPTIONS.get(path.name, {}) | ({"brand": None} if way == "opened" else {})
        assert import_rows(path, **options).counts.added == 0, path.name
    assert {c.id: (c.correction, c.note) for c in stored()} == work
    assert len(stored(brands=("Mây",))) == 9


def test_its_reviews_can_be_edited_and_its_imports_corrected(
    workspace, backup, import_rows, stored
):
    workspace.restore(backup)
    edit = import_rows(CASES / "edit2.csv")
    assert (edit.counts.added, edit.counts.edited) == (0, 1)
    [edited] = stored(search="đổi máy mới")
    assert (edited.rating, edited.status, edited.note) == (5, "done", "Đã đổi máy")

    edit_import(workspace, 4, brand="Sao")
    undo_import(workspace, edit.id)
    assert [(c.id, c.rating) for c in stored(brands=("Sao",))] == [(edited.id, 1)]
    with pytest.raises(UserError, match="Import its file again"):
        edit_import(workspace, 8, day_first=True)
    assert import_rows(RELEASED / "files/mfa.csv", day_first=True).counts.added == 0


@pytest.mark.both_databases
def test_a_killed_upgrade_leaves_the_old_format_and_the_next_start_finishes(
    workspace, go_back, import_rows, tmp_path
):
    go_back()
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY], check=False).returncode == 9
    assert schema.stored_format(workspace.db) == "0001"
    with workspace.db.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM listings").scalar() == 45
    Workspace.open()
    assert import_rows(RELEASED / "export.csv").counts.added == 0
    assert export_of(workspace, tmp_path / "new.csv") == what_people_gave(RELEASED / "export.csv")


@pytest.mark.both_databases
def test_its_texts_are_found_however_they_are_spaced(workspace, go_back):
    go_back()
    with workspace.db.write() as connection:
        old = {"id": 999, "checksum": zlib.crc32(b"hang\n  dep"), "body": "hang\n  dep"}
        connection.execute(texts.insert().values(old))
    with Workspace.open().db.read() as connection:
        assert rows.texts_like(connection, {"hang dep"}) == {999: "hang dep"}
        assert rows.text_ids(connection, {"hang\n  dep", "hang dep"}) == {"hang\n  dep": 999}
