import json
import zipfile
from datetime import datetime

import pandas as pd
import pytest
import xlsxwriter

from langnghe.ingest.files import Reason, open_table, rows_with_text
from sentiment_core.errors import UserError

TEXTS = ["Áo đẹp 😍", "Giao chậm\nquá"]
RECORDS = [{"comment": TEXTS[0], "rating": 5}, {"comment": TEXTS[1], "rating": 1}]
FRAME = pd.DataFrame(RECORDS)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS, indent=2),
        "\n".join(map(json.dumps, RECORDS)),
        "".join(json.dumps(record, indent=1) for record in RECORDS),
        json.dumps({"message": "ok", "data": {"ratings": RECORDS, "tags": [{"name": "a"}]}}),
        '{"reviews": [\n' + ",\n".join(map(json.dumps, RECORDS)) + "\n]}",
        "\n".join(json.dumps({"data": [record]}) for record in RECORDS),
        json.dumps({"app một": RECORDS[:1], "app hai": RECORDS[1:]}),
        json.dumps(
            [r | {"comments": [{"comment": "Cảm ơn"}], "items": [{"id": 1}]} for r in RECORDS]
        ),
        json.dumps([{"review": {"text": r["comment"], "rating": r["rating"]}} for r in RECORDS]),
        json.dumps(
            {
                "feed": {
                    "entry": [
                        {"content": {"label": r["comment"]}, "im:rating": {"label": r["rating"]}}
                        for r in RECORDS
                    ]
                }
            }
        ),
        json.dumps([["comment", "rating"], *(list(record.values()) for record in RECORDS)]),
        json.dumps(FRAME.to_dict("list")),
        *(FRAME.to_json(orient=orient) for orient in ("columns", "index", "split", "table")),
    ],
)
@pytest.mark.parametrize("name", ["reviews.json", "reviews.jsonl", "pasted.txt"])
def test_shapes_of_json(read, content, name):
    result = read(content, name)
    assert (result.texts, result.all("rating"), result.empty) == (TEXTS, [5, 1], 0)


def test_reviews_inside_a_product_get_its_name_but_not_its_rating(read):
    product = {"product_name": "Áo thun", "rating": 4.7, "reviews": [{"content": TEXTS[0]}]}
    (review,) = read(json.dumps([product]), "a.json").reviews
    assert (review.product, review.rating) == ("Áo thun", None)


def test_a_json_list_is_streamed_across_blocks_with_its_lines(read):
    records = [{"text": f"Đẹp {n} " + "x" * 500} for n in range(5000)] + [{"text": "y" * 20_001}]
    result = read(json.dumps(records, indent=1), "a.json")
    assert result.texts == [record["text"] for record in records[:-1]]
    assert result.rejected == [(2 + 3 * 5000, Reason.TOO_LONG)]


def test_a_broken_line_of_json_lines_costs_only_itself(read):
    result = read('{"text": "Đẹp\\ud83d"}\n{"text": "đứt\n\n{"text": NaN, "new": 1}\n', "a.jsonl")
    assert (result.texts, result.empty, result.rejected) == (["Đẹp"], 1, [(2, Reason.NOT_JSON)])
    assert result.table.columns == ["text", "new"]


@pytest.mark.parametrize("end", ["", ',\n{"text": "đứt'])
def test_json_that_was_cut_short_is_refused(read, end):
    with pytest.raises(UserError, match=f"not valid JSON at line {3 if end else 2}"):
        read('[\n{"text": "Đẹp"}' + end, "a.json")


def test_parquet(read, tmp_path):
    times = pd.to_datetime(["2025-03-14T01:30:00Z", None])
    frame = FRAME.assign(created_at=times, product=[{"name": "Áo"}, None], photos=[["a"], []])
    frame.to_parquet(tmp_path / "a.parquet")
    result = read(tmp_path / "a.parquet")
    assert (result.texts, result.times) == (TEXTS, ["2025-03-14 08:30:00", None])
    assert result.all("product") == ["Áo", None]


