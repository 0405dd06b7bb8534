"""A real server and a real Chromium, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# The shell draws no window, which saves seconds for each page that is opened.
CHROMIUM = (
    os.environ.get("LANGNGHE_TEST_CHROMIUM")
    or shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
)
_FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_RUNNING = "[data-test-script-state]:not([data-test-script-state=notRunning])"
_FINDERS = ("locator", "get_by_role", "get_by_text", "get_by_label", "get_by_test_id")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)


@contextmanager
def server(
    command=("langnghe", "serve", "--port"), port=None, python=(sys.executable, "-m"), **options
):
    """Yields the address as soon as the port answers."""
    port = port or free_port()
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    arguments = [*python, *command, str(port)]
    with subprocess.Popen(
        arguments, env=environment, stdout=subprocess.DEVNULL, **options
    ) as process:
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


def new_page(opener, **options):
    """A page on which nothing is found while a script runs, so every step waits for its end.

    Until then Streamlit shows the last run's elements beside the new ones, and a step could
    find both, or the one that is about to go. `page.main_frame` sees everything.
    """
    page = opener.new_page(**options)
    page.set_default_timeout(90_000)
    settled = page.locator(f"body:not(:has({_RUNNING}))")
    for name in _FINDERS:
        setattr(page, name, getattr(settled, name))
    return page


def expect_none(locator):
    """A plain count of zero would hold during any run."""
    expect(locator.or_(locator.page.main_frame.locator(_RUNNING))).to_have_count(0)


def upload(page, *paths):
    page.locator("input[type=file]").set_input_files(paths)
    page.get_by_role("button", name="Import and score").click()


def metric(page, name):
    label = page.main_frame.get_by_test_id("stMetricLabel").filter(has_text=name)
    return page.get_by_test_id("stMetric").filter(has=label).get_by_test_id("stMetricValue")


def button(page, name):
    return page.get_by_role("button", name=name)


def opener(within):
    """The button that opens the first comment."""
    return within.locator("[class*=st-key-toggle-] button").first
