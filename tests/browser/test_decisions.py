"""From the demo's incident to its cause, its comments and the report."""

import re
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from langnghe import demo
from langnghe.jobs.runner import JobRunner
from langnghe.models import model_choice
from tests.browser.driving import button, expect_none, metric, opener


@pytest.fixture
def with_demo(workspace):
    with JobRunner(workspace) as runner:
        runner.finish(model_choice.switch(workspace, "compact").id)
        runner.finish(demo.load_demo(workspace).id)


def click_through(page, mark):
    """Returns the drawer's heading and its number of comments, and closes it."""
    mark.click()
    drawer = page.get_by_role("dialog")
    count = drawer.get_by_text(re.compile(r"^\d+ comments?$")).inner_text()
    heading = drawer.locator(".ln-heading").inner_text()
    page.keyboard.press("Escape")
    expect_none(drawer)
    return heading, int(count.split()[0])


def marks(page, chart, kind):
    charts = page.get_by_test_id("stVegaLiteChart").filter(visible=True)
    return charts.nth(chart).locator(f".mark-{kind}.role-mark > *")


def test_the_incident_is_found_explained_and_reported(with_demo, visit):
    page = visit()
    expect(page.locator(".ln-finding")).to_contain_text(re.compile("Getting worse.*Trà đào"))
    alerted = int(re.search(r"(\d+) negative", page.locator(".ln-error").inner_text())[1])
    assert click_through(page, button(page, "Read them"))[1] == alerted
    button(page, "Report").click()
    with page.expect_download() as download:
        button(page, "Web page").click()
    assert "Getting worse" in Path(download.value.path()).read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    button(page, "Dismiss").click()
    expect_none(page.locator(".ln-error"))
    button(page, "Undo").click()
    button(page, "Dismiss").click()
    expect_none(page.locator(".ln-error"))

    button(page, "Campaigns").click()
    page.get_by_role("textbox", name="Name").fill("<b>11.11</b>")
    button(page, "Mark on the trend").click()
    expect(page.locator(".annotation-text")).to_have_text("⚑ <b>11.11</b>")
    page.get_by_role("link", name="Before and after").click()
    compared = page.get_by_role("combobox", name="Before and after a campaign")
    expect(compared).to_have_value(re.compile("<b>11.11</b>"))
    page = visit("why")
    issue = click_through(page, marks(page, 0, "rect").nth(1))[0].split(" · ")[0]
    expect(page.locator(".ln-finding")).to_contain_text(f"More complaints of “{issue}”")
    heading, count = click_through(
        page, marks(page, 0, "rect").and_(page.get_by_label("No issue named"))
    )
    assert heading.startswith("No issue named · Negative")
    assert (
        0 < count < int(button(page, "Read the complaints").locator("p").inner_text().split()[-1])
    )
    assert "Trà đào" in click_through(page, marks(page, 1, "rect").nth(1))[0]

    page.get_by_role("tab", name="Topics").click()
    expect(marks(page, 2, "rect").first).to_be_visible()
    assert click_through(page, marks(page, 0, "rect").first)[0].startswith("Negative · ")


def test_compare_ranks_every_product_and_sets_ours_against_the_rivals(import_rows, visit):
    said = [("Bình", f"Áo {n}", "hàng rất đẹp") for n in range(22) for _ in range(6)]
    said += [("An Việt", "Mũ", "giao hàng quá chậm")] * 5
    import_rows(
        [
            {"brand": b, "product": p, "content": c, "id": f"r-{n}"}
            for n, (b, p, c) in enumerate(said)
        ]
    )
    page = visit()
    page.get_by_role("combobox", name="Our brands").click()
    page.get_by_role("option", name="An Việt").click()
    expect(metric(page, "Comments")).to_have_text("5")
    page.get_by_role("link", name="All 5 that are waiting").click()
    expect(page.get_by_role("heading", name="Comments")).to_be_visible()
    page.get_by_role("link", name="Compare", exact=True).click()
    expect(page.get_by_text("Where we do worse")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").filter(visible=True).first).to_contain_text(
        "/ 0%"
    )
    heading, count = click_through(page, marks(page, 0, "rect").first)
    assert (heading.split(" · ")[:2], count) == (["Late delivery", "An Việt"], 5)

    page = visit("compare")
    page.get_by_role("radio", name="Product").click()
    expect(marks(page, 1, "rect")).to_have_count(2 * 20)
    expect(page.get_by_test_id("stVegaLiteChart").nth(1)).to_contain_text("★ Mũ")
    page.get_by_test_id("stPagination").get_by_text("2", exact=True).click()
    expect(marks(page, 1, "rect")).to_have_count(2 * 3)
    expect_none(page.get_by_text("Share of voice"))

    page = visit()
    button(page, "Report").click()
    with page.expect_download() as download:
        button(page, "Excel").click()
    assert download.value.suggested_filename.startswith("an-viet-report-")


def test_from_the_product_that_got_worse_to_its_worst_comments(with_demo, visit, stored):
    page = visit()
    page.get_by_role("link", name="See why").first.click()
    expect(page.locator(".ln-tag")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="See why").first.click()
    expect(page.locator(".ln-tag")).to_contain_text("Trà đào")
    expect(page.locator(".ln-finding")).to_contain_text("Getting worse")
    button(page, "Read the complaints").click()
    drawer = page.get_by_role("dialog")
    finished = drawer.locator(".ln-flag", has_text="Done")
    for at in range(3):
        button(drawer, "Mark done").nth(at).click()
        expect(finished).to_have_count(at + 1)
    expect(drawer.locator(".ln-label").first).to_have_css("font-weight", "600")
    button(drawer, "Undo").click()
    expect(finished).to_have_count(2)
    assert ["Trà đào" in comment.products[0] for comment in stored(status="done")] == [True] * 2
    page.keyboard.press("Escape")
    button(page, "Clear filters").click()
    expect_none(page.locator(".ln-tag"))
    page.get_by_role("radio", name="7", exact=True).click()
    last = datetime.fromtimestamp(max(c.posted_at for c in stored()), ZoneInfo("Asia/Ho_Chi_Minh"))
    expect(page).to_have_url(re.compile(f"since={last - timedelta(6):%Y-%m-%d}"))


