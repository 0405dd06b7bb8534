"""What a row knows beside its text: its id, how exact its time is, a reply, kept columns."""

from datetime import datetime

import pytest

from langnghe.ingest.files import detail_columns, inspect_mapping
from sentiment_core.errors import UserError

TEXTS = ["Áo đẹp, vải mát", "Giao chậm quá shop ơi", "Tạm ổn", "Sai màu rồi"]
DAY = 86_400


def beside(name, cells):
    return [["Nội dung", name], *zip(TEXTS, cells, strict=False)]


@pytest.mark.parametrize(
    ("cell", "seconds"),
    [
        ("14/03/2025 08:30:15", 1),
        ("2025-03-14T01:30:15Z", 1),
        ("1741915815", 1),
        ("14/03/2025 8:30", 60),
        ("08h30 14.03.2025", 60),
        (datetime(2025, 3, 14, 8, 30), 60),
        ("14/03/2025", DAY),
        ("2025-03-14 00:00:00", DAY),
        (datetime(2025, 3, 14), DAY),
        ("3 giờ trước", 3600),
        ("hôm qua", DAY),
        ("2 tuần trước", 7 * DAY),
        ("một năm trước", 365.25 * DAY),
        ("1.74192E+12", 10_000),
    ],
)
def test_a_time_spans_what_its_writing_leaves_open(read, cell, seconds):
    assert read(beside("Ngày", [cell]), "a.xlsx").all("precision") == [seconds]


@pytest.mark.parametrize(
    "ids",
    [
        [1, 2, 3, 4],
        [0, 1, 2, 3],
        [4, 1, 7, 2],
        [1, 2, 1, 2],
        ["1.0", "2.0", "", "4.0"],
        ["1.23457E+13", "1,23458E+13", "1E+13", "12345700000000"],
        ["1690638958398"] * 4,
    ],
    ids=["from one", "from zero", "sorted", "restarted", "pandas", "rounded", "the place's"],
)
def test_numbers_that_identify_no_review(read, ids):
    assert read(beside("id", ids)).all("review_id") == [None] * 4


@pytest.mark.parametrize("ids", [["9000", "9001", "9002"], ["r1", "r2", "r1"], ["77", "77"]])
def test_real_ids_are_kept(read, ids):
    assert read(beside("id", ids)).all("review_id") == ids


def test_a_long_id_survives_a_workbook_only_as_text(read):
    ids = [7481234567890123457, 7489876543210987651]
    assert read(beside("cid", ids), "a.xlsx").all("review_id") == [None, None]
    assert read(beside("cid", map(str, ids)), "a.xlsx").all("review_id") == list(map(str, ids))


def test_stars_alone_are_a_rating_unless_the_row_is_rejected(read):
    result = read("Nội dung,Số sao\nÁo đẹp,5\n,1\n,0\nxấu,2,thừa\n,2\nTổng cộng,4\n")
    assert list(zip(result.texts, result.all("rating"), strict=True)) == [
        ("Áo đẹp", 5),
        ("", 1),
        ("", 2),
    ]
    assert (result.empty, len(result.rejected)) == (1, 2)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Phản hồi của Shop", ["Cảm ơn bạn", "", "N/A"]),
        ("Phản hồi", ["Dạ shop xin lỗi ạ", "-", "Chưa phản hồi"]),
        ("Trạng thái trả lời", ["Đã trả lời", "Chưa trả lời", ""]),
        ("is_replied", ["TRUE", "FALSE", "0"]),
        ("ItemRatingReply.comment", ["❤️", "null", "[]"]),
    ],
)
def test_a_shops_reply_marks_the_review_as_answered(read, name, cells):
    assert read(beside(name, cells)).all("answered") == [True, False, False]


@pytest.mark.parametrize("name", ["reply_count", "replies", "reply_to", "Số lượt phản hồi"])
def test_other_peoples_replies_answer_nothing(read, name):
    assert read(beside(name, [2, 1, 3])).all("answered") == [False] * 3


def offered(read, name, cells):
    result = read(beside(name, cells), author=None)
    return detail_columns(result.table, result.mapping)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("App Version Name", ["5.2", "5.10", "4.1.20", "5.0"]),
        ("Thiết bị", ["iPhone 13", "a12", "Redmi Note 9", ""]),
        ("Tên chi nhánh", ["Lê Lợi", "Nguyễn Trãi"] * 2),
        ("reviewer_country", ["Việt Nam", "Lào"] * 2),
        ("Hình thức", ["Mang về", "Tại chỗ"] * 2),
    ],
)
def test_columns_that_group_reviews_are_offered_and_kept_as_written(read, name, cells):
    assert offered(read, name, cells) == [name]
    assert read(beside(name, cells)).all("details") == [()] * 4
    kept = read(beside(name, cells), details=[name.lower()]).all("details")
    assert kept == [((name, cell),) if cell else () for cell in cells]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Tên khách hàng", ["mèo con", "bé na"] * 2),
        ("Quản lý chi nhánh", ["Lan", "Minh"] * 2),
        ("Ca trực", ["Lan", "Minh"] * 2),
        ("Ghi nhận", ["nguyen van an", "tran thi be"] * 2),
        ("Host", ["John Smith", "Mary Jones"] * 2),
        ("Khu vực", ["Quận 1", "Quận 1", "Quận 3", "gọi 0901 234 567"]),
        ("Khu vực", ["12 Lê Lợi", "3/5 Hai Bà Trưng", "88 Trần Phú", "7A Bạch Đằng"]),
        ("Khác", ["an@example.com", "be@example.com"] * 2),
        ("device_id", ["a81", "b72"] * 2),
        ("likes", [1, 2] * 2),
    ],
)
def test_names_contact_details_and_counts_are_never_offered(read, name, cells):
    assert offered(read, name, cells) == []


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ngày,Nội dung,Số tiền\n1/3/2025,Mua giấy in,90000\n2/3/2025,Tiền điện,700000", "Số tiền"),
        ("Date,Description,Amount\n2025-03-01,Office rent for March,900", "Office rent"),
        ("STT,Nội dung,Hạn chót\n1,Gửi báo giá cho đại lý,14/03/2025", "Hạn chót"),
        ("post,likes,comments\na1,900,120\na2,800,340", "holds numbers"),
        ("Nội dung,Số sao,Ngày\n,,2025-03-01\n ,0,2025-03-02", "has no comment in it"),
    ],
)
def test_a_sheet_of_something_else_is_refused_with_the_cause(read, rows, cause):
    with pytest.raises(UserError, match=cause):
        read(rows)


def test_reviews_beside_prices_and_a_chosen_column_are_not_refused(read):
    assert read(beside("Số tiền", [90_000] * 4)).texts == TEXTS
    assert read("Nội dung,Số tiền\nMua giấy in,90000", text="Nội dung").texts == ["Mua giấy in"]


def test_the_first_comment_may_come_late(read):
    result = read([["Nội dung", "Ngày"], *[["", "2025-03-14"]] * 1200, [TEXTS[0], "2025-03-14"]])
    assert result.texts == TEXTS[:1]
    assert inspect_mapping(result.table, result.mapping).day_first
