"""Claims, cancels, changes of model, and comments that break the model."""

import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path
from zoneinfo import ZoneInfo

import psutil
import pytest

import sentiment_core
from db import jobs
from db.analysis import zone_change
from db.engines.sqlite import Sqlite
from db.reviews import imports
from db.team import labels
from langnghe.ingest import importing
from langnghe.ingest.files import Review, guess_mapping, open_table
from langnghe.jobs.runner import JobRunner
from langnghe.models import model_choice
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError

pytestmark = pytest.mark.both_databases

ROWS = [{"content": f"sản phẩm rất tốt, rất ưng, số {n} nhé"} for n in range(150)]


@pytest.fixture
def start(workspace, write_csv):
    def start(rows=ROWS):
        table = open_table(path := write_csv(rows))
        return importing.start_import(workspace, path, table, guess_mapping(table), model="compact")

    return start


@pytest.fixture
def contrary_model(tmp_path):
    """The compact model with two labels swapped, so its scores are easy to tell apart."""
    folder = shutil.copytree(
        Path(sentiment_core.__file__).parent / "compact", tmp_path / "contrary"
    )
    config = json.loads((folder / "config.json").read_text())
    swap = {"negative": "positive", "positive": "negative", "neutral": "neutral"}
    config["id2label"] = {index: swap[label] for index, label in config["id2label"].items()}
    config["label2id"] = {label: int(index) for index, label in config["id2label"].items()}
    (folder / "config.json").write_text(json.dumps(config))
    return str(folder)


def test_a_running_job_is_not_taken_by_another_runner(workspace, start, stored):
    job, taken = start(), []
    with (
        JobRunner(workspace) as other,
        JobRunner(workspace, lambda *_: taken.append(other.run_next())) as runner,
    ):
        runner.finish(job.id)
    assert taken and not any(taken)
    assert len(stored()) == 150


def test_of_two_claims_on_one_job_one_wins(workspace, start):
    job = start()
    with workspace.db.write() as connection:
        assert [jobs.claim(connection, job, owner) for owner in "ab"] == [True, False]
        assert [jobs.beat(connection, job.id, owner) for owner in "ab"] == [True, False]


def test_asking_again_for_an_unfinished_import_is_the_same_job(workspace, start):
    assert start().id == start().id
    assert len(list(workspace.uploads.iterdir())) == 1


@pytest.mark.parametrize("author", ["lan", ""])
def test_a_file_imported_again_in_another_zone_adds_only_what_is_new(
    workspace, import_rows, author
):
    def rows(*hours):
        return [{"content": "tốt", "username": author, "date": f"2025-03-14 {h}:15"} for h in hours]

    import_rows(rows(10, 12))
    with workspace.db.write() as connection:
        zone_change.change_zone(connection, ZoneInfo("Asia/Tokyo"))
    assert [import_rows(rows(10, 12, 20)).counts.added for _ in range(2)] == [1, 0]
    # 18:15 in Vietnam is 20:15 in Tokyo, but that comment came after the change.
    assert import_rows(rows(18)).counts.added == 1


@pytest.mark.parametrize("when", ["load", "store", "score"])
def test_a_cancelled_import_leaves_nothing(workspace, start, import_rows, stored, when):
    import_rows(ROWS[:3])
    before, job = stored(), start()

    def cancel(stage, done, total):
        if stage == when:
            with workspace.db.write() as connection:
                jobs.ask_to_cancel(connection, job.id)

    with JobRunner(workspace, cancel) as runner, pytest.raises(UserError, match="cancelled"):
        runner.finish(job.id)
    assert stored() == before
    assert not list(workspace.uploads.iterdir())
    with workspace.db.read() as connection:
        assert len(imports.history(connection)) == 1


def test_a_cancelled_import_closes_its_file_first_as_windows_needs(workspace, start, monkeypatch):
    job, still_open = start(ROWS * 400), []

    def cancel(stage, done, total):
        if stage == "store" and done:
            with workspace.db.write() as connection:
                jobs.ask_to_cancel(connection, job.id)

    def look(workspace, folder):
        still_open.append([f.path for f in psutil.Process().open_files() if folder in f.path])

    monkeypatch.setattr(Workspace, "discard_upload", look)
    with JobRunner(workspace, cancel) as runner:
        runner.run_next()
    assert still_open == [[]]


def test_old_scores_show_until_the_new_model_is_done(
    workspace, import_rows, stored, contrary_model
):
    import_rows(ROWS)
    with workspace.db.write() as connection:
        labels.correct(connection, {stored()[0].id: "neutral"})
    before, meanwhile = stored(), []
    with JobRunner(
        workspace, lambda stage, *_: stage == "score" and meanwhile.append(stored())
    ) as runner:
        runner.finish(model_choice.switch(workspace, contrary_model).id)
    assert len(meanwhile) > 2
    assert all(seen == before for seen in meanwhile)
    assert [comment.sentiment for comment in stored()] == ["neutral"] + ["negative"] * 149


def test_a_change_of_model_during_an_import_scores_all_of_it(
    workspace, start, stored, contrary_model
):
    job, switched = start(), []

    def switch(stage, done, total):
        if stage == "score" and done and not switched:
            switched.append(model_choice.switch(workspace, contrary_model))

    with JobRunner(workspace, switch) as runner:
        while runner.run_next():
            pass
        runner.finish(job.id)
    assert [comment.sentiment for comment in stored()] == ["negative"] * 150