def test_a_comment_is_corrected_in_place_and_then_erased(import_rows, visit, stored, workspace):
    import_rows([{"content": "quá tệ, zqxwvk"}, {"content": "hàng rất đẹp"}])
    page = visit("comments?queue=all")
    opener(page).click()
    for label in ("Neutral", "Negative"):  # A second click takes the correction back.
        page.get_by_role("radio", name="Neutral").click()
        expect(page.locator(".ln-label").first).to_contain_text(label)
    assert stored()[0].correction is None
    button(page, "Delete").click()
    button(page, "Delete this comment for good").click()
    expect(page.locator(".ln-text")).to_have_text(["hàng rất đẹp"])
    deadline = time.monotonic() + 30
    while any(b"xwvk" in file.read_bytes() for file in workspace.folder.glob("*.db")):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_bulk_change_touches_only_what_is_in_view(import_rows, visit, stored):
    import_rows([{"content": "quá tệ, lừa đảo"}, {"content": "giao hàng quá chậm"}])
    page = visit("comments?brand=Gone")
    expect(page.locator(".ln-warning")).to_contain_text("Gone")
    for words in ("lua dao", "cham"):
        page.get_by_role("textbox", name="Search").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator(".ln-text")).to_have_text([re.compile(words[0] + "[ừh]")])
        page.locator("[class*=st-key-tick-] label").click()
    button(page, "Update many").click()
    page.get_by_test_id("stPopoverBody").get_by_role("radio", name="Positive").click()
    button(page, "Apply").click()
    expect(page.get_by_text("Comments updated: 1.")).to_be_visible()
    assert [comment.correction for comment in stored()] == [None, "positive"]


def test_set_up_pages(with_demo, visit, stored, workspace, tmp_path):
    backup = workspace.back_up()
    page = visit("issues?tab=Add and manage")
    page.get_by_role("textbox", name="The topic's name").fill("Độ ngọt")
    page.get_by_role("textbox", name="Phrases").fill("ngot qua, ngọt gắt, ít ngọt")
    expect(page.locator("mark").first).to_contain_text(re.compile("ng[oọ]t", re.IGNORECASE))
    button(page, "Add topic").click()
    expect(page.locator(".ln-heading")).to_have_text(["Độ ngọt"])
    assert stored(topic="Độ ngọt")

    names = tmp_path / "names.tsv"
    products = sorted({comment.products[0] for comment in stored()})
    names.write_text("".join(f"{name}\tĐồ uống\n" for name in products), encoding="utf-8")
    page = visit("products")
    page.locator("input[type=file]").set_input_files(names)
    button(page, "Use these names").click()
    expect(page.get_by_text("Names saved: 4")).to_be_visible()
    assert len(stored(products=("Đồ uống",))) == len(stored())

    page = visit("settings")
    page.get_by_text("Restore a backup").click()
    page.locator("input[type=file]").set_input_files(backup)
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("Restored.")).to_be_visible()
    assert stored(topic="Độ ngọt") == []
    with page.expect_download() as download:
        button(page, "Download a backup").click()
    assert Path(download.value.path()).read_bytes().startswith(b"SQLite")


class SlowLine:
    """While `held` is a list, the page's requests wait in it."""

    def __init__(self, page):
        self.page, self.held = page, None
        page.route_web_socket("**/stream", self._relay)
        page.reload()

    def _relay(self, browser):
        self.server = browser.connect_to_server()
        browser.on_message(
            lambda said: self.server.send(said) if self.held is None else self.held.append(said)
        )

    def take_up_to(self, words):
        while not any(words in said for said in self.held):
            self.page.wait_for_timeout(50)
        requests, self.held = self.held, None
        return requests


def test_a_late_request_does_not_click_a_chart_again(with_demo, visit):
    page = visit("why")
    line, drawer = SlowLine(page), page.get_by_role("dialog")
    marks(page, 1, "rect").nth(1).click()
    expect(drawer.locator(".ln-heading")).to_be_visible()
    line.held = []
    page.keyboard.press("Escape")
    page.main_frame.get_by_role("tab", name="Topics").click()
    *closing, late = line.take_up_to(b"Topics")
    for said in closing:
        line.server.send(said)
    expect(page).not_to_have_url(re.compile("open="))
    expect_none(drawer)
    line.server.send(late)
    expect(page).to_have_url(re.compile("tab=topics"))
    expect(marks(page, 2, "rect").first).to_be_visible()
    assert "open=" not in page.url


def test_a_click_is_finished_though_the_next_comes_at_once(with_demo, visit, workspace):
    page = visit()
    line = SlowLine(page)
    expect(button(page, "Dismiss")).to_be_visible()
    line.held = []
    page.main_frame.get_by_role("button", name="Dismiss").click()
    page.main_frame.get_by_role("radio", name="Month").click()
    requests = line.take_up_to(b"Month")
    with workspace.db.write():  # The first click is still being stored when the second arrives.
        for said in requests:
            line.server.send(said)
            page.wait_for_timeout(50)
    expect(page).to_have_url(re.compile("grain=month"))
    expect_none(page.locator(".ln-error"))
    expect(button(page, "Undo")).to_be_visible()
