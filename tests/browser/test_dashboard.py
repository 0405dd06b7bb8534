import csv
import re
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect

from db import jobs
from tests.browser.driving import button, expect_none, metric, opener, upload

ROWS = [
    {"brand": brand, "content": text, "date": f"{day}/03/2025", "rating": stars}
    for day in range(13, 21)
    for brand, text, stars in [
        ("An", f"sản phẩm rất tốt, lần {day}", 5),
        ("Bình", f"Giao hàng CHẬM, quá thất vọng lần {day}", 1),
    ]
]


def test_from_upload_to_explanation(visit, write_csv):
    page = visit()
    button(page, "Import a file").click()
    upload(page, write_csv(ROWS))
    expect(page.get_by_text(re.compile("Done: .*Added: 16"))).to_be_visible()
    expect(button(page, "Try PhoBERT again")).to_be_visible()
    button(page, "See the overview").click()
    expect(metric(page, "Comments")).to_have_text("16")
    expect(metric(page, "Negative")).to_have_text("50%")

    page.locator(".barlayer .trace").first.locator(".point").first.click(force=True)
    drawer = page.get_by_role("dialog")
    expect(drawer).to_contain_text("Negative · 13 Mar 2025")
    expect(drawer.locator(".ln-text")).to_have_text([ROWS[1]["content"]])
    opener(drawer).click()
    drawer.get_by_text("The words behind its label").click()
    expect(drawer.locator(".ln-text")).to_have_text([ROWS[1]["content"]] * 3)
    expect(
        drawer.locator("mark[style*=dashed]", has_text=re.compile("vọng|CHẬM")).first
    ).to_be_visible()


def test_a_deep_link_on_a_server_just_started(visit):
    page = visit("comments", locale="vi-VN")
    button(page, "Nạp dữ liệu mẫu").click()
    expect(page.locator(".ln-text")).to_have_count(15)
    page.get_by_role("link", name="Tổng quan").click()
    expect(page.get_by_test_id("stMetricValue")).to_have_count(5)
    figures = page.main_frame.get_by_test_id("stMetricValue")  # `all` does not wait for a run.
    assert len({figure.bounding_box()["y"] for figure in figures.all()}) == 1
    button(page, "Xoá dữ liệu mẫu").click()
    expect(button(page, "Nạp dữ liệu mẫu")).to_be_visible()


def test_filters_live_in_the_url_and_follow_across_pages(import_rows, visit):
    import_rows(ROWS)
    page = visit("?brand=Bình&since=2025-03-17&until=2025-03-20")
    expect(metric(page, "Comments")).to_have_text("4")
    page.get_by_role("link", name="Comments").first.click()
    expect(page.get_by_text("4 comments", exact=True)).to_be_visible()
    page.get_by_role("textbox", name="Search").fill("that vong lan 18")
    page.keyboard.press("Enter")
    expect(page.locator(".ln-text")).to_have_count(1)
    page.get_by_role("combobox", name="Order").click()
    page.get_by_role("option", name="Newest first").click()
    page.get_by_role("radio", name="Tiếng Việt").click()
    expect(page.get_by_role("combobox", name="Sắp xếp")).to_have_value("Mới nhất trước")
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_role("combobox", name="Order")).to_have_value("Newest first")
    page.reload()
    expect(page.get_by_text("1 comment", exact=True)).to_be_visible()
    button(page, "Export").click()
    with page.expect_download() as download:
        button(page, "CSV").click()
    with Path(download.value.path()).open(encoding="utf-8-sig") as file:
        assert [row["text"] for row in csv.DictReader(file)] == [ROWS[11]["content"]]


def test_trying_and_saving_a_comment(visit):
    page = visit("try")
    button(page, "Analyse").click()
    expect(page.get_by_text("The comment is blank")).to_be_visible()
    page.get_by_text("Đặt hai tuần mới tới").click()
    expect(page.locator(".ln-verdict")).to_contain_text("Negative")
    box = page.get_by_role("textbox").first
    box.fill("😍👍❤️")
    button(page, "Analyse").click()
    expect(page.locator("mark[style*=solid]")).to_contain_text(["😍", "👍", "❤"])
    expect_none(page.locator("mark[style*=dashed]"))
    expect(page.locator(".vega-embed .mark-rect")).to_have_count(2)
    box.fill("a " * 10_001)
    button(page, "Save this comment").click()
    expect(page.get_by_text("20,002 characters long. Shorten it to 20,000.")).to_be_visible()
    box.fill("giao quá chậm")
    button(page, "Analyse").click()
    expect(page.locator(".ln-verdict")).to_contain_text("Negative")
    box.fill("sản phẩm đẹp quá")
    button(page, "Save this comment").click()
    expect(page.locator(".ln-verdict")).to_contain_text("Positive")
    expect(page.get_by_text("Saved with today's date")).to_be_visible()
    page.get_by_role("link", name="Comments").click()
    button(page, "Look in all comments").click()
    expect(page.locator(".ln-text")).to_have_text(["sản phẩm đẹp quá"])


