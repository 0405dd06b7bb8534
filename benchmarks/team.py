"""A server under a team's load: many browsers, the API, PostgreSQL, workers and Dask.

python -m benchmarks.team WORKSPACES_FOLDER [--only sessions api postgres workers dask]

The folder is one that benchmarks.workspaces made. The load comes from this same machine.
"""

import argparse
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks import commands, pages
from db import jobs
from langnghe.access import Access
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.ingest.importing import start_import
from langnghe.workspace import Workspace
from tests import postgres
from tests.browser import driving

SESSIONS, THINKING_SECONDS, CLIENTS, REQUESTS = 20, 20, 8, 4_000
# What an administrator would give a database of this size; the default is 128 MB.
POSTGRES_SETTINGS = (
    "-c shared_buffers=2GB -c work_mem=64MB -c max_wal_size=4GB -c random_page_cost=1.1"
)


def langnghe(*arguments: object) -> float:
    return commands.once(commands.langnghe(*arguments))


def new_reviews(folder: Path, scratch: Path, count: int) -> Path:
    """Real texts, each changed a little so that no workspace has scored it."""
    with (folder / "reviews.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = islice(csv.reader(file), count + 1)
    with (path := scratch / f"{count}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:-1], f"{row[-1]} ~"] for row in rows)])
    return path


# Times a click inside the page, so that the next visitor need not wait for this one.
RECORDER = """name => {
    const check = () => {
        const seconds = document.querySelector("h1")?.textContent === name && finished();
        if (!seconds) return setTimeout(check, 20);
        const failed = /Something went wrong|did not finish/.test(document.body.textContent);
        (window.clicks ??= []).push([seconds, failed]);
    };
    check();
}"""


def sessions(folder: Path, scratch: Path) -> None:
    """Each visitor changes page about every THINKING_SECONDS, at random, during an import."""
    os.environ["LANGNGHE_HOME"] = str(shutil.copytree(folder / "100000", scratch / "sessions"))
    chance, names = random.Random(0), ["Overview", "Why it moved", "Comments", "Compare"]
    with driving.server() as address, driving.chromium() as browser:
        tabs, at, clicks = [], [0] * SESSIONS, 0
        for _ in range(SESSIONS):
            tabs.append(page := browser.new_page(locale="en-US"))
            page.goto(address)
            page.locator(".ln-text").first.wait_for(timeout=120_000)
            page.evaluate(pages.STOPWATCH)
        workspace = Workspace.open()
        table = open_table(path := new_reviews(folder, scratch, 100_000))
        start_import(workspace, path, table, guess_mapping(table))
        began = due = time.monotonic()
        while (due := due + chance.expovariate(SESSIONS / THINKING_SECONDS)) < began + 100:
            time.sleep(max(due - time.monotonic(), 0))
            visitor, clicks = clicks % SESSIONS, clicks + 1
            at[visitor] = (at[visitor] + chance.randint(1, 3)) % len(names)
            tabs[visitor].get_by_role("link", name=names[at[visitor]]).first.click()
            tabs[visitor].evaluate(RECORDER, names[at[visitor]])
        time.sleep(8)
        with workspace.db.read() as connection:
            is_importing = bool(jobs.in_state(connection, "open"))
        seconds, failed = np.array([c for tab in tabs for c in tab.evaluate("clicks")]).T
    median, tail = np.percentile(seconds, [50, 95])
    print(f"{SESSIONS} sessions, {len(seconds)} of {clicks} clicks, {failed.sum():.0f} errors;")
    print(f"  median {median:.2f} s, 95% {tail:.2f} s; import still running: {is_importing}")


def api(folder: Path, scratch: Path) -> None:
    os.environ["LANGNGHE_HOME"] = str(shutil.copytree(folder / "100000", scratch / "api"))
    Access().with_token("benchmark", token := os.urandom(16).hex()).save()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with new_reviews(folder, scratch, REQUESTS).open(encoding="utf-8", newline="") as file:
        texts = [row["content"] for row in csv.DictReader(file)]
    bodies = {
        "classify": [{"texts": [text]} for text in texts],
        "comments": [
            {"comments": [{"id": at, "text": text}]} for at, text in enumerate(texts[:400])
        ],
    }
    with driving.server() as address, ThreadPoolExecutor(CLIENTS) as pool:

        def client(route: str, some: list[object]) -> list[float]:
            connection, seconds = HTTPConnection(address.removeprefix("http://")), []
            for body in some:
                began = time.perf_counter()
                connection.request("POST", f"/api/v1/{route}", json.dumps(body).encode(), headers)
                response = connection.getresponse()
                if not response.read() or response.status >= 300:
                    raise RuntimeError(f"{route} answered {response.status}")
                seconds.append(time.perf_counter() - began)
            return seconds

        client("classify", [{"texts": ["khởi động"]}])
        time.sleep(8)  # The server's own start-up is over by then.
        for route, every in bodies.items():
            began = time.perf_counter()
            shares = pool.map(
                client, [route] * CLIENTS, [every[at::CLIENTS] for at in range(CLIENTS)]
            )
            tail = np.percentile(np.concatenate(list(shares)), 95)
            rate = len(every) / (time.perf_counter() - began)
            print(
                f"{route}: {rate:.0f} single-comment requests a second, 95% in {tail * 1e3:.0f} ms"
            )


@contextmanager
def _on_postgres() -> Iterator[None]:
    with postgres.server(POSTGRES_SETTINGS) as new_database, new_database() as url:
        os.environ["LANGNGHE_DATABASE_URL"] = url
        yield
        del os.environ["LANGNGHE_DATABASE_URL"]


def postgres_pages(folder: Path, scratch: Path) -> None:
    os.environ["LANGNGHE_HOME"] = str(folder / "1000000")
    with _on_postgres():
        print(f"Moved one million comments in {langnghe('move-to-postgres'):.0f} s")
        with Workspace.open().db.read() as connection:
            size = connection.exec_driver_sql(
                "SELECT pg_database_size(current_database())"
            ).scalar()
        print(f"They take {size / 1e9:.1f} GB")
        pages.measure(str(folder / "1000000"))


@contextmanager
def _started(core: int | None, *command: str) -> Iterator[None]:
    """A process held to one core, as if on a machine of its own."""
    own = psutil.Process()
    cores = own.cpu_affinity()
    own.cpu_affinity(cores if core is None else [cores[core]])
    process = psutil.Popen([sys.executable, "-m", *command], stderr=subprocess.DEVNULL)
    own.cpu_affinity(cores)
    try:
        yield
    finally:
        process.kill()


def workers(folder: Path, scratch: Path) -> None:
    path, own = new_reviews(folder, scratch, 20_000), psutil.Process()
    os.environ["LANGNGHE_HOME"], cores = str(scratch / "workers"), own.cpu_affinity()

    def import_on_one_core() -> float:
        own.cpu_affinity(cores[:1])
        seconds = langnghe("import", path, "--model", "compact")
        own.cpu_affinity(cores)
        return seconds

    with _on_postgres():
        alone = import_on_one_core()
    with _on_postgres(), _started(1, "langnghe", "worker"):
        helped = import_on_one_core()
    print(
        f"20,000 comments into PostgreSQL: {alone:.0f} s on one core, {helped:.0f} s with a worker"
    )


def dask(folder: Path, scratch: Path) -> None:
    path, port = new_reviews(folder, scratch, 60_000), driving.free_port()
    address, seconds = f"tcp://127.0.0.1:{port}", []
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["dask", "worker", address, "--nthreads", "1", "--no-nanny", *local]

    def score(file: Path) -> float:
        output = scratch / f"scored-{time.monotonic_ns()}"
        return langnghe("score", file, "-o", output, "--cluster", address, "--model", "compact")

    with _started(None, "dask", "scheduler", "--port", str(port), *local), _started(0, *worker):
        score(warming := new_reviews(folder, scratch, 8_000))
        seconds.append(score(path))
        with _started(1, *worker):
            time.sleep(4)
            score(warming)
            seconds.append(score(path))
    one, two = (60_000 / each for each in seconds)
    print(f"Dask, comments a second: one worker {one:.0f}, two {two:.0f}; {two / one:.2f} times")


if __name__ == "__main__":
    parts = {
        "sessions": sessions,
        "api": api,
        "postgres": postgres_pages,
        "workers": workers,
        "dask": dask,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        for name in arguments.only:
            parts[name](arguments.folder, Path(temporary))
