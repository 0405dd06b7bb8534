"""What a job that fails leaves behind, and what the next command makes of it."""

import itertools
import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from db import jobs
from db.analysis import facts
from db.engines.database import cannot_write
from db.reviews import deleting, imports
from langnghe.cli.opening import open_up_to_date
from langnghe.ingest import importing
from langnghe.ingest.files import Review, guess_mapping, open_table
from langnghe.insights import alerts
from langnghe.jobs.runner import JobRunner
from langnghe.pipeline import steps
from sentiment_core import Analyzer, UserError
from tests.app.test_surviving import wait_until

ROWS = [{"content": f"sản phẩm số {n} rất tốt"} for n in range(1, 4)]


@pytest.mark.parametrize(
    ("module", "step"), [(alerts, "bring_up_to_date"), (deleting, "delete_demo")]
)
def test_a_fault_after_counting_keeps_the_import(import_rows, stored, monkeypatch, module, step):
    monkeypatch.setattr(module, step, lambda *_: 1 / 0)
    assert import_rows(ROWS).counts.added == 3
    assert [comment.sentiment for comment in stored()] == ["positive"] * 3


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("module", "step"), [(Analyzer, "predict"), (steps, "discover_issues"), (facts, "refresh")]
)
def test_a_fault_after_storing_keeps_the_rows_for_the_next_command(
    import_rows, stored, monkeypatch, module, step
):
    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"ZeroDiv.*rows are kept"):
        patch.setattr(module, step, lambda *_: 1 / 0)
        import_rows(ROWS)
    assert stored() == []
    open_up_to_date()
    assert [comment.sentiment for comment in stored()] == ["positive"] * 3


@pytest.mark.both_databases
def test_whenever_the_disk_fills_an_import_is_kept_or_not_as_was_told(
    workspace, write_csv, import_rows, stored, monkeypatch
):
    table = open_table(path := write_csv(ROWS))
    write, outcomes = type(workspace.db).write, []

    @contextmanager
    def filling(database, **options):
        with write(database, **options) as connection:
            yield connection
            if next(writes) >= room:
                raise cannot_write(workspace.folder, "full")

    for room in itertools.count():
        job = importing.start_import(workspace, path, table, guess_mapping(table), model="compact")
        writes = itertools.count()
        with monkeypatch.context() as patch, JobRunner(workspace) as runner:
            patch.setattr(type(workspace.db), "write", filling)
            try:
                runner.finish(job.id)
                is_kept = True
            except UserError as error:
                is_kept = "rows are kept" in str(error)
        outcomes.append(is_kept)
        if not is_kept and room % 4 == 3:  # Some people try again at once.
            assert import_rows(path).counts.added == 3, room
            is_kept = True
        open_up_to_date()
        assert len(stored()) == 3 * is_kept, room
        assert not list(workspace.uploads.iterdir())
        with workspace.db.write() as connection:
            assert not jobs.in_state(connection, "open")
            history = imports.history(connection)
            assert len(history) == is_kept
            for found in history:
                deleting.delete_import(connection, found.id)
        if next(writes) <= room:
            break
    assert outcomes == sorted(outcomes)
    assert outcomes.count(False) > 3 and outcomes.count(True) > 10


FAILING_WORKER = """
from db.reviews import deleting
from langnghe.insights import alerts
from langnghe.jobs import worker
from langnghe.pipeline import sending
alerts.bring_up_to_date = sending.send_new_alerts = deleting.erase_remains = lambda _: 1 / 0
worker._work("scoring")
"""


def test_the_worker_outlives_its_chores(workspace, write_csv, stored, tmp_path):
    log, command = tmp_path / "stderr", [sys.executable, "-c", FAILING_WORKER]
    table = open_table(path := write_csv(ROWS))
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors) as worker,
    ):
        wait_until(lambda: b"Sending alerts failed" in log.read_bytes() or worker.poll())
        assert worker.poll() is None
        importing.start_import(workspace, path, table, guess_mapping(table), model="compact")
        wait_until(lambda: b"The comments are all kept" in log.read_bytes() or worker.poll())
        assert len(stored()) == 3


def test_accepted_comments_are_in_the_summary_without_a_server(workspace, import_rows, cli):
    import_rows(ROWS)
    importing.feed(workspace, [Review("giao quá chậm", review_id="1")])
    assert json.loads(cli("summary", "--json").stdout)["negative"] == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("job_was", ["begun by a dead worker", "failed", "for a typed comment"])
def test_the_next_command_counts_what_was_accepted(
    workspace, import_rows, stored, monkeypatch, job_was
):
    import_rows(ROWS)
    if job_was == "for a typed comment":
        importing.save_typed_comment(workspace, "giao quá chậm", "", "")
    else:
        importing.feed(workspace, [Review("giao quá chậm", review_id="1")])
    if job_was == "failed":
        with monkeypatch.context() as patch, JobRunner(workspace) as runner:
            patch.setattr(Analyzer, "predict", lambda *_: 1 / 0)
            runner.run_next()
    elif job_was == "begun by a dead worker":
        with workspace.db.write() as connection:
            jobs.claim(connection, jobs.in_state(connection, "open")[0], "dead")
    assert len(stored()) == 3
    open_up_to_date()
    assert stored()[3].sentiment == "negative"
    with workspace.db.read() as connection:
        assert not facts.any_uncounted(connection)