def test_markup_shows_as_typed_and_bad_files_get_a_message(visit, write_csv, tmp_path, address):
    typed = f"Chất liệu:mỏng **tệ** <b>quá</b> ![x]({address}/x.png) :red[dở] $a$ :smile: -> kém"
    brand, name = "<i>An</i> *B*", "[a](b) _c_ `d`.csv"
    page = visit("import")
    (tmp_path / "__empty__.csv").touch()
    page.locator("input[type=file]").set_input_files(tmp_path / "__empty__.csv")
    expect(page.locator(".ln-error")).to_contain_text("__empty__.csv")
    upload(page, write_csv([{"content": typed, "brand": brand, "product": typed[:40]}], name))
    expect(page.get_by_text(f"Done: {name}")).to_be_visible()
    page.get_by_role("link", name="Comments").click()
    expect(page.locator(".ln-text")).to_have_text([typed])
    expect(page.locator(".ln-facts").first).to_contain_text(f"{brand} · {typed[:40]}")
    opener(page).click()
    page.get_by_text("The words behind its label").click()
    expect(page.locator(".ln-text")).to_have_text([typed] * 3)
    expect_none(page.get_by_test_id("stMain").locator("img, i, .katex"))


def test_an_import_outlives_its_tab_and_can_be_undone(visit, write_csv):
    page = visit("import")
    upload(page, write_csv([{"content": f"hàng tốt lắm, đơn {n}"} for n in range(4000)]))
    expect(button(page, "Cancel")).to_be_visible()
    page.close()
    page = visit("import")
    expect(page.get_by_text("Added: 4,000")).to_be_visible()
    button(page, "Undo").click()
    button(page, "Undo this import").click()
    expect_none(page.get_by_text("Added: 4,000"))


def test_two_imports_at_once_while_two_browsers_read(import_rows, visit, write_csv, stored):
    import_rows(ROWS)
    pages = [visit(), visit()]
    for page in pages:
        expect(metric(page, "Comments")).to_have_text("16")
    files = [
        write_csv([{"review_id": f"r{n}", "content": f"hàng tốt, đơn {n % 50}"} for n in ids])
        for ids in (range(1000), range(500, 1500))
    ]
    command = [sys.executable, "-m", "tests.small_batches", "import"]
    imports = [subprocess.Popen([*command, file]) for file in files]
    while any(process.poll() is None for process in imports):
        for name, shown in (("Comments", ".ln-text"), ("Overview", ".barlayer")):
            for page in pages:
                page.get_by_role("link", name=name).first.click()
            for page in pages:
                expect(page.locator(shown).first).to_be_visible()
    assert [process.returncode for process in imports] == [0, 0]
    everything = stored()
    assert len(everything) == 1516
    assert all(comment.sentiment for comment in everything)


def test_a_slow_job_is_offered_hybrid_with_both_times(import_rows, workspace, visit):
    import_rows(ROWS)
    with workspace.db.write() as connection:
        progress = {"stage": "score", "done": 1, "total": 100, "seconds_left": 1800}
        jobs.enqueue(
            connection, "big.csv", model="phobert", owner="busy", heartbeat=time.time(), **progress
        )
    with workspace.db.hold("busy"):
        page = visit()
        expect(
            page.get_by_text(re.compile(r"about 30 minutes more.*about \d+ \w+"))
        ).to_be_visible()
        button(page, "Switch to hybrid").click()
        expect(page.locator(".ln-error")).to_contain_text("hybrid did not finish")
    expect(metric(page, "Comments")).to_have_text("16")


def test_a_comment_shows_its_remarks_with_their_issues(visit, import_rows):
    import_rows([{"content": "Áo đẹp <b>, mỗi tội vải hơi mỏng"}])
    page = visit("comments", locale="vi-VN")
    opener(page).click()
    expect(
        page.locator(".ln-text mark").get_by_text("vải hơi mỏng", exact=True).first
    ).to_be_visible()
    expect(page.locator(".ln-remarks").last).to_contain_text("Vải mỏng “vải hơi mỏng”")
    page.get_by_role("radio", name="English").click()
    expect(page.locator(".ln-remarks").last).to_contain_text("Thin fabric")

    page = visit("try")
    for text, shown in [
        ("Shop giao hàng quá chậm", "Late delivery"),
        ("The staff were rude and the room was dirty", "Not in Vietnamese"),
    ]:
        page.locator("textarea").fill(text)
        button(page, "Analyse").click()
        expect(page.get_by_text(shown)).to_be_visible()
