"""Correct, train, compare, activate and go back, as a marketer would."""

from playwright.sync_api import expect

from tests.app.test_teaching import COLOURS, ROWS, STARRED, erase_neutral
from tests.browser.driving import button, expect_none


def notice(page, text):
    return page.locator(".ln-notice").filter(has_text=text)


def relabel(page, count, label):
    expect(page.get_by_text(f"{count} comments", exact=True)).to_be_visible()
    button(page, "Update many").click()
    menu = page.get_by_test_id("stPopoverBody")
    menu.get_by_text(f"All {count} that match").click()
    menu.get_by_text(label, exact=True).click()
    button(menu, "Apply").click()
    expect(notice(page, f"Comments updated: {count}.")).to_be_visible()


def test_correct_train_compare_activate_and_go_back(import_rows, stored, visit):
    import_rows(ROWS)
    page = visit("comments?queue=all")
    relabel(page, 100, "Neutral")
    page.keyboard.press("Escape")
    button(page, "Undo").click()
    expect_none(notice(page, "Comments updated"))
    assert stored(view="corrected") == []

    page = visit("models")
    expect(button(page, "Train")).to_be_disabled()
    page.locator("[class*=st-key-review-]").first.get_by_text("Neutral").click()
    expect(page.get_by_text("0 negative, 1 neutral and 0 positive.")).to_be_visible()
    button(page, "Train").click()
    expect(notice(page, "at least 10 different comments")).to_be_visible()

    for colour, label in COLOURS.items():
        relabel(visit(f"comments?search={colour}"), 50, label.title())
    before = stored()
    page = visit("models")
    button(page, "Train").click()
    expect(page.get_by_text("The new model is better.")).to_be_visible(timeout=240_000)
    assert stored() == before
    page.get_by_text("Advanced: the figures").click()
    expect(page.get_by_text("McNemar")).to_be_visible()

    button(page, "Use the new model").click()
    expect(notice(page, "scored by my-model-")).to_be_visible()
    assert stored() != before
    button(page, "Go back to the previous model").click()
    expect(notice(page, "scored by compact")).to_be_visible()
    assert stored() == before


def test_a_lost_label_is_told_and_a_files_values_are_never_guessed(
    workspace, import_rows, stored, visit, write_csv
):
    import_rows(STARRED)
    erase_neutral(workspace)
    neutral = len(stored(label="neutral"))
    page = visit("models")
    page.set_viewport_size({"width": 1366, "height": 1600})  # Scrolling to a list would close it.
    expect(page.locator(".ln-finding")).to_contain_text("The new model is worse")
    expect(page.locator(".ln-finding")).to_contain_text(f"“Neutral” falls from {neutral} to 0")
    page.get_by_text("Customers' stars").click()
    expect(page.get_by_text(f"{neutral} neutral and")).to_be_visible()

    rows = [row | {"label": int("đỏ" in row["content"])} for row in ROWS]
    page.get_by_text("A labelled file").click()
    page.locator("input[type=file]").set_input_files(write_csv(rows))
    expect(page.get_by_text("0 · 50 comments")).to_be_visible()
    expect(button(page, "Train")).to_be_disabled()
    for at, meaning in enumerate(("Positive", "Negative")):
        page.get_by_role("combobox", name="Means").nth(at).click()
        page.get_by_role("option", name=meaning).click()
        expect_none(page.get_by_role("option"))
    expect(button(page, "Train")).to_be_enabled()
