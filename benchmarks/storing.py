"""Rows read and stored a second, before scoring, beside pandas' read_csv and to_sql.

python -m benchmarks.storing [ROWS ...]
"""

import csv
import multiprocessing
import os
import random
import resource
import sqlite3
import sys
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from langnghe.demo import REVIEWS


def write_reviews(path: Path, rows: int) -> None:
    """Nearly all distinct, each with an id, an author and a time: the most work a row can need."""
    chance = random.Random(rows)
    with REVIEWS.open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    words = " ".join(texts).split()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["review_id", "username", "brand", "product", "rating", "date", "content"])
        for number in range(rows):
            moment = datetime(2024, 1, 1) + timedelta(seconds=chance.randrange(63_000_000))
            writer.writerow(
                [
                    f"r{number}",
                    f"user{chance.randrange(rows)}",
                    f"Brand {number % 5}",
                    f"Product {chance.randrange(500)}",
                    chance.randint(1, 5),
                    f"{moment:%d/%m/%Y %H:%M:%S}",
                    " ".join([chance.choice(texts), *chance.choices(words, k=3)]),
                ]
            )


class Stored(BaseException):
    """Stops the job where its scoring would begin."""


def ours(path: Path) -> float:
    from langnghe.ingest.files import guess_mapping, open_table
    from langnghe.ingest.importing import start_import
    from langnghe.jobs.runner import JobRunner
    from langnghe.workspace import Workspace

    def stop_at_scoring(stage: str, done: int, total: int) -> None:
        if stage == "score":
            raise Stored

    os.environ["LANGNGHE_HOME"] = str(path.with_suffix(".home"))
    workspace = Workspace.open()
    began = time.perf_counter()
    table = open_table(path)
    job = start_import(workspace, path, table, guess_mapping(table), model="compact")
    try:
        with JobRunner(workspace, stop_at_scoring) as runner:
            runner.finish(job.id)
    except Stored:
        return time.perf_counter() - began
    raise RuntimeError("Nothing was stored.")


def with_pandas(path: Path) -> float:
    """Told the columns and the date format; it cannot resume, undo or match a later import."""
    import pandas as pd

    began = time.perf_counter()
    frame = pd.read_csv(path)
    frame["date"] = pd.to_datetime(frame["date"], format="%d/%m/%Y %H:%M:%S")
    frame = frame.drop_duplicates(["brand", "content", "review_id"])
    frame = frame.drop_duplicates(["brand", "content", "username", "date"])
    frame.to_sql("comments", sqlite3.connect(path.with_suffix(".db")))
    return time.perf_counter() - began


def measured(way: Callable[[Path], float], path: Path) -> tuple[float, float]:
    seconds = way(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print("| rows | way | seconds | rows a second | peak MB |\n| --- | --- | --- | --- | --- |")
    for rows in map(int, sys.argv[1:] or ["100000", "1000000"]):
        with TemporaryDirectory() as folder:
            write_reviews(path := Path(folder) / "reviews.csv", rows)
            for name, way in (("Lắng Nghe", ours), ("pandas", with_pandas)):
                with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
                    seconds, peak = fresh_process.apply(measured, (way, path))
                print(f"| {rows:,} | {name} | {seconds:.1f} | {rows / seconds:,.0f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
