# ruff: noqa: E501
import json
import unicodedata
from dataclasses import asdict
from datetime import datetime

import pytest

from langnghe.ingest.files import Mapping, guess_mapping, open_table
from sentiment_core.errors import UserError

TEXTS = ["Áo đẹp, vải mát", "Giao chậm quá shop ơi", "Tạm ổn"]
CELLS = {
    "text": TEXTS,
    "long": [f"Cảm ơn quý khách đã tin tưởng và ủng hộ cửa hàng lần thứ {n} ạ" for n in range(3)],
    "day": ["2025-03-14", "2025-03-20", "2025-04-02"],
    "ago": ["2 tuần trước", "một năm trước", "3 ngày trước"],
    "stars": [5, 1, 3],
    "code": ["a81", "b72", "c63"],
    "name": ["Lan Anh", "Minh", "Thu Hà"],
    "same": ["Quán Cà Phê Sân Vườn Bên Sông"] * 3,
    "link": [f"https://example.com/r/{n}" for n in range(3)],
    "version": ["4.1.20", "4.2.21", "5.1.22"],
    "count": [1, 2, 3],
    "choice": ["Rất tốt", "Rất tốt", "Kém"],
    "none": ["", "", ""],
}


# Each column is "name:kind of cells:the role that it must get".
@pytest.mark.parametrize(
    "columns",
    [
        "reviewId:code:review_id;userName:name:author;userImage:link;content:text:text;score:stars:rating;thumbsUpCount:count;reviewCreatedVersion:version;at:day:date;replyContent:long:reply;repliedAt:day",
        "date:day:date;review:text:text;rating:stars:rating;userName:name:author;title:choice:title;developerResponse:long:reply",
        "STT:count;Mã đơn hàng:code:reference;Tên người mua:name:author;Tên sản phẩm:long:product;Phân loại hàng:choice:variant;Đánh giá:stars:rating;Nội dung đánh giá:text:text;Ngày đặt hàng:day;Thời gian đánh giá:day:date;Phản hồi của Shop:long:reply",
        "so sao:stars:rating;Phản hồi của người bán:long:reply;Đánh giá:text:text;SAN PHAM:name:product;Kênh:choice:source;Thương hiệu:code:brand",
        "Order ID:code:reference;Product Name:long:product;SKU ID:code;Review Rating:stars:rating;Review Content:text:text;Review Time (UTC+7):day:date;Seller Reply:long:reply;Buyer Username:name:author",
        "title:same:product;name:name:author;text:text:text;textTranslated:long;publishAt:ago;publishedAtDate:day:date;stars:stars:rating;totalScore:stars;reviewUrl:link:reference;reviewerUrl:link;scrapedAt:day;responseFromOwnerText:long:reply",
        "Dấu thời gian:day:date;Họ và tên của bạn:name:author;Bạn đánh giá shop mấy sao?:stars:rating;Bạn đánh giá sản phẩm thế nào?:choice;Địa chỉ nhận hàng:long;Bạn có góp ý gì cho shop không?:text:text",
        "Unnamed 0:count;index:count;post_text:long;message:text:text;created_time:day:date;from.name:name:author;like_count:stars",
        "x1:code;x2:text:text;x3:day:date;x4:count",
        "content:none:text;description_of_goods:same;rating:stars:rating",
    ],
)  # fmt: skip
def test_roles_follow_from_names_and_contents(read, columns):
    specs = [[*column.split(":"), None][:3] for column in columns.split(";")]
    rows = [[name for name, _, _ in specs], *zip(*(CELLS[k] for _, k, _ in specs), strict=True)]
    expected = {role: name for name, _, role in specs if role}
    if "review_id" in expected:
        expected.setdefault("reference", expected["review_id"])
    assert read(rows).roles == expected


