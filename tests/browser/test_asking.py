from playwright.sync_api import expect

from langnghe.models import job_requests
from tests.app.test_asking import QUESTION, REVIEWS
from tests.browser.driving import button, expect_none


def test_ask_change_how_it_was_understood_and_add_a_reader(
    workspace, import_rows, battery_reader, visit
):
    import_rows(REVIEWS)
    page = visit("ask")

    def ask(question):
        page.get_by_label("What do you want to know").fill(question)
        button(page, "Ask").click()

    ask("What do Lotus customers complain about in delivery?")
    expect(page.get_by_text("“Late delivery”, in 1 comment")).to_be_visible()
    page.locator("[class*=st-key-without-]").get_by_role("button", name="Clear all").click()
    expect(page.get_by_text("“Late delivery”, in 2 comments")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("“Late delivery”, in 1 comment")).to_be_visible()
    page.locator(".st-key-quote-0-0 button").click()
    expect(page.get_by_role("dialog").get_by_text("1 comment")).to_be_visible()
    page.keyboard.press("Escape")
    expect_none(page.get_by_role("dialog"))

    page.get_by_text("Add a reading model").click()
    button(page, "Download (1,110 MB)").click()
    expect(page.get_by_text("Ask works without it")).to_be_visible()
    job_requests.use_reader(workspace, str(battery_reader))
    ask(QUESTION)
    expect(
        page.get_by_text("is 2 ngày, in 3 comments. It is followed by 3 giờ (1)")
    ).to_be_visible()
    expect(page.get_by_text("“3 tiếng”")).to_be_visible()
    ask("bảo hành ở đâu?")
    expect(page.get_by_text("No comment speaks of “bảo hành”")).to_be_visible()
    ask("???")
    expect(page.get_by_text("The question has no words.")).to_be_visible()
