"""Seconds for every command from cold, every HTTP route and every library call.

python -m benchmarks.commands WORKSPACE ...

Each workspace is copied first. The files that are scored, imported and learnt from are made of its
own comments, at most 10,000, each changed a little so that no stored score is reused.
"""

import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen
from zoneinfo import ZoneInfo

from db.analysis import zone_change
from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.access import Access
from langnghe.ingest.importing import delete_comment
from langnghe.workspace import Workspace
from sentiment_core import Analyzer
from tests.browser import driving

MOST_IN_A_FILE = 10_000
QUESTION = "giao hàng mất mấy ngày?"

Timed = Iterator[tuple[str, float]]


def once(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return time.perf_counter() - began


def median(act: Callable[[], object], most: int = 3) -> float:
    """What takes over five seconds is timed once."""
    first = once(act)
    return first if first > 5 else statistics.median([first, *(once(act) for _ in range(most - 1))])


def langnghe(*arguments: object) -> Callable[[], object]:
    command = [sys.executable, "-m", "langnghe", *map(str, arguments)]
    return partial(subprocess.run, command, check=True, capture_output=True)


def write_reviews(path: Path, rows: list[tuple[str, str | None]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("content", "label"), *rows])
    return path


def commands(scratch: Path, rows: list[tuple[str, str | None]]) -> Timed:
    file, backup = write_reviews(scratch / "reviews.csv", rows), scratch / "backup.db"
    for name, arguments in {
        "--help": [],
        "predict": [rows[0][0]],
        "predict --explain": [rows[0][0]],
        "summary": [],
        "issues": [],
        "inbox list": [],
        "inbox note": ["đã gọi", 1],
        "topics": [],
        "alerts": [],
        "ask": [QUESTION],
        "imports list": [],
        "models list": [],
        "evaluate": [file],
    }.items():
        yield name, median(langnghe(*name.split(), *arguments))
    for name, kinds in {"report": "html xlsx", "export": "csv xlsx", "score": "csv"}.items():
        for kind in kinds.split():
            arguments = [name, *[file] * (name == "score"), "-o", scratch / f"out.{kind}"]
            yield f"{name} to .{kind}", median(langnghe(*arguments))
    yield "backup", once(langnghe("backup", "-o", backup))
    yield (
        "import of 30 rows",
        once(langnghe("import", write_reviews(scratch / "30.csv", rows[:30]))),
    )
    yield "import", once(langnghe("import", file))
    yield "import again", once(langnghe("import", file))
    listed = json.loads(langnghe("imports", "list", "--json")().stdout)
    langnghe("imports", "undo", listed[0]["number"])()
    yield "imports undo", once(langnghe("imports", "undo", listed[1]["number"]))
    yield "restore", once(langnghe("restore", backup))


def routes(texts: list[str]) -> Timed:
    Access().with_token("benchmark", token := os.urandom(16).hex()).save()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    ids = count()
    with driving.server() as address:

        def call(route: str, body: object = None) -> dict:
            data = json.dumps(body).encode() if body else None
            with urlopen(Request(f"{address}/api/v1/{route}", data, headers)) as answer:
                return json.load(answer)

        def add_and_wait() -> None:
            before, new = call("summary")["comments"], next(ids)
            call("comments", {"comments": [{"id": new, "text": texts[new]}]})
            while call("summary")["comments"] == before:
                time.sleep(0.05)

        yield "classify, the first", once(lambda: call("classify", {"texts": texts[:1]}))
        time.sleep(5)  # The server is still warming up.
        yield "classify 1", median(lambda: call("classify", {"texts": texts[:1]}), 21)
        yield "classify 1,000", median(lambda: call("classify", {"texts": texts[:1000]}))
        yield "explain 20", median(lambda: call("classify", {"texts": texts[:20], "explain": True}))
        for route in ("summary", "issues", "alerts", "inbox", "inbox/team"):
            yield route, median(partial(call, route))
        note = {"comments": [1], "note": "đã gọi", "person": "benchmark"}
        yield "a note", median(partial(call, "inbox/actions", note))
        yield "a comment, until it is in the summary", median(add_and_wait, 5)


def calls(texts: list[str]) -> Timed:
    script = "from sentiment_core import Analyzer; Analyzer.load('compact').predict(['tốt'])"
    yield "import, load and predict", median(lambda: subprocess.run([sys.executable, "-c", script]))
    analyzer, unseen = Analyzer.load("compact"), iter(texts)
    yield "predict 1", median(lambda: analyzer.predict([next(unseen)]), 21)
    yield "explain 1", median(lambda: analyzer.explain(next(unseen)), 21)
    yield "explain 20,000 characters", once(lambda: analyzer.explain(" ".join(texts)[:20_000]))
    yield "predict the file", once(lambda: analyzer.predict(texts))


def edits() -> Timed:
    """What two buttons wait for, which the pages' benchmark cannot repeat."""
    workspace = Workspace.open()

    def change_zone() -> None:
        with workspace.db.write() as connection:
            zone_change.change_zone(connection, ZoneInfo("UTC"))

    yield "delete a comment", once(lambda: delete_comment(workspace, 1))
    yield "change the zone to UTC", once(change_zone)


def measure(folder: str) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        os.environ["LANGNGHE_HOME"] = shutil.copytree(folder, f"{scratch}/home")
        with Workspace.open().db.read() as connection:
            stored = islice(comments.stream(connection, Filters()), MOST_IN_A_FILE)
            rows = [(f"{comment.text} ~", comment.sentiment) for comment in stored]
        texts = [text for text, _label in rows]
        parts = {
            "CLI": commands(Path(scratch), rows),
            "HTTP": routes(texts),
            "library": calls(texts),
            "page": edits(),
        }
        return {f"{way}: {name}": took for way, part in parts.items() for name, took in part}


if __name__ == "__main__":
    columns = {Path(folder).name: measure(folder) for folder in sys.argv[1:]}
    print(f"| what | {' | '.join(columns)} |\n| --- |" + " --- |" * len(columns))
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(f'{column[name]:.3f}' for column in columns.values())} |")
