"""Who may write to the database, and when."""

import re
import sqlite3
from pathlib import Path

import pytest

from db import settings
from langnghe.ingest import importing
from langnghe.workspace import Workspace
from sentiment_core import UserError

ROOT = Path(__file__).parents[2]


def test_no_page_command_or_route_opens_a_write_of_its_own():
    folders = ("pages", "langnghe/ui", "langnghe/cli", "langnghe/server")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    opening = re.compile(r"\.(write|altering|connect_to_write)\(\)")
    assert files
    assert [path.name for path in files if opening.search(path.read_text("utf-8"))] == []


def test_a_read_cannot_write(workspace):
    refused = pytest.raises(UserError, match="readonly")
    with refused, workspace.db.read() as connection:
        settings.put(connection, "zone", "UTC")


def test_every_writer_keeps_its_turn_until_it_can_checkpoint_no_more(
    workspace, import_rows, monkeypatch
):
    """Which rules out SQLite's WAL-reset bug: see docs/architecture.md."""
    turns_held = []
    changes = re.compile(r"BEGIN IMM|INSERT|UPDATE|DELETE|VACUUM(?! INTO)|PRAGMA (wal_|journal)")

    class Watched(sqlite3.Connection):
        def __init__(self, path, **options):
            super().__init__(path, **options)
            self.is_live, self.wrote = path == workspace.db.path, []
            self.set_trace_callback(lambda sql: changes.match(sql.strip()) and self.note(sql))

        def note(self, what):
            if self.is_live:
                self.wrote.append(what)
                with workspace.db.hold("writing") as was_free:
                    turns_held.append((what.split()[0].rstrip(";"), not was_free))

        def backup(self, target):
            target.note("restoring")
            super().backup(target)

        def close(self):
            if self.wrote:
                self.note("closing")
            super().close()

    monkeypatch.setattr(sqlite3, "connect", Watched)
    workspace.db.path.unlink()
    Workspace.open()
    import_rows([{"content": "sản phẩm rất tốt"}], brand="Sao")
    backup = workspace.back_up()
    importing.delete_brand(workspace, "Sao")
    workspace.restore(backup)
    assert {"PRAGMA", "BEGIN", "VACUUM", "restoring", "closing"} <= {what for what, _ in turns_held}
    assert [what for what, is_held in turns_held if not is_held] == []
