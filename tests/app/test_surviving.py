"""Imports that are killed, interrupted and starved of disk."""

import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

import psutil
import pytest

from db import jobs
from db.analysis.filters import Filters
from db.engines.sqlite import Sqlite
from db.reviews import comments, imports
from langnghe.ingest.files import Table, guess_mapping, open_table
from langnghe.ingest.importing import start_import
from langnghe.jobs.runner import JobRunner
from langnghe.workspace import Workspace
from tests.browser.driving import server


def reviews(count, orders):
    """Anonymous rows with many exact repeats, which only a right resume counts right."""
    chance = random.Random(0)
    openings = ["hàng đẹp", "giao quá chậm", "dùng tạm được", "rất thất vọng", "ưng lắm"]
    return [
        {
            "content": f"{chance.choice(openings)}, đơn {chance.randrange(orders)}"
            if n % 50
            else "",
            "date": datetime(2025, 1, 13) + timedelta(chance.randrange(10)),
            "rating": 5,
        }
        for n in range(count)
    ]


def outcome(workspace):
    with workspace.db.read() as connection:
        stored = [
            c._replace(match_key=0, remarks=[(r.start, r.end, r.issue.code) for r in c.remarks])
            for c in comments.stream(connection, Filters())
        ]
        counts = [found.counts for found in imports.history(connection)]
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    return stored, counts


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_dying_before_any_one_commit_loses_and_doubles_nothing(
    write_csv, import_rows, workspace, tmp_path, monkeypatch
):
    class Death(BaseException):
        pass

    chunks, write, commits = Table.chunks, Sqlite.write, []

    @contextmanager
    def dying(database, **options):
        with write(database, **options) as connection:
            yield connection
            commits.append(None)
            if len(commits) == fatal:
                raise Death

    monkeypatch.setattr(Table, "chunks", lambda table, size=40: chunks(table, size))
    # Or a slow machine would add commits that hold nothing but the progress.
    monkeypatch.setattr("langnghe.task._REPORT_EVERY_SECONDS", 600)
    empty = shutil.copy(workspace.db.path, tmp_path)
    import_rows(path := write_csv(reviews(130, orders=2)))
    unbroken, table = outcome(workspace), open_table(path)
    mapping = guess_mapping(table)
    for fatal in itertools.count(1):
        shutil.copy(empty, workspace.db.path)
        start_import(workspace, path, table, mapping, model="compact")
        commits.clear()
        with monkeypatch.context() as patch, suppress(Death), JobRunner(workspace) as runner:
            patch.setattr(Sqlite, "write", dying)
            runner.run_next()
        with JobRunner(workspace) as runner:
            has_resumed = runner.run_next()
        assert outcome(workspace) == unbroken, f"after dying at commit {fatal}"
        if not has_resumed:
            break
    assert fatal > 15


def test_after_real_kills_the_result_equals_an_unbroken_run(
    write_csv, import_rows, workspace, cli, tmp_path, monkeypatch
):
    import_rows(path := write_csv(reviews(1000, orders=40)))
    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "Nguyễn Lan"))
    broken, table = Workspace.open(), open_table(path)
    start_import(broken, path, table, guess_mapping(table), model="compact")
    command = [sys.executable, "-m", "tests.small_batches", "import", path, "--model", "compact"]
    for stage, commit in {"store": 5, "score": 3, "count": 2}.items():
        subprocess.run(command, env=os.environ | {"KILL_AT": f"{stage} {commit}"}, check=False)
        with broken.db.read() as connection:
            assert [job.stage for job in jobs.in_state(connection, "open")] == [stage]
    assert "Finishing the import" in cli("summary").stderr
    assert outcome(broken) == outcome(workspace)


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group, as a POSIX terminal does")
@pytest.mark.parametrize("way", ["Ctrl+C", "killed"])
def test_the_server_takes_its_worker_with_it_without_a_traceback(tmp_path, no_hub, way):
    log = tmp_path / "stderr"
    with log.open("wb") as errors, server(stderr=errors, start_new_session=True) as address:
        wait_until(lambda: f"Lắng Nghe: {address}\n".encode() in log.read_bytes())
        [serving] = [p for p in psutil.Process().children() if "serve" in p.cmdline()]
        wait_until(serving.children)
        [worker] = serving.children()
        wait_until(lambda: "langnghe.jobs.worker" in worker.cmdline())
        if way == "killed":
            serving.kill()
        else:
            os.killpg(serving.pid, signal.SIGINT)
        wait_until(lambda: is_gone(serving) and is_gone(worker))
    assert b"Traceback" not in log.read_bytes()


@pytest.mark.parametrize("room", [100_000, 1_000_000], ids=["for no copy", "for half an import"])
def test_a_full_disk_fails_visibly_and_costs_nothing_else(
    workspace, import_rows, write_csv, cli, room
):
    resource = pytest.importorskip("resource", reason="file size limits need a POSIX system")
    import_rows([{"content": "sản phẩm rất tốt"}])
    before, path = outcome(workspace), write_csv(reviews(8000, orders=10))

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert "disk may be full" in cli("import", path, fails=True, preexec_fn=fill_disk).stderr
    cli("summary")
    assert outcome(workspace) == before
    assert not list(workspace.uploads.iterdir())
    assert import_rows(path).counts.added == 7840
