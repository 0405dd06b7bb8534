"""The address holds the whole view, and each choice is one step in the browser's history."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, expect_none, metric

ROWS = [
    {"brand": brand, "content": f"{text} {month}{day}", "date": f"{day}/0{month}/2025"}
    for month in (2, 3)
    for day in range(13, 21)
    for brand, text in [("An", "sản phẩm rất tốt"), ("Bình", "giao hàng chậm, quá thất vọng")]
]


def test_back_undoes_one_choice_and_a_reload_none(import_rows, visit):
    import_rows(ROWS)
    page = visit()
    comments, drawer = metric(page, "Comments"), page.get_by_role("dialog")
    expect(comments).to_have_text("32")
    steps = page.evaluate("history.length")

    def radio(name):
        return page.get_by_role("radio", name=name, exact=True)

    radio("7").click()
    expect(comments).to_have_text("14")
    button(page, "Clear filters").click()
    expect(comments).to_have_text("32")
    page.go_back()
    expect(comments).to_have_text("14")
    radio("Week").click()
    expect(page).to_have_url(re.compile("grain=week"))
    page.get_by_role("link", name="Issues").click()
    page.get_by_role("tab", name="Loved").click()
    expect(page).to_have_url(re.compile("issues.*since=2025-03-14.*tab=loved"))
    page.locator("[class*=st-key-read-] button").first.click()
    expect(drawer.locator(".ln-text")).to_have_count(7)
    assert page.evaluate("history.length") == steps + 5
    page.reload()
    expect(drawer.locator(".ln-text")).to_have_count(7)
    page.go_back()
    expect_none(drawer)
    expect(page.get_by_role("tab", name="Loved", selected=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("tab", name="To fix", selected=True)).to_be_visible()
    page.go_back()
    expect(radio("Week")).to_be_checked()
    page.go_back()
    expect(radio("Day")).to_be_checked()

    page.get_by_role("link", name="Compare").click()
    page.locator(".st-key-compared").get_by_role("combobox").click()
    page.get_by_role("option", name="Bình").click()
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("compared=B"))
    button(page, "Clear filters").click()
    expect(page).to_have_url(re.compile(r"compare\?compared=B[^&]*$"))
    expect(page.locator(".st-key-compared")).to_contain_text("Bình")

    radio("Tiếng Việt").click()
    expect(page.main_frame.locator("html")).to_have_attribute("lang", "vi")
    page.goto(page.url.split("compare")[0] + "why?since=2000-01-01&tab=changes")
    expect(page.get_by_role("link", name="Tổng quan")).to_be_visible()
    expect(page.get_by_text("chưa có gì để so sánh")).to_be_visible()

    page.goto(page.url.split("why")[0] + "?lang=English&since=2025-03-20&until=2025-03-19&open=x")
    expect(page.get_by_text("From was after To")).to_be_visible()
    expect(comments).to_have_text("4")


def test_choices_made_while_the_server_is_slow_all_hold(import_rows, visit):
    import_rows(ROWS)
    page, answers, is_slow = visit(), [], False

    def relay(browser):
        server = browser.connect_to_server()
        server.on_message(
            lambda said: answers.append((browser, said)) if is_slow else browser.send(said)
        )

    page.route_web_socket("**/stream", relay)
    page.reload()
    expect(metric(page, "Comments")).to_have_text("32")
    is_slow = True
    for name, written in (("7", b"since="), ("Week", b"grain="), ("Tiếng Việt", b"lang=")):
        page.main_frame.get_by_role("radio", name=name, exact=True).click()
        while not any(written in said for _browser, said in answers):
            page.wait_for_timeout(50)
    is_slow = False
    for browser, said in answers:
        browser.send(said)
    expect(page).to_have_url(re.compile("lang=vi"))
    assert "since=2025-03-14" in page.url
    assert "grain=week" in page.url
