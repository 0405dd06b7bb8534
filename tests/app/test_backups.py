"""Backups, restoring, and the database's format."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from db import jobs
from db.analysis import topics
from db.derived_tables import metadata
from db.reviews import imports
from db.team import campaigns
from db.upkeep import schema
from langnghe.jobs.runner import JobRunner
from langnghe.models import model_choice
from langnghe.workspace import Workspace
from sentiment_core import UserError

RELEASED = Path(__file__).parent / "released"
NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{latest}"

def upgrade():
    with op.batch_alter_table("comments", recreate="always") as comments:
        comments.add_column(sa.Column("extra", sa.Text))
    {then}
"""


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_FORMAT.format(latest=schema.known_formats()[-1], then=then)
        (folder / "versions/9000_next.py").write_text(source)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


@pytest.mark.both_databases
def test_the_migrations_build_the_declared_tables(workspace):
    with workspace.db.read() as connection:
        options = {"include_name": lambda name, *_: not str(name).startswith("word_index")}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize(
    ("workspace", "way"),
    [("sqlite", "opened"), ("sqlite", "restored"), ("postgres", "restored")],
    indirect=["workspace"],
)
def test_what_the_first_release_stored_is_whole(workspace, import_rows, stored, tmp_path, way):
    with closing(sqlite3.connect(old := tmp_path / "old.db")) as connection:
        connection.executescript((RELEASED / "0001.sql").read_text(encoding="utf-8"))
    if way == "restored":
        workspace.restore(old)
    else:
        old.replace(workspace.db.path)
        Workspace.open()

    def what_people_gave():
        fields = "text", "brand", "products", "rating", "correction", "status", "note"
        return [tuple(getattr(comment, field) for field in fields) for comment in stored()]

    note = "Đã gọi cho khách"
    given = [
        ("vải đẹp, giao hàng nhanh", "Sao", ["Áo khoác", "Áo thun"], 5, None, "new", None),
        ("giao quá chậm, khóa kéo bị hỏng", "Sao", ["Áo thun"], 1, None, "handling", note),
        *[("rất tốt", "Sao", ["Áo khoác"], 5, None, "new", None)] * 2,
        ("đóng gói sơ sài quá", "Mây", ["Túi tote"], 3, "neutral", "done", None),
        ("shop tư vấn nhiệt tình", "Mây", [], None, None, "new", None),
    ]
    assert what_people_gave() == given
    assert [c.sentiment[:3] for c in stored()] == ["pos", "neg", "pos", "pos", "neu", "pos"]
    assert stored(search="khoa keo") == stored(topic="Khóa kéo") == stored()[1:2]
    assert stored(since=date(2025, 3, 12), until=date(2025, 3, 12)) == stored()[2:4]
    assert workspace.zone.key == "Asia/Tokyo"
    assert model_choice.chosen(workspace).name == "compact"
    with workspace.db.read() as connection:
        assert [found.origin for found in imports.history(connection)] == ["api", "typed", "file"]
        assert [found.name for found in campaigns.every(connection)] == ["Sale 8/3"]
        assert [found.phrases for found in topics.own(connection)] == [["khóa kéo"]]

    with JobRunner(workspace) as runner:
        assert runner.run_next()  # A comment had been posted, and not scored yet.
    assert import_rows(RELEASED / "0001.csv").counts == imports.Counts(
        duplicates=6, empty=1, ratings=1
    )
    posted = ("hộp bị móp, rất thất vọng", "Sao", [], None, None, "new", None)
    assert what_people_gave() == [*given, posted]
    assert stored(topic="Khóa kéo") == stored()[1:2]
    assert stored(issue="late-delivery") == stored()[1:2]


def test_restore_brings_back_a_backup_and_keeps_what_it_replaced(workspace, import_rows, stored):
    import_rows([{"content": "sản phẩm rất tốt"}])
    early, backup = stored(), workspace.back_up()
    import_rows([{"content": "giao hàng quá chậm"}])
    late = stored()
    with workspace.db.read() as reader:
        reader.exec_driver_sql("SELECT * FROM texts").all()
        replaced = workspace.restore(backup)
    assert stored() == early
    workspace.restore(replaced)
    assert stored() == late
    assert execute(workspace.db.path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("kind", ["empty", "text", "truncated", "another program's", "newer"])
def test_a_bad_backup_changes_nothing(workspace, import_rows, stored, kind):
    import_rows([{"content": "sản phẩm rất tốt"}])
    before, backup = stored(), workspace.back_up()
    if kind == "newer":
        execute(backup, "UPDATE alembic_version SET version_num = '9999'")
    elif kind == "another program's":
        execute(backup, "DROP TABLE comments")
    else:
        whole = backup.read_bytes()
        backup.write_bytes({"empty": b"", "text": b"a,b\n" * 900, "truncated": whole[:9000]}[kind])
    with pytest.raises(UserError, match="newer" if kind == "newer" else "not a Lắng Nghe backup"):
        workspace.restore(backup)
    assert stored() == before


def test_a_backup_carries_models_of_any_name_and_writes_nowhere_else(workspace, home):
    (model := home / "models/mô hình (2)").mkdir(parents=True)
    (model / "config.json").write_text("{}")
    backup = workspace.back_up()
    shutil.rmtree(model)
    execute(backup, "INSERT INTO packed_models VALUES ('../../../planted', x'00')")
    workspace.restore(backup)
    assert (model / "config.json").read_text() == "{}"
    assert not list(home.parent.rglob("planted"))


@pytest.mark.parametrize("named", [{"request": {"folder": "../backups"}}, {"owner": "../a.txt"}])
def test_a_backup_whose_job_names_an_outside_path_is_refused(workspace, named):
    with workspace.db.write() as connection:
        jobs.enqueue(connection, "", "train", **named)
    with pytest.raises(UserError, match="not a Lắng Nghe backup"):
        workspace.restore(workspace.back_up())


def test_a_damaged_workspace_says_so_and_can_be_restored(workspace, import_rows, stored):
    import_rows([{"content": "sản phẩm rất tốt"}])
    before, backup = stored(), workspace.back_up()
    workspace.db.path.write_bytes(b"damaged" * 1000)
    with pytest.raises(UserError, match="langnghe restore"):
        Workspace.open()
    assert workspace.restore(backup).read_bytes() == b"damaged" * 1000
    # Windows would have refused to move a file that was left open.
    assert not [f for f in psutil.Process().open_files() if str(workspace.folder) in f.path]
    assert stored() == before


def test_a_newer_database_is_refused_untouched(workspace):
    execute(workspace.db.path, "UPDATE alembic_version SET version_num = '9999'")
    before = workspace.db.path.read_bytes()
    with pytest.raises(UserError, match="newer Lắng Nghe"):
        Workspace.open()
    assert workspace.db.path.read_bytes() == before


def test_a_migration_is_backed_up_first_and_loses_nothing(
    workspace, import_rows, stored, add_migration
):
    import_rows([{"content": "sản phẩm rất tốt", "product": "Áo"}])
    before, old_format = stored(), schema.known_formats()[-1]
    add_migration()
    Workspace.open()
    assert schema.stored_format(workspace.db) == "9000"
    assert stored() == before
    [backup] = workspace.backups.iterdir()
    assert execute(backup, "SELECT * FROM alembic_version") == [(old_format,)]


def test_a_migration_that_stops_midway_leaves_the_old_format(workspace, add_migration):
    before = execute(workspace.db.path, "SELECT sql FROM sqlite_master")
    add_migration(then="raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        Workspace.open()
    assert execute(workspace.db.path, "SELECT sql FROM sqlite_master") == before
