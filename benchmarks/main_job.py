"""The main job with `compact`, timed through the page, the CLI and the library.

python -m benchmarks.main_job REVIEWS.csv
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from langnghe.ingest.files import guess_mapping, open_table, rows_with_text
from tests.browser import driving

timings: dict[str, list[float]] = {}

# The same weights, used the usual way. It is told the text column, and scores each text once.
USUAL_WAY = """
import sqlite3, sys, pandas, transformers
from sentiment_core.models.catalog import COMPACT_FOLDER
frame = pandas.read_csv(sys.argv[1])
classify = transformers.pipeline("text-classification", str(COMPACT_FOLDER), truncation=True)
texts = sorted(set(frame[sys.argv[2]].dropna()), key=len)
labels = {text: result["label"] for text, result in zip(texts, classify(texts, batch_size=32))}
frame.assign(label=frame[sys.argv[2]].map(labels)).to_sql("comments", sqlite3.connect(sys.argv[3]))
"""


@contextmanager
def timed(name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    timings.setdefault(name, []).append(time.perf_counter() - began)


@contextmanager
def new_workspace() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        os.environ["LANGNGHE_HOME"] = folder
        yield Path(folder)


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def until(page: Page, selector: str, text: str = "") -> None:
    """Checked at every frame, where Playwright's own waits back off to half a second."""
    page.wait_for_function(
        "([s, t]) => [...document.querySelectorAll(s)].some(e => e.textContent.includes(t))",
        arg=[selector, text],
        timeout=600_000,
    )


def through_the_page(browser: Browser, path: Path, texts: list[str]) -> None:
    page = browser.new_context(locale="en-US").new_page()
    began = time.perf_counter()
    with driving.server() as address:
        page.goto(address)
        until(page, "button", "Load demo data")
        timings.setdefault("page: start to first page, empty", []).append(
            time.perf_counter() - began
        )
        page.get_by_role("button", name="Import a file").click()
        page.locator("input[type=file]").wait_for(state="attached")
        with timed("page: upload, preview, import and score"):
            driving.upload(page, path)
            until(page, ".ln-notice", "Done:")

    page = browser.new_context(locale="en-US").new_page()
    began = time.perf_counter()
    with driving.server() as address:
        page.goto(address)
        until(page, ".barlayer .point")
        timings.setdefault("page: start to overview, with its chart", []).append(
            time.perf_counter() - began
        )
        page.get_by_role("link", name="Try a comment").click()
        for text in texts:
            page.locator("textarea").fill(text)
            with timed("page: live answer with its explanation"):
                page.locator("textarea").press("Control+Enter")
                until(page, ".ln-text", text)
            page.wait_for_timeout(500)


def main() -> None:
    from sentiment_core import Analyzer

    path = Path(sys.argv[1])
    table = open_table(path)
    mapping = guess_mapping(table)
    distinct = {text for _, text in rows_with_text(table, mapping) if text and "\n" not in text}
    texts = random.Random(0).sample(sorted(text for text in distinct if len(text) > 40), 30)

    for turn in range(3):
        with new_workspace() as folder:
            with timed("CLI: import and score"):
                python("-m", "langnghe", "import", path, "--model", "compact")
            with timed("CLI: summary"):
                python("-m", "langnghe", "summary")
            with timed("CLI: export to .xlsx"):
                python("-m", "langnghe", "export", "-o", folder / "export.xlsx")
            with timed("CLI: score to .csv"):
                python(
                    "-m", "langnghe", "score", path, "-o", folder / "s.csv", "--model", "compact"
                )
            with timed("pandas and transformers.pipeline: read, score and store"):
                python("-c", USUAL_WAY, path, mapping.text, folder / "usual.db")
        with new_workspace(), driving.chromium() as browser:
            python("-m", "langnghe", "models", "use", "compact")
            through_the_page(browser, path, texts[turn::3])

    analyzer = Analyzer.load("compact")
    for text in texts:
        with timed("library: answer with its explanation"):
            analyzer.explain(text)

    print("| what | median s | slowest s |\n| --- | --- | --- |")
    for name, seconds in sorted(timings.items()):
        print(f"| {name} | {statistics.median(seconds):.3f} | {max(seconds):.3f} |")


if __name__ == "__main__":
    main()
