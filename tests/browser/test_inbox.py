"""A small team at work in the inbox, carelessly."""

import re

from playwright.sync_api import expect

from langnghe.inbox import comment_edits
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.ingest.importing import start_import
from tests.app.test_inbox import FINE, HARM, complaints, row
from tests.browser.driving import button, expect_none, metric, opener


def note_box(page):
    return page.get_by_role("textbox", name="A note for your team")


def arrive(visit, name):
    page = visit("comments")
    button(page, "Enter your name").click()
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".ln-tag")).to_have_text(name)
    return page


def test_two_people_on_one_comment_lose_nothing(import_rows, visit, stored, workspace, write_csv):
    import_rows([row(HARM), *complaints(2)])
    lan, minh = arrive(visit, "Lan"), arrive(visit, "Minh <b>Lê")
    for page in (lan, minh):
        opener(page).click()
    lan.get_by_role("radio", name="Handling").click()
    note_box(lan).press_sequentially("gọi 123 *khách*")

    path = write_csv([row(f"{HARM} luôn", 0)])
    with workspace.db.hold("discovery", wait=True):  # The job cannot end without it.
        table = open_table(path)
        start_import(workspace, path, table, guess_mapping(table), model="compact")
        lan.reload()
        expect(lan.main_frame.get_by_role("button", name="Cancel")).to_be_visible()
        note_box(lan).press("End")
        lan.keyboard.type(" rồi")
    expect(lan.get_by_text("4 comments", exact=True)).to_be_visible()
    expect(note_box(lan)).to_be_focused()
    lan.keyboard.type(" nhé")
    expect(note_box(lan)).to_have_value("gọi 123 *khách* rồi nhé")

    note_box(minh).fill("đã nhắn tin")
    button(minh, "Add the note").dblclick()
    expect(note_box(minh)).to_have_value("")
    note_box(lan).press("Control+Enter")
    for page in (lan, minh):
        expect(page.locator(".ln-note")).to_have_text(["đã nhắn tin", "gọi 123 *khách* rồi nhé"])
    expect(lan.locator(".ln-history > div")).to_have_text(
        [re.compile(f"^{name} · ") for name in ("Lan", "Minh <b>Lê", "Lan")]
    )

    # A click scrolls first. Filling would scroll to the field later, which closes its list.
    minh.get_by_role("combobox", name="Assigned to").click()
    minh.keyboard.type("Lan")
    minh.main_frame.get_by_role("option", name="Lan", exact=True).click()
    expect(minh.locator(".ln-flag", has_text="→ Lan")).to_be_visible()
    button(lan, "Undo").click()
    expect(lan.get_by_role("radio", name="Mine · 1")).to_be_visible()
    assert [(c.status, c.assignee, c.note) for c in stored()[:1]] == [
        ("handling", "Lan", "đã nhắn tin")
    ]


def test_working_through_the_queue(import_rows, visit, stored, workspace):
    import_rows([*complaints(32), row(FINE)])
    texts = [comment.text for comment in stored()]
    page = visit("comments")
    page.context.grant_permissions(["clipboard-read"])
    shown, done = page.locator(".ln-text"), page.locator(".ln-flag", has_text="Done")
    expect(shown).to_have_text(texts[:15])

    button(page, "Open the first").press("3")
    reply = page.get_by_role("textbox", name="Reply draft")
    reply.fill("Chào bạn nhé")
    reply.press("Tab")
    page.keyboard.press("1")
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "Chào bạn nhé"
    page.keyboard.press("2")
    expect(done).to_have_count(1)
    page.keyboard.press("3")
    expect(reply).to_have_value(re.compile("phải chờ"))
    page.get_by_role("radio", name="Neutral").dblclick()
    expect(page.get_by_text("label set by you")).to_be_visible()
    button(page, "Undo").dblclick()
    expect_none(page.get_by_text("label set by you"))
    for at in range(2, 8):
        page.keyboard.press("3")
        opened = page.locator("[class*=st-key-card-]", has_text="The words behind its label")
        expect(opened.locator(".ln-text").first).to_have_text(texts[at])
        expect(opened.locator(".ln-text").first).to_be_in_viewport(ratio=1)
    button(page, "Close").click()
    for at in range(1, 5):
        button(page, "Mark done").nth(at).dblclick()
        expect(done).to_have_count(at + 1)
    assert [comment.text for comment in stored(status="done")] == texts[:5]

    ticks = page.locator("[class*=st-key-tick-] label")
    ticks.nth(6).click()
    button(page, "Next page").click()
    expect(shown).to_have_text(texts[15:30])
    for at in (0, 1):
        ticks.nth(at).click()
    button(page, "Update many").click()
    menu = page.get_by_test_id("stPopoverBody")
    menu.get_by_role("radio", name="Done").click()
    menu.get_by_role("textbox", name="Add a note").fill("đã gửi mã")
    button(menu, "Apply").dblclick()
    expect(shown).to_have_text(texts[17:32])
    assert [(c.text, c.note) for c in stored(status="done")[5:]] == [
        (text, "đã gửi mã") for text in texts[15:17]
    ]

    comment_edits.act(workspace, "Minh", [stored()[15].id], comment_edits.Edit("handling"))
    page.reload()
    expect(shown.first).to_have_text(texts[15])
    page.get_by_role("radio", name="Team").click()
    expect(metric(page, "Answered this week")).to_have_text("6")
    button(page, "Undo").nth(1).click()
    expect(page.get_by_text("Left as someone has changed them since: 1.")).to_be_visible()
    assert [(c.status, c.note) for c in stored()[15:17]] == [("handling", None), ("new", None)]
