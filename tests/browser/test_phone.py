"""On a phone, by touch and in Vietnamese."""

import re

from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button, expect_none

ROWS = [
    {"product": f"Áo {n}", "content": f"{text} {day}{n}", "date": f"{day}/03/2025"}
    for day in range(13, 17)
    for n, text in enumerate(["giao hàng quá chậm", "hàng rất đẹp", "vải quá mỏng"] * 2)
]
CUT = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"


def test_a_marketer_with_a_phone(import_rows, visit, tmp_path):
    import_rows(ROWS)
    page = visit(locale="vi-VN", width=390, has_touch=True)
    drawer, everything = page.get_by_role("dialog"), page.main_frame
    bars = page.locator(".barlayer .trace").first.locator(".point")
    for place in (0, 2):
        bars.nth(place).tap(force=True)
        expect(drawer.locator(".ln-heading")).to_contain_text(f"{13 + place}/03/2025")
        page.go_back()
        expect_none(drawer)
    texts = everything.locator("[data-testid=stMetric] *, .ln-text, [data-testid=stMain]")
    assert texts.evaluate_all(CUT) == []
    expect(page.locator(".st-key-menu a")).to_have_count(6)
    for label in ("Mở thanh bên", "Trình đơn", "Trợ giúp về Chỉ số cảm xúc"):
        expect(page.get_by_label(label, exact=True)).to_be_visible()
    expect(page.get_by_label("Tháng, Từ ngày")).to_be_attached()

    page.get_by_test_id("stMainMenuButton").tap()
    expect(page.get_by_test_id("stMainMenuPopover")).to_contain_text(re.compile("Sáng.*In trang"))
    page.keyboard.press("Escape")

    page.get_by_role("link", name="So sánh").tap()
    cells, name = page.locator(".st-key-cells-heat"), page.locator(".ln-rows div").first
    cells.locator(".mark-rect.role-mark > *").last.scroll_into_view_if_needed()
    assert cells.evaluate("e => e.scrollLeft") > 0
    expect(name).to_be_in_viewport(ratio=0.9)
    assert (
        abs(name.bounding_box()["y"] - cells.locator(".mark-rect.role-mark").bounding_box()["y"])
        < 4
    )
    page.locator(".st-key-compared").get_by_role("combobox").fill("zzz")
    expect(page.get_by_role("listbox")).to_have_text("Không có kết quả")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Nhập dữ liệu").tap()
    expect(page.get_by_test_id("stFileUploaderDropzone")).to_contain_text("Chọn tệp")
    bare = tmp_path / "bare.csv"
    bare.write_text("".join(f"5,{'hàng rất tốt ' * 12}{n}\n" for n in range(9)), encoding="utf-8")
    page.locator("input[type=file]").set_input_files(bare)
    expect(page.get_by_role("combobox", name="Bình luận")).to_have_value("Cột 2")
    page.locator(".ln-table td").nth(3).scroll_into_view_if_needed()
    expect(button(page, "Nhập và chấm điểm")).to_be_in_viewport()
    assert everything.locator(".ln-table").evaluate_all(CUT) == []

    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Thử một bình luận").tap()
    expect(page.get_by_test_id("stExpandSidebarButton")).to_be_visible()
    page.get_by_text("Đặt hai tuần mới tới").tap()
    page.get_by_role("combobox", name="Thương hiệu").press_sequentially("Print")
    expect(page.get_by_role("option")).to_have_text(["Thêm: Print"])


def test_a_server_that_has_stopped_says_so_in_vietnamese(browser, no_hub):
    with browser.new_context(locale="vi-VN") as context:
        page = driving.new_page(context)
        with driving.server() as address:
            page.goto(address)
            button(page, "Nạp dữ liệu mẫu").wait_for()
        said = page.main_frame.get_by_role("dialog")
        expect(said).to_contain_text(re.compile("Mất kết nối.*Lắng Nghe không phản hồi"))
