"""Importing again, and correcting an import, as a marketer does it."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, metric

VERSION = "version ![](http://example.invalid/a.png)"
ROWS = [
    {
        "review_id": f"review-{day}-{n}",
        "content": f"ứng dụng {'hay lỗi, quá tệ' if day > 6 and n else 'dùng rất tốt'}, lần {day}",
        "rating": 1 if day > 6 and n else 5,
        "date": f"{day:02}/03/2025",
        VERSION: f"5.{1 + n % 2}",
    }
    for day in range(1, 13)
    for n in range(2)
]


def type_in(field, text):
    field.fill(text)
    field.press("Enter")


def test_the_preview_foretells_and_the_history_corrects(import_rows, write_csv, stored, visit):
    import_rows(ROWS[:20], brand="SoundMax")
    page = visit("import")
    rows = [ROWS[0] | {"rating": 4}, *ROWS[1:], ROWS[0] | {"review_id": "stars", "content": ""}]
    page.locator("input[type=file]").set_input_files(write_csv(rows))
    expect(page.get_by_text("New: 4. Already in: 19. Edited: 1.")).to_be_visible()
    brand = page.get_by_label("Brand of the whole file")
    expect(brand).to_have_value("SoundMax")
    type_in(brand, "Soundmax")
    expect(page.get_by_text("already in under “SoundMax”, not “Soundmax”: 20.")).to_be_visible()
    button(page, "Use that name").click()
    expect(brand).to_have_value("SoundMax")
    page.locator("[class*='-keep-'] label").click()
    expect(page.get_by_role("checkbox", name="Keep column 1")).to_be_checked()
    button(page, "Import and score").click()
    expect(
        page.get_by_text("SoundMax · Comments now: 24 · Ratings with no text: 1")
    ).to_be_visible()

    page.locator(".st-key-edit-2 button").click()
    editor = page.get_by_role("dialog")
    type_in(editor.get_by_label("Source"), "CH Play")
    button(editor, "Save").click()
    expect(page.get_by_text("SoundMax · CH Play · Comments now: 20")).to_be_visible()
    assert len(stored(sources=("CH Play",), details=((VERSION, "5.2"),))) == 12

    page.get_by_role("link", name="View").last.click()
    expect(metric(page, "Comments")).to_have_text("20")
    expect(metric(page, "Average stars")).to_have_text("4.2 ★")
    page = visit("compare")
    expect(page.get_by_test_id("stVegaLiteChart").first).to_contain_text("5.2")
    page = visit("why")
    expect(page.get_by_text(f"By {VERSION}")).to_be_visible()


def test_pasted_lines_and_a_typed_brand_outlive_a_second_preview(workspace, stored, visit):
    page = visit("import")
    page.get_by_role("tab", name="Paste text").click()
    lines = page.get_by_label("One comment a line")
    lines.fill("hàng rất tốt")
    button(page, "Preview").click()
    type_in(page.get_by_label("Brand of the whole file"), "Mây")
    expect(page.get_by_label("Brand of the whole file")).to_have_value("Mây")
    lines.fill("hàng rất tốt\ngiao quá chậm")
    button(page, "Preview").click()
    expect(page.get_by_text("New: 2.")).to_be_visible()
    lines.fill("hàng rất tốt\ngiao quá chậm\nhộp bị móp")
    button(page, "Import and score").click()
    expect(page.get_by_text(re.compile("Done: .*Added: 3"))).to_be_visible()
    assert [comment.brand for comment in stored()] == ["Mây"] * 3
