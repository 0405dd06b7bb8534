"""Scoring many files into Parquet parts, in one process and on a Dask cluster."""

from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from langnghe.batch import parquet_parts
from langnghe.batch.cluster import score_on_worker
from sentiment_core import Analyzer, UserError


@pytest.fixture
def partitions(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_parts, "PART_ROWS", 200)
    for year in (2024, 2025):
        (folder := tmp_path / f"reviews/year={year}").mkdir(parents=True)
        texts = [
            None if n % 97 == 0 else f"giao {'chậm' if n % 2 else 'nhanh'} {n}" for n in range(300)
        ]
        columns = {
            "content": texts,
            "day": [date(year, 1, 1)] * 300,
            "paid": [Decimal("1.50")] * 300,
        }
        pq.write_table(pa.table(columns), folder / "part.parquet", row_group_size=110)
    return tmp_path / "reviews"


def score(given, output, cluster=None, progress=lambda *_: None):
    return parquet_parts.score_files(
        [given], {}, None, Analyzer.load("compact"), output, cluster, progress
    )


def test_rows_types_and_partitions_are_kept_and_a_second_run_goes_on(partitions, tmp_path):
    output = tmp_path / "scored"
    assert score(partitions, output).rows == 600
    scored, given = pq.read_table(output), pq.read_table(partitions)
    assert scored.select(given.column_names).equals(given)
    texts, labels = scored["content"].to_pylist()[:200], scored["sentiment"].to_pylist()[:200]
    compact = Analyzer.load("compact")
    assert labels == [text and compact.predict([text])[0].label for text in texts]

    min(output.glob("*/*.parquet")).unlink()
    assert score(partitions, output).rows == 200
    assert pq.read_table(output).equals(scored)
    with pytest.raises(UserError, match="other results"):
        score(partitions / "year=2024", output)


def test_empty_parts_unfinished_parts_and_blank_last_rows(tmp_path):
    (folder := tmp_path / "reviews").mkdir()
    texts = pa.table({"content": ["rất tốt", None, "quá tệ", None, ""]})
    pq.write_table(texts, folder / "a.parquet")
    pq.write_table(texts.slice(0, 0), folder / "b.parquet")
    (folder / "_temporary").mkdir()
    pq.write_table(texts, folder / "_temporary/a.parquet")
    score(folder, tmp_path / "scored")
    labels = pq.read_table(tmp_path / "scored")["sentiment"].to_pylist()
    assert labels == ["positive", None, "negative", None, None]


def test_another_language_is_no_failure_of_the_model(tmp_path):
    texts = ["rất tốt", "Terrible quality, I will never buy here again", "", "quá tệ"]
    pq.write_table(pa.table({"content": texts}), tmp_path / "a.parquet")
    outcome = score(tmp_path / "a.parquet", tmp_path / "scored")
    assert (outcome.rows, outcome.without_text, outcome.failed) == (4, 2, 0)


def test_a_worker_with_another_version_refuses():
    with pytest.raises(UserError, match="another version"):
        score_on_worker("compact", "older", ["rất tốt"])


def test_a_cluster_that_loses_a_worker_gives_what_one_process_does(
    partitions, tmp_path, monkeypatch
):
    import psutil
    from distributed import LocalCluster

    monkeypatch.setattr(parquet_parts, "PART_ROWS", 30)
    score(partitions, tmp_path / "alone")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        victims = [psutil.Process(cluster.workers[0].pid)]

        def kill_midway(stage, done, total):
            if done > total / 3 and victims:
                victims.pop().kill()

        score(partitions, tmp_path / "shared", cluster.scheduler_address, kill_midway)
    assert not victims
    assert pq.read_table(tmp_path / "shared").equals(pq.read_table(tmp_path / "alone"))


def test_the_command_takes_several_files_of_any_kind(cli, write_csv, tmp_path):
    files = [write_csv([{"content": text, "code": "007"}]) for text in ("rất tốt", "quá tệ")]
    assert "need a folder" in cli("score", *files, "-o", tmp_path / "a.csv", fails=True).stderr
    cli("score", *files, "-o", tmp_path / "out", "--model", "compact")
    rows = pq.read_table(tmp_path / "out").to_pylist()
    assert [(row["code"], row["sentiment"]) for row in rows] == [
        ("007", "positive"),
        ("007", "negative"),
    ]
