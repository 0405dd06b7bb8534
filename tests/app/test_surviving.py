"""Real processes, killed at random and starved of disk."""

import random
import subprocess
import sys
import time
from datetime import datetime, timedelta

import psutil
import pytest

from db import comments, imports, jobs
from db.filters import Filters
from langnghe.importing import start_import
from langnghe.reading import guess_mapping, open_table
from langnghe.workspace import Workspace
from tests.browser.driving import free_port


def reviews(count):
    """Anonymous rows with many exact repeats, which only a right resume counts right."""
    chance = random.Random(0)
    openings = ["hàng đẹp", "giao quá chậm", "dùng tạm được", "rất thất vọng", "ưng lắm"]
    return [
        {
            "content": f"{chance.choice(openings)}, đơn {chance.randrange(400)}" if n % 50 else "",
            "date": datetime(2025, 1, 13) + timedelta(chance.randrange(10)),
            "rating": 5,
        }
        for n in range(count)
    ]


def outcome(workspace):
    with workspace.db.read() as connection:
        stored = [c._replace(match_key=0) for c in comments.stream(connection, Filters())]
        counts = [found.counts for found in imports.history(connection)]
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    return stored, counts


def heartbeats(workspace):
    with workspace.db.read() as connection:
        return [job.heartbeat for job in jobs.in_state(connection, "open")]


def launch(kind, path):
    arguments = {
        "cli": ["langnghe", "import", path, "--model", "compact"],
        "worker": ["langnghe.jobs.worker", "scoring"],
        "server": ["langnghe", "serve", "--port", str(free_port())],
    }[kind]
    return psutil.Popen(
        [sys.executable, "-m", *arguments], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    )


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


def kill_once(kind, path, workspace, chance):
    """Whether the kill came before the job's end."""
    before = heartbeats(workspace)
    with launch(kind, path) as process:
        if chance.random() < 0.9:  # The rest die while they start.
            wait_until(lambda: heartbeats(workspace) != before)
        time.sleep(chance.uniform(0, 1.2))
        children = [] if is_gone(process) else process.children()
        process.kill()
    wait_until(lambda: all(map(is_gone, children)))
    return bool(heartbeats(workspace))


def test_after_fifty_kills_the_result_equals_an_unbroken_run(
    tmp_path, monkeypatch, write_csv, import_rows, workspace, no_hub
):
    monkeypatch.setenv("STREAMLIT_SERVER_HEADLESS", "true")
    path = write_csv(reviews(65_000))
    import_rows(path)
    unbroken, table = outcome(workspace), open_table(path)
    chance, kills, rounds = random.Random(0), 0, 0
    while kills < 50:
        rounds += 1
        monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / f"round-{rounds}"))
        broken = Workspace.open()
        start_import(broken, path, table, guess_mapping(table), model="compact")
        while kills < 50 and kill_once(
            chance.choice(["cli", "cli", "worker", "worker", "server"]), path, broken, chance
        ):
            kills += 1
        subprocess.run([sys.executable, "-m", "langnghe", "summary"], check=True)
        assert outcome(broken) == unbroken


@pytest.mark.parametrize("room", [100_000, 3_000_000], ids=["for no copy", "for half an import"])
def test_a_full_disk_fails_visibly_and_costs_nothing_else(
    workspace, import_rows, write_csv, cli, room
):
    resource = pytest.importorskip("resource", reason="file size limits need a POSIX system")
    import_rows([{"content": "sản phẩm rất tốt"}])
    before, path = outcome(workspace), write_csv(reviews(50_000))

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert "disk may be full" in cli("import", path, fails=True, preexec_fn=fill_disk).stderr
    cli("summary")
    assert outcome(workspace) == before
    assert not list(workspace.uploads.iterdir())
    assert import_rows(path).counts.added == 49_000
