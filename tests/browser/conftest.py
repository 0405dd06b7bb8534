import os

import pytest
from playwright.sync_api import expect

from tests.browser import driving

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    if not driving.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "chromium is not on PATH; LANGNGHE_TEST_CHROMIUM names another browser"
        )
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def address(browser, no_hub, tmp_path):
    """A server just started. Any traceback in its log fails the test."""
    log = tmp_path / "server.log"
    with log.open("w") as output, driving.server(stderr=output) as address:
        yield address
    assert "Traceback" not in log.read_text(encoding="utf-8")


@pytest.fixture
def visit(browser, address):
    """Opens a page. A request to anywhere but the server finds no host, and fails the test."""
    contexts, elsewhere = [], []

    def note(request):
        if not request.url.startswith((address, "blob:", "data:")):
            elsewhere.append(request.url)

    def visit(path="", locale="en-US", width=1366, **options):
        contexts.append(
            browser.new_context(locale=locale, viewport={"width": width, "height": 900}, **options)
        )
        contexts[-1].on("request", note)
        page = driving.new_page(contexts[-1])
        page.goto(f"{address}/{path}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert elsewhere == []