def test_play_console(read):
    text = (
        "Package Name,App Version Name,Reviewer Language,Device,Review Submit Date and Time,"
        "Review Submit Millis Since Epoch,Review Last Update Date and Time,Star Rating,"
        "Review Title,Review Text,Developer Reply Date and Time,Developer Reply Text,Review Link\n"
        "vn.vi,4.1.20,vi,a12,2025-03-14 20:00:00,1741982400000,2025-04-01 01:00:00,1,Lỗi,"
        "Không vào được,2025-03-16 01:00:00,Chúng tôi rất tiếc về sự cố này,https://example.com/1\n"
        "vn.vi,4.1.20,vi,a12,2025-03-15T01:00:00Z,1742000400000,2025-03-15T01:00:00Z,5,,,,,\n"
    )
    result = read(text.encode("utf-16"))
    assert (result.texts, result.empty) == (["Lỗi\nKhông vào được", ""], 0)
    assert result.times == ["2025-03-15 03:00:00", "2025-03-15 08:00:00"]
    assert result.all("rating") == [1, 5]
    assert result.all("reference") == ["https://example.com/1", None]
    assert result.all("answered") == [True, False]


def test_facebook_exporter(read):
    rows = [
        ["", "Exported by a comment exporter"],
        ["Source URL", "https://example.com/posts/1"],
        ["Date", datetime(2025, 6, 1)],
        ["Comments", 2],
        [],
        [],
        ["", "", "Name (click to view profile)", "Profile ID", "Date", "Likes", "Comment", ""],
        [1, "", "Lan", "ID: 1001", datetime(2025, 3, 14, 8, 30), 3, TEXTS[0], "view comment"],
        ["", "1-1", "Minh", "ID: 1002", datetime(2025, 3, 15), 1, TEXTS[1], "view comment"],
    ]
    result = read(rows, "comments.xlsx")
    assert result.roles == {"text": "Comment", "date": "Date", "author": "Profile ID"}
    assert result.times == ["2025-03-14 08:30:00", "2025-03-15 00:00:00"]


def test_vietnamese_excel(read):
    # Windows-1258 has letters with hats and horns, and writes tones apart.
    text = "Nô\u0323i dung;Điê\u0309m;Ngày\r\nVa\u0309i đe\u0323p, mát;4,5;14/03/2025\r\n"
    result = read(text.encode("cp1258"))
    assert (result.texts, result.all("rating")) == (["Vải đẹp, mát"], [4.5])
    assert result.table.columns == ["Nội dung", "Điểm", "Ngày"]


def test_the_variant_in_the_dates_cell_is_kept(read):
    line = "2025-03-14 08:30 | Phân loại hàng: Đen,L"
    result = read([["time", "comment"], [line, TEXTS[0]], ["2025-03-15 09:00", TEXTS[1]]])
    assert result.all("variant") == ["Đen,L", None]


def test_ids_as_pandas_and_excel_leave_them(read):
    result = read([["review_id", "text"], *zip(["12.0", "nan", "1.23457E+11"], TEXTS, strict=True)])
    assert result.all("review_id") == ["12", None, None]


def test_given_columns_win_and_survive_being_stored(save):
    table = open_table(save([["Nội dung", "Ghi chú", "Ngày"], [*TEXTS[:2], "2025-03-14"]]))
    mapping = guess_mapping(table, text=unicodedata.normalize("NFD", "ghi chú"), date=None)
    assert mapping == Mapping(text="Ghi chú")
    assert guess_mapping(table, **json.loads(json.dumps(asdict(mapping)))) == mapping


def test_a_missing_column_is_answered_with_those_that_exist(read):
    rows = [["sku", "name", "price"], ["a1", "Áo thun cổ tròn", 45000], ["a2", "Quần jean", 46000]]
    with pytest.raises(UserError, match=r"looks like comments.*sku, name, price"):
        read(rows)
    with pytest.raises(UserError, match=r'no column "body".*sku, name, price'):
        read(rows, text="body")
