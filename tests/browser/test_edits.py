"""What a person has typed or chosen outlives the next drawing of the page."""

import ast
import inspect
import re
from pathlib import Path

import streamlit as st
from playwright.sync_api import expect

from langnghe.ingest.files import guess_mapping, open_table
from langnghe.ingest.importing import start_import
from langnghe.pipeline import sending
from tests.browser.driving import button, expect_none

ROOT = Path(__file__).parents[2]
FIELD = re.compile(
    r"\w+_input|text_area|\w*select(box)?|\w*slider|checkbox|toggle|radio|pills"
    r"|segmented_control|data_editor"
)


def rows(product, count, day=1):
    texts = (f"hàng {product} rất tốt, ngày {day} lần {n}" for n in range(count))
    return [{"content": text, "product": product, "date": f"2025-03-{day:02}"} for text in texts]


def test_every_field_has_a_key():
    """Without one it is a new widget whenever its default or options change, and loses an edit."""
    has_key = {}
    for path in (*ROOT.glob("pages/*.py"), *ROOT.glob("langnghe/ui/**/*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            name = getattr(getattr(call, "func", None), "attr", "")
            if (
                FIELD.fullmatch(name)
                and hasattr(st, name)
                and (call.args or call.keywords)  # `card.toggle()` is no widget.
                and "address." not in ast.unparse(call.func)
            ):
                given = {*list(inspect.signature(getattr(st, name)).parameters)[: len(call.args)]}
                given.update(keyword.arg or "key" for keyword in call.keywords)
                has_key[f"{path.name}:{call.lineno}"] = "key" in given
    assert has_key
    assert [place for place, found in has_key.items() if not found] == []


def test_every_change_of_the_alert_addresses_is_saved(workspace, visit):
    page = visit("settings")
    # The dashboard itself, which answers and takes no alert.
    own = page.url.removeprefix("http://").partition("/")[0]
    for wanted in ([f"json://{own}/1"], [], [f"json://{own}/2"], []):
        page.get_by_label("Apprise addresses").fill(" ".join(wanted))
        button(page, "Save and send a test").click()
        expect(page.get_by_text("Saved, but" if wanted else "Saved.")).to_be_visible()
        assert sending.addresses() == wanted


def test_choices_outlive_the_arrival_of_comments(import_rows, visit):
    import_rows([*rows("Áo", 3), *rows("Mũ", 2), *rows("Túi", 1)])
    page = visit("compare")
    bars = page.get_by_test_id("stVegaLiteChart").first.locator(".mark-rect.role-mark > *")
    for count, product in enumerate(("Mũ", "Túi"), 1):
        page.get_by_role("combobox", name="Product").last.click()
        page.get_by_role("option", name=product).click()
        page.keyboard.press("Escape")
        expect(bars).to_have_count(2 * count)  # A range and a mark for each.
        import_rows(rows("Túi", 2, day=1 + count))  # Which changes the order of the options.

    page = visit("comments?queue=all")
    button(page, "Update many").click()
    menu = page.get_by_test_id("stPopoverBody")
    menu.get_by_text("All 10 that match").click()
    menu.get_by_role("radio", name="Done").click()
    import_rows(rows("Túi", 1, day=4))  # Which nobody has seen, so it is left alone.
    button(menu, "Apply").click()
    expect(page.get_by_text("Comments updated: 10.")).to_be_visible()


def test_a_new_name_stays_with_its_product_when_another_overtakes_it(import_rows, visit, stored):
    import_rows([*rows("Áo", 2), *rows("Mũ", 1)])
    page = visit("products")
    table = page.get_by_test_id("stDataFrame")
    table.click(position={"x": 20, "y": 52})
    expect(page.get_by_test_id("glide-cell-0-0")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("glide-cell-1-0")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill("Áo thun")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("glide-cell-1-0")).to_have_text("Áo thun")
    import_rows(rows("Mũ", 3, day=2))
    button(page, "Save").click()
    expect(page.get_by_text("Names saved: 1")).to_be_visible()
    assert len(stored(products=("Áo thun",))) == 2


def test_a_dialog_outlives_the_end_of_a_job(import_rows, visit, workspace, write_csv):
    import_rows([{"content": "giao hàng quá chậm"}])
    path = write_csv(rows("Áo", 3))
    with workspace.db.hold("discovery", wait=True):  # The job cannot end without it.
        table = open_table(path)
        start_import(workspace, path, table, guess_mapping(table), model="compact")
        page = visit("issues")
        cancel = page.locator("button", has_text="Cancel")
        expect(cancel.first).to_be_visible()
        button(page, "Edit").click()
        page.get_by_role("textbox", name="Name").fill("Ship chậm")
    expect_none(cancel)
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Ship chậm")
    button(page, "Rename").click()
    expect(page.locator(".ln-issue-name").first).to_have_text("1. Ship chậm")
    expect_none(page.get_by_role("dialog"))
