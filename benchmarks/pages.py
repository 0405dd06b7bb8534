"""Seconds from a click in Chromium until the page has run and its charts are drawn.

python -m benchmarks.pages WORKSPACE ...

No page caches a query. It changes one comment.
A first round loads the browser's scripts, and is reported apart.
"""

import os
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator

import psutil
from playwright.sync_api import Page

from tests.browser import driving

ROUNDS = 3

# Starts at the last press, and ends at the first frame with the run over and every chart drawn.
STOPWATCH = """() => {
    let pressed = 0, ran = false;
    const app = document.querySelector("[data-testid=stApp]");
    const state = () => app.getAttribute("data-test-script-state");
    for (const kind of ["pointerdown", "keydown"])
        document.addEventListener(kind, () => { pressed = performance.now(); ran = false; }, true);
    new MutationObserver(() => { ran = true; })
        .observe(app, {attributeFilter: ["data-test-script-state"]});
    const drawn = (charts, marks) =>
        [...document.querySelectorAll(charts)].every(chart => chart.querySelector(marks));
    window.finished = () => ran && state() === "notRunning"
        && !document.querySelector("[data-testid=stSkeleton]")
        && drawn("[data-testid=stVegaLiteChart]", ".role-mark")
        && drawn("[data-testid=stPlotlyChart]", ".barlayer .point")
        && (performance.now() - pressed) / 1000;
}"""


def steps(page: Page) -> Iterator[tuple[str, Callable[[], None]]]:
    def go(name: str) -> Callable[[], None]:
        return page.get_by_role("link", name=name).first.click

    def choose(label: str, option: str) -> None:
        page.get_by_role("combobox", name=label, exact=True).click()
        page.get_by_role("option", name=option, exact=True).click()

    def type_in(label: str, words: str, key: str = "Enter") -> None:
        page.get_by_role("textbox", name=label).fill(words)
        page.keyboard.press(key)

    def choose_first(label: str) -> None:
        page.get_by_role("combobox", name=label, exact=True).click()
        page.get_by_role("option").first.click()

    def clear() -> None:
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Clear filters").click()

    yield "What changed", go("Why it moved")
    yield "Topics", page.get_by_role("tab", name="Topics").click
    yield "Topics by product", page.get_by_role("radio", name="Product").click
    yield "Issues", go("Issues")
    yield "Comments of an issue", page.locator("[class*=st-key-read-] button").first.click
    yield "", lambda: page.keyboard.press("Escape")
    yield "New or rising issues", page.get_by_role("tab", name="New or rising").click
    yield "What customers love", page.get_by_role("tab", name="Loved").click
    yield "Add and manage issues", page.get_by_role("tab", name="Add and manage").click
    yield "Preview a topic", lambda: type_in("Phrases", "đổi trả, hoàn tiền, giao nhanh")
    yield "Preview an issue", lambda: type_in("A few complaints", "nắp khó mở", "Control+Enter")
    yield "", lambda: type_in("Phrases", "")
    yield "", lambda: type_in("A few complaints", "", "Control+Enter")
    yield "Compare", go("Compare")
    yield "Comments", go("Comments")
    yield "Mark done", page.locator("[class*=st-key-done-] button").first.click
    yield "Undo", page.get_by_role("button", name="Undo").click
    yield "Next page", page.get_by_role("button", name="Next page").click
    yield "Urgent queue", page.get_by_role("radio", name="Urgent").click
    yield "Team", page.get_by_role("radio", name="Team").click
    yield "All comments", page.get_by_role("radio", name="All", exact=True).click
    yield "Comments, newest first", lambda: choose("Order", "Newest first")
    yield "Comments, hidden complaints", lambda: choose("Show", "Complaints with 5 stars")
    yield "", lambda: choose("Show", "All comments")
    yield "", lambda: choose("Order", "Worst first")
    yield "Search “dong goi”", lambda: type_in("Search", "dong goi")
    yield "Search “không”", lambda: type_in("Search", "không")
    yield "", lambda: type_in("Search", "")
    yield "Open a comment", driving.opener(page).click
    yield "Correct a label", page.get_by_role("radio", name="Neutral").click
    yield "", page.get_by_role("radio", name="Neutral").click
    yield "Next comment", page.get_by_role("button", name="Next comment").click
    yield "", go("Ask")
    yield "Ask, with no reader", page.get_by_text("How many days does delivery take?").click
    yield "Try a comment", go("Try a comment")
    yield "A live answer", page.get_by_text("Đặt hai tuần mới tới").first.click
    yield "Names", go("Names")
    yield "Models", go("Models")
    yield "Next ten labels", page.get_by_role("button", name="Next ten").click
    yield "Stars as labels", page.get_by_role("radio", name="Customers' stars").click
    yield "All models", page.get_by_role("tab", name="All models").click
    yield "Settings", go("Settings")
    yield "Import", go("Import")
    yield "Overview", go("Overview")
    yield "Filter by brand", lambda: choose_first("Brand")
    yield "", clear
    yield "Filter by product", lambda: choose_first("Product")
    yield "", clear
    yield "Leave out filler and copies", page.get_by_text("Leave out filler and copies").click
    yield "", clear
    yield "Comments behind a bar", lambda: page.locator(".barlayer .point").nth(3).click(force=True)
    yield "", lambda: page.keyboard.press("Escape")


def measure(folder: str) -> None:
    os.environ["LANGNGHE_HOME"] = folder
    seconds = defaultdict(list)
    with driving.server() as address, driving.chromium() as browser:
        page = browser.new_context(
            locale="en-US", viewport={"width": 1366, "height": 1000}
        ).new_page()
        page.goto(address)
        page.locator(".ln-text").first.wait_for(timeout=120_000)
        page.wait_for_timeout(3000)
        page.evaluate(STOPWATCH)
        for _ in range(1 + ROUNDS):
            for name, act in steps(page):
                act()
                seconds[name].append(page.wait_for_function("finished()").json_value())
                page.wait_for_timeout(150)
        [server] = [child for child in psutil.Process().children() if "serve" in child.cmdline()]
        memory = server.memory_info().rss / 1e6
    print(f"\n{folder}: the server ended at {memory:.0f} MB\n")
    print("| what | median s | first time s |\n| --- | --- | --- |")
    for name, (first, *rest) in seconds.items():
        if name:
            print(f"| {name} | {statistics.median(rest):.2f} | {first:.2f} |", flush=True)


if __name__ == "__main__":
    for workspace in sys.argv[1:]:
        measure(workspace)