@pytest.mark.parametrize(
    ("meanwhile", "sentiment"),
    [("nothing", "negative"), ("another is chosen", "positive"), ("it fails", "positive")],
)
def test_the_dashboards_first_import_is_shown_before_the_default_model_is_ready(
    workspace, write_csv, stored, contrary_model, monkeypatch, meanwhile, sentiment
):
    default = "no such model" if meanwhile == "it fails" else contrary_model
    monkeypatch.setattr(model_choice, "DEFAULT", default)
    table = open_table(path := write_csv(ROWS[:3]))
    importing.start_import(workspace, path, table, guess_mapping(table))
    with JobRunner(workspace, is_background=True) as runner:
        assert runner.run_next()
        assert [comment.sentiment for comment in stored()] == ["positive"] * 3
        if meanwhile == "another is chosen":
            model_choice.switch(workspace, "compact")
        while runner.run_next(scoring=False) or runner.run_next():
            pass
    assert [comment.sentiment for comment in stored()] == [sentiment] * 3
    assert bool(model_choice.fallback_cause(workspace)) == (meanwhile == "it fails")


def test_an_import_that_names_another_model_is_refused(import_rows, stored, contrary_model):
    import_rows(ROWS[:3])
    with pytest.raises(UserError, match="langnghe models use"):
        import_rows(ROWS, model=contrary_model)
    assert len(stored()) == 3


def test_after_an_upgrade_every_text_is_scored_and_read_again(
    workspace, import_rows, stored, monkeypatch
):
    import_rows(ROWS)
    before = stored()
    with workspace.db.write() as connection:
        connection.exec_driver_sql("UPDATE models SET version = 'older'")
        connection.exec_driver_sql("UPDATE scores SET label = 'neutral'")
        connection.exec_driver_sql("UPDATE readings SET reasons = 'older'")
    monkeypatch.setattr("db.analysis.analyses.REVISION", "newer")
    model_choice.catch_up(workspace)
    with JobRunner(workspace) as runner:
        assert runner.run_next()
    assert stored() == before
    with workspace.db.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM scores").scalar() == 150


BREAKING_CLI = """
import os, sys
from langnghe.cli import main
from sentiment_core import Analyzer
predict = Analyzer.predict
def breaking(self, texts):
    if any("số 77 " in text for text in texts):
        {fault}
    return predict(self, texts)
Analyzer.predict = breaking
main()
"""


@pytest.mark.parametrize("fault", ["raise BaseException('panic')", "os._exit(9)"])
def test_a_comment_that_breaks_the_model_costs_only_its_own_score(write_csv, stored, fault):
    command = [sys.executable, "-c", BREAKING_CLI.format(fault=fault)]
    command += ["import", write_csv(ROWS), "--model", "compact"]
    runs = (subprocess.run(command, capture_output=True, encoding="utf-8") for _ in range(6))
    finished = next(run for run in runs if run.returncode == 0)
    assert "1 stored comments have no score" in finished.stderr
    assert [c.text for c in stored() if c.sentiment != "positive"] == [ROWS[77]["content"]]


def test_a_steady_feed_reaches_the_figures_and_starves_no_import(
    workspace, import_rows, write_csv, stored
):
    import_rows([{"content": "sản phẩm rất tốt"}])
    numbers = itertools.count()

    def send(*progress):
        number = next(numbers)
        assert number < 200, "the job never ends"
        importing.feed(workspace, [Review(f"giao chậm {number} ngày", review_id=str(number))])

    send()
    table = open_table(path := write_csv([{"content": "hộp bị móp"}]))
    importing.start_import(workspace, path, table, guess_mapping(table))
    with JobRunner(workspace, send) as runner:
        assert runner.run_next()
        assert stored(search="giao chậm 0")
        assert runner.run_next()
    assert stored(search="móp")


def test_a_small_addition_costs_the_same_in_a_larger_workspace(write_csv, monkeypatch):
    workspace, steps, connect = Workspace.open(), [], Sqlite.connect

    def counting(database):
        connection = connect(database)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def cost(number):
        with monkeypatch.context() as patch:
            patch.setattr(Sqlite, "connect", counting)
            watched = Workspace.locate()
            steps.clear()
            texts = [f"giao chậm {number} ngày", ROWS[1]["content"]]
            importing.feed(watched, [Review(text, review_id=str(number)) for text in texts])
            with JobRunner(watched) as runner:
                assert runner.run_next()
        return len(steps)

    costs = []
    for size in (150, 3000):
        rows = [{"content": f"sản phẩm số {n} rất tốt"} for n in range(1, size)]
        table = open_table(path := write_csv(rows))
        job = importing.start_import(workspace, path, table, guess_mapping(table), model="compact")
        with JobRunner(workspace) as runner:
            runner.finish(job.id)
        costs.append(cost(size))
    assert costs[1] < 1.3 * costs[0]


def test_a_feed_loads_the_model_once(workspace, import_rows, stored, contrary_model, monkeypatch):
    import_rows(ROWS[:3], model=contrary_model)
    loads, load = [], Analyzer.load
    monkeypatch.setattr(Analyzer, "load", lambda name, *rest: loads.append(name) or load(name))
    with JobRunner(workspace) as runner:
        for comment in ROWS[3:6]:
            importing.save_typed_comment(workspace, comment["content"], "", "")
            assert runner.run_next()
    assert loads.count(contrary_model) == 1
    assert [comment.sentiment for comment in stored()] == ["negative"] * 6
