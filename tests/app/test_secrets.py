"""What other users of the computer, and whoever gets a backup, cannot read."""

import os
import sqlite3
from contextlib import closing

import pytest

from db import settings
from db.engines.sqlite import Sqlite
from db.upkeep import schema
from langnghe.access import Access
from langnghe.pipeline import sending
from langnghe.workspace import Workspace
from tests.app.test_backups import RELEASED

TOKEN = b"zqxwvk"
SENDING = {"addresses": ["json://hook.invalid/zqxwvk"], "language": "en"}
with_permissions = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


def holding_the_token(folder):
    return [
        path.name for path in folder.rglob("*") if path.is_file() and TOKEN in path.read_bytes()
    ]


def save_as_first_release(path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / "0001.sql").read_text(encoding="utf-8"))
    with Sqlite(path).write() as connection:
        # Debian's SQLite wipes what it frees, and most users' does not.
        connection.exec_driver_sql("PRAGMA secure_delete = OFF")
        settings.put(connection, "sending", {"addresses": SENDING["addresses"] * 900})
        settings.put(connection, "sending", SENDING)
    return path


@with_permissions
@pytest.mark.parametrize("has_other_uses", [False, True])
def test_a_folder_that_was_open_to_others_is_closed(home, has_other_uses):
    save_as_first_release(home / "langnghe.db").chmod(0o644)
    theirs = {home, home / "photos"} if has_other_uses else set()
    for folder in (home, home / "models", home / "backups", home / "uploads", *theirs):
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
    with Workspace.open().db.write() as connection:
        settings.put(connection, "zone", "UTC")
        assert (home / "langnghe.db-wal").exists()
        assert {path for path in (home, *home.iterdir()) if path.stat().st_mode & 0o077} == theirs


@with_permissions
def test_a_new_database_is_private_from_the_start(home):
    (home / "photos").mkdir(parents=True)
    assert Workspace.open().db.path.stat().st_mode & 0o777 == 0o600


def test_addresses_are_in_no_database_or_backup_and_outlive_other_changes(workspace, home, cli):
    backup = workspace.back_up()
    sending.set_addresses(workspace, SENDING["addresses"], "en")
    workspace.back_up()
    workspace.restore(backup)
    Access.change(lambda access: access.with_password("một mật khẩu dài").with_allowed(["@a.test"]))
    cli("sign-in", "off")
    assert holding_the_token(home) == ["access.json"]
    assert Access.load() == Access(sending=SENDING)


@pytest.mark.parametrize("way", ["opened", "restored", "restored over"])
def test_an_old_databases_addresses_move_and_leave_no_trace(home, tmp_path, way):
    old = save_as_first_release(tmp_path / "old.db" if way == "restored" else home / "langnghe.db")
    if way == "restored over":
        schema.migrate(Sqlite(old := tmp_path / "empty.db"))
    if way != "opened":
        Workspace.locate().restore(old)
    workspace = Workspace.open()
    assert Access.load().sending == SENDING
    assert list(workspace.backups.iterdir())
    assert holding_the_token(home) == ["access.json"]
    assert workspace.zone.key == ("Asia/Ho_Chi_Minh" if way == "restored over" else "Asia/Tokyo")


def test_an_old_backup_does_not_turn_sending_back_on(workspace, home, tmp_path):
    sending.set_addresses(workspace, [], "vi")
    workspace.restore(save_as_first_release(tmp_path / "old.db"))
    assert sending.addresses() == holding_the_token(home) == []


def test_on_postgres_the_server_takes_the_addresses_and_not_a_worker(
    postgres_url, home, cli, monkeypatch
):
    monkeypatch.setenv("LANGNGHE_DATABASE_URL", postgres_url)
    schema.migrate(database := Workspace.locate().db, "0001")
    with database.write() as connection:
        settings.put(connection, "sending", SENDING)
        settings.put(connection, "zone", "Asia/Tokyo")
    assert "start the server first" in cli("worker", fails=True).stderr

    assert Workspace.open().zone.key == "Asia/Tokyo"
    assert Access.load().sending == SENDING
    assert holding_the_token(home) == ["access.json"]
    with database.read() as connection:
        assert settings.get(connection, "sending") is None
