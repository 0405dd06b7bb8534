"""Builds workspaces of 1,000, 100,000 and one million comments, and times the imports.

python -m benchmarks.workspaces DATA_FOLDER OUT_FOLDER
"""

import csv
import os
import random
import shutil
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

from db import settings
from db.analysis import facts
from db.derived_tables import metadata
from langnghe.ingest.files import guess_mapping, open_table, rows_with_text
from langnghe.insights import alerts
from langnghe.workspace import Workspace

FEW, COMMENTS = 1_000, 100_000
COPIES = 10


def write_reviews(data: Path, path: Path, size: int) -> None:
    """Real, distinct texts, spread over two years, 5 brands, 200 products and 3 sources."""
    texts: set[str] = set()
    for source in sorted((data / "train").glob("*.csv")):
        table = open_table(source)
        texts.update(text for _, text in rows_with_text(table, guess_mapping(table)) if text)
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["brand", "product", "source", "date", "rating", "content"])
        for text in chance.sample(sorted(texts), size):
            product = int(200 * chance.random() ** 2)
            moment = datetime(2024, 1, 1) + timedelta(seconds=chance.randrange(63_000_000))
            source_name = chance.choice(["Shopee", "Lazada", "Tiki"])
            writer.writerow(
                [
                    f"Brand {product % 5}",
                    f"Product {product}",
                    source_name,
                    moment,
                    chance.randint(1, 5),
                    text,
                ]
            )


def multiply(workspace: Workspace) -> None:
    """Copies each comment as a text of its own, on another day, without scoring it again."""
    shifted = {"id", "text_id", "comment_id"}
    with workspace.db.write() as connection:
        for copy in range(1, COPIES):
            for name in (
                "texts",
                "scores",
                "readings",
                "remarks",
                "text_topics",
                "comments",
                "import_rows",
            ):
                columns = metadata.tables[name].c.keys()
                values = {
                    column: f"{column} + {copy * COMMENTS}" if column in shifted else column
                    for column in columns
                }
                if "posted_at" in values:
                    values["posted_at"] = f"1704067200 + (posted_at * {7919 * copy}) % 63000000"
                connection.exec_driver_sql(
                    f"INSERT INTO {name} SELECT {', '.join(values.values())} FROM {name} "
                    f"WHERE {columns[0]} <= {COMMENTS}"
                )
        connection.exec_driver_sql(
            "INSERT INTO word_index (rowid, words) SELECT text_id, replace(words, 'đ', 'd') "
            f"FROM readings WHERE text_id > {COMMENTS}"
        )
        settings.put(connection, "last_comment", COMMENTS * COPIES)
        facts.refresh(connection, range(COMMENTS + 1, COMMENTS * COPIES + 1))
    alerts.bring_up_to_date(workspace)


def main() -> None:
    data, out = map(Path, sys.argv[1:])
    out.mkdir(parents=True)
    for size, path in ((FEW, out / "few.csv"), (COMMENTS, out / "reviews.csv")):
        write_reviews(data, path, size)
        os.environ["LANGNGHE_HOME"] = str(out / str(size))
        began = time.perf_counter()
        command = [sys.executable, "-m", "langnghe", "import", str(path), "--model", "compact"]
        subprocess.run(command, check=True)
        print(
            f"Imported, scored and given topics in {time.perf_counter() - began:.0f} s", flush=True
        )
    os.environ["LANGNGHE_HOME"] = str(shutil.copytree(out / "100000", out / "1000000"))
    multiply(Workspace.open())


if __name__ == "__main__":
    main()
