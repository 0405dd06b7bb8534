from playwright.sync_api import expect

from tests.app.test_issues import LATE, SEEDED, THIN, rows
from tests.browser.driving import button, expect_none, opener


def choose(page, label, typed):
    page.get_by_role("combobox", name=label).fill(typed)
    page.main_frame.get_by_role("option").first.click()


def test_from_an_issue_to_its_comments_and_moving_a_remark(import_rows, visit, stored):
    import_rows(rows([*LATE, THIN, *[SEEDED] * 5]))
    page = visit("issues", width=390)
    expect(page.locator(".ln-issue-name").first).to_have_text("1. Late delivery")
    expect(page.locator(".ln-issue").last).to_contain_text("Posted 5 times")
    button(page, "Read 5 comments").click()
    drawer = page.get_by_role("dialog")
    expect(drawer.locator(".ln-text")).to_have_text([SEEDED])
    button(drawer, "Mark done").click()
    expect(button(drawer, "Undo")).to_be_visible()
    assert len(stored(status="done")) == 5
    page.keyboard.press("Escape")

    button(page, "Read 1 comment").click()
    expect(drawer.locator("mark")).to_contain_text(["mỏng"])
    opener(drawer).click()
    # Here there is room under the button for an empty menu, but not for a full one.
    move = button(drawer, "Move").last
    move.evaluate("e => { e.style.scrollMargin = '80px'; e.scrollIntoView(false); }")
    move.click()
    expect(page.get_by_role("combobox", name="Move this remark to")).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stPopoverBody")).to_have_css("opacity", "1")
    choose(page, "Move this remark to", "Late delivery")
    expect(button(drawer, "Undo")).to_be_visible()
    drawer.get_by_label("Close", exact=True).first.click()
    expect(button(page, "Read 5 comments")).to_have_count(2)


def test_editing_with_undo_and_from_a_tab_that_is_out_of_date(import_rows, visit):
    import_rows(rows([*LATE, THIN]))
    page, other = visit("issues"), visit("issues")
    names = page.locator(".ln-issue-name")
    button(page, "Edit").first.click()
    page.get_by_role("textbox", name="Name").fill("<b>Ship</b> :red[chậm]")
    button(page, "Rename").click()
    expect(names.first).to_have_text("1. <b>Ship</b> :red[chậm]")

    button(page, "Edit").last.click()
    choose(page, "The same as another issue?", "<b>Ship")
    button(page, "Merge").click()
    expect(button(page, "Read 5 comments")).to_be_visible()
    button(other, "Edit").last.click()
    button(other, "Hide this issue").click()
    expect(other.get_by_role("alert")).to_contain_text("just been merged")
    button(page, "Undo").dblclick()
    expect(names).to_have_count(2)

    page.get_by_role("tab", name="Add and manage").click()
    expect(button(page, "Use the old name")).to_be_visible()
    page.reload()
    button(page, "Use the old name").click()
    expect_none(button(page, "Use the old name"))
    page.get_by_role("textbox", name="The issue's name").fill("Lô vải mới")
    page.get_by_role("textbox", name="A few complaints").fill("vải hơi mỏng\nvải quá mỏng")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".ln-text")).to_have_text([THIN])
    button(page, "Add issue").click()
    expect(page.get_by_text("“Lô vải mới” is added.")).to_be_visible()
    page.get_by_role("tab", name="To fix").click()
    expect(names).to_have_text(["1. Late delivery", "2. Lô vải mới"])
