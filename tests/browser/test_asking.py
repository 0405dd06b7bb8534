from playwright.sync_api import expect

from langnghe.models import job_requests
from tests.app.test_asking import QUESTION, REVIEWS
from tests.browser.driving import button


def test_ask_without_a_reader_and_then_with_one(workspace, import_rows, battery_reader, visit):
    import_rows(REVIEWS)
    page = visit("ask")

    def ask(question):
        page.get_by_role("textbox").last.fill(question)
        button(page, "Ask").click()

    ask(QUESTION)
    expect(page.get_by_text("Matches, not answers.")).to_be_visible()
    expect(page.locator("mark").filter(has_text="Pin dùng được 2 Ngày, tạm ổn")).to_be_visible()
    button(page, "Download (1,110 MB)").click()
    expect(page.get_by_text("could not be downloaded")).to_be_visible()

    job_requests.use_reader(workspace, str(battery_reader))
    ask(QUESTION)
    expect(page.get_by_text("said by 3")).to_be_visible()
    expect(page.locator("mark").filter(has_text="3 tiếng").first).to_have_text("3 tiếng")
    ask("bảo hành ở đâu?")
    expect(page.get_by_text("No answer.")).to_be_visible()
    ask("???")
    expect(page.get_by_text("The question has no words.")).to_be_visible()
