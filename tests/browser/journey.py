"""A newcomer's first visit, for a copy that was installed elsewhere.

`python -m tests.browser.journey COMMAND...` makes it to the server that `COMMAND... PORT` starts.
"""

import sys

from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button, expect_none, metric, new_page, upload

PAGES = ("why", "comments", "compare", "ask", "try", "issues", "models", "settings")


def _open(browser, address, locale):
    page = new_page(browser, locale=locale)
    page.set_default_timeout(600_000)  # A fresh copy compiles each module as it is first used.
    page.goto(address)
    return page


def open_welcome(browser, address):
    page = _open(browser, address, "vi-VN")
    first = page.get_by_test_id("stBaseButton-primary")
    first.wait_for()
    expect(first).to_have_css("background-color", "rgb(15, 118, 110)")
    return page


def visit_every_page(browser, address):
    """Returns the last, in English."""
    page = open_welcome(browser, address)
    button(page, "dữ liệu mẫu").click()
    page.locator(".js-plotly-plot").wait_for()
    page.close()

    page = _open(browser, f"{address}/import", "en-US")
    reviews = "content\nsản phẩm rất tốt\nquá tệ\n".encode()
    upload(page, {"name": "đánh giá.csv", "mimeType": "text/csv", "buffer": reviews})
    button(page, "See the overview").click()
    expect(metric(page, "Comments")).to_have_text("2")
    for path in PAGES:
        page.goto(f"{address}/{path}")
        page.get_by_role("heading", level=1).wait_for()
        expect_none(page.get_by_text("Something went wrong"))
    return page


if __name__ == "__main__":
    expect.set_options(timeout=90_000)
    with driving.server(sys.argv[1:], python=()) as address, driving.chromium() as browser:
        visit_every_page(browser, address)
    print("The journey ended well.")
