"""What only a shared database has: moving into it, backing it up, and workers that help."""

import json
import os
import subprocess
import sys
from datetime import date

import pytest

from db import jobs
from db.analysis import scores
from db.analysis.filters import Filters
from db.reviews import comments
from db.team import campaigns, labels
from langnghe.ingest import importing
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.jobs import extra_worker
from langnghe.jobs.runner import JobRunner
from langnghe.workspace import Workspace
from sentiment_core import UserError
from tests.app.test_asking import REVIEWS
from tests.postgres import POOLER, pooled

on_postgres = pytest.mark.parametrize("workspace", ["postgres"], indirect=True)


def everything(workspace):
    with workspace.db.read() as connection:
        found = [list(comments.stream(connection, Filters(search=s))) for s in ("", "dang nhap")]
        return found, campaigns.every(connection), scores.shown_model(connection)


def start(workspace, path):
    table = open_table(path)
    return importing.start_import(workspace, path, table, guess_mapping(table), model="compact")


def test_a_workspace_moves_in_whole_and_its_backup_opens_in_sqlite(
    workspace, import_rows, stored, cli, postgres_url, monkeypatch, write_csv, tmp_path
):
    import_rows([*REVIEWS, {"content": "tab\tvà \\N, 100% 😍", "brand": "Sao"}])
    with workspace.db.write() as connection:
        labels.correct(connection, {stored()[0].id: "neutral"})
        campaigns.add(connection, "Tết", date(2025, 1, 20), date(2025, 2, 2))
    before = everything(workspace)
    assert "Set LANGNGHE_DATABASE_URL" in cli("move-to-postgres", fails=True).stderr

    monkeypatch.setenv("LANGNGHE_DATABASE_URL", postgres_url)
    cli("move-to-postgres")
    moved = Workspace.open()
    assert everything(moved) == before
    assert "already holds" in cli("move-to-postgres", fails=True).stderr
    more = write_csv([*REVIEWS, {"content": "quá tệ", "brand": "Mới"}])
    assert json.loads(cli("import", more, "--json").stdout)["added"] == 1

    workspace.restore(moved.back_up(tmp_path / "backup.db"))
    assert everything(workspace) == everything(moved) != before
    with workspace.db.read() as connection:  # NULL has not become JSON's null.
        assert set(connection.exec_driver_sql("SELECT error FROM jobs").scalars()) == {None}


def test_a_workspace_works_through_pgbouncer(postgres_url, monkeypatch, write_csv):
    if not POOLER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    with pooled(postgres_url) as address:
        monkeypatch.setenv("LANGNGHE_DATABASE_URL", address)
        with JobRunner(workspace := Workspace.open()) as runner:
            runner.finish(start(workspace, write_csv(REVIEWS)).id)
        assert len(everything(workspace)[0][0]) == len(REVIEWS)
        with workspace.db.read() as connection:
            assert connection.exec_driver_sql("SHOW jit").scalar() == "off"
        with workspace.db.hold("one") as first, workspace.db.hold("one") as second:
            assert (first, second) == (True, False)


@pytest.mark.parametrize("url", ["mysql://a:secret@b/c", "secret", "postgresql://a:secret@{}/c"])
def test_a_wrong_address_gets_one_message_without_its_password(url, monkeypatch, no_hub):
    monkeypatch.setenv("LANGNGHE_DATABASE_URL", url.format(os.environ["HF_ENDPOINT"][7:]))
    with pytest.raises(UserError, match=r"(?i)postgresql") as refusal:
        Workspace.open()
    assert "secret" not in str(refusal.value)


@on_postgres
def test_an_import_is_left_to_the_machine_that_has_its_file(workspace, write_csv, tmp_path):
    job = start(workspace, write_csv(REVIEWS))
    with JobRunner(Workspace(tmp_path / "other machine", workspace.db)) as runner:
        assert not runner.run_next()
    with JobRunner(workspace) as runner:
        assert [waiting.id for waiting in runner.unclaimed(scoring=True)] == [job.id]


@pytest.mark.both_databases
def test_a_helper_takes_the_blocks_that_the_owner_does_not_hold(workspace, write_csv, stored):
    job = start(
        workspace, write_csv([{"content": f"giao hàng chậm quá, đơn {n}"} for n in range(2500)])
    )
    left = []

    def watch(stage, done, total):
        if stage == "score" and done and not left:  # Inside the first block.
            extra_worker.help_once(workspace)
            with workspace.db.read() as connection:
                left.append(scores.left_to_score(connection, scores.shown_model(connection)).total)

    with JobRunner(workspace, watch) as runner:
        runner.finish(job.id)
    assert 0 < left[0] < 1000
    assert sum(bool(comment.sentiment and comment.topics) for comment in stored()) == 2500


@on_postgres
def test_workers_share_an_import_and_one_may_die(workspace, write_csv, stored):
    command = [sys.executable, "-m", "langnghe", "worker"]
    workers = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(2)]
    try:
        for worker in workers:
            assert b"Helping" in worker.stderr.readline()
        job = start(
            workspace, write_csv([{"content": f"giao hàng chậm quá, đơn {n}"} for n in range(4000)])
        )
        with JobRunner(
            workspace, lambda s, done, _: s == "score" and done > 500 and workers[0].kill()
        ) as runner:
            runner.finish(job.id)
        assert workers[1].poll() is None
    finally:
        for worker in workers:
            worker.kill()
            worker.communicate()
    assert sum(bool(comment.sentiment and comment.topics) for comment in stored()) == 4000
    with workspace.db.read() as connection:
        assert jobs.in_state(connection, "open") == []