def test_crash_records_with_and_without_labels(read):
    table = read('train_0\n"Rất ""xịn""\n\n5"\n0\n\ntest_1\n"Tệ"\n\n', "a.crash").table
    assert (table.format, table.columns) == ("crash", ["id", "text", "label"])
    assert table.sample == {
        "id": ["train_0", "test_1"],
        "text": ['Rất "xịn"\n\n5', "Tệ"],
        "label": ["0", ""],
    }


def test_the_sheet_with_reviews_is_chosen_unless_another_is_named(read):
    book = {
        "Ghi chú": [["Nội dung"], *[["Số liệu lấy từ trang quản trị của cửa hàng"]] * 5],
        "Trống": [],
        "Tháng 3": [["Nội dung", "Số sao"], [TEXTS[0], 5]],
    }
    table = read(book, "a.xlsx").table
    assert (table.sheet, table.sheets) == ("Tháng 3", list(book))
    assert len(read(book, "a.xlsx", sheet="Ghi chú").reviews) == 5
    with pytest.raises(UserError, match="Ghi chú, Trống, Tháng 3"):
        read(book, "a.xlsx", sheet="Tháng 4")
    with pytest.raises(UserError, match="no rows"):
        read(book, "a.xlsx", sheet="Trống")


def test_a_sheet_keeps_its_row_numbers_and_its_kinds_of_cell(read):
    day = datetime(2025, 3, 14, 8, 30)
    rows = [[], [], ["", "comment", "rating", "date"], ["", 10, 5, day], ["", "Tổng", 5]]
    result = read(rows, "a.xlsx")
    assert result.rejected == [(5, Reason.TOTALS)]
    assert next(rows_with_text(result.table, result.mapping)) == ([10, 5, day], "10")


def test_merged_cells_hold_for_each_of_their_rows_but_a_comment_counts_once(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:E2", "Báo cáo tháng 3")
        sheet.merge_range("B3:B4", "Sản phẩm")
        sheet.merge_range("C3:E3", "Khách viết")
        sheet.write_row("C4", ["Ngày", "Nội dung", "Số sao"])
        sheet.merge_range("B5:B6", "Áo")
        sheet.merge_range("C5:C7", "14/03/2025")
        sheet.write_column("D5", TEXTS)
        sheet.merge_range("D7:D8", "Tạm ổn")
        sheet.write_column("E5", [5, 1, 3, 3])
    result = read(tmp_path / "a.xlsx")
    assert (result.texts, result.empty, result.rejected) == ([*TEXTS, "Tạm ổn"], 1, [])
    assert result.all("product") == ["Áo", "Áo", None]
    assert result.times == ["2025-03-14 00:00:00"] * 3


@pytest.mark.parametrize("below", [["", ""], ["Ngày", "Số sao"], ["(đơn)", "(1-5)"], ["a", "b"]])
def test_a_header_in_two_rows_is_no_review(read, tmp_path, below):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:A2", "Sản phẩm")
        sheet.merge_range("B1:B2", "Nội dung")
        sheet.write_row("C1", ["Thời gian", "Điểm"])
        sheet.write_row("C2", below)
        for row, text in enumerate(TEXTS, 2):
            sheet.write_row(row, 0, ["Áo", text, "14/03/2025", 5])
    result = read(tmp_path / "a.xlsx")
    assert (result.texts, result.all("rating"), result.rejected) == (TEXTS, [5, 5], [])


def test_an_opendocument_sheet(read, tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in (["Nội dung", "Số sao"], [TEXTS[0], 5])
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    result = read(tmp_path / "a.ods")
    assert (result.texts, result.all("rating")) == (TEXTS[:1], [5])


@pytest.mark.parametrize("name", ["a.xlsx", "a.txt"])
def test_a_stored_copy_is_read_under_its_own_name(save, tmp_path, name):
    path = save([["comment"], ["Đẹp"]], name).rename(tmp_path / "file")
    table = open_table(path, name=name)
    assert (table.name, table.sample["comment"]) == (name, ["Đẹp"])
