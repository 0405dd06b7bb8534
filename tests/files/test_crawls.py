"""Files as crawlers, forms and copied pages leave them."""

import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langnghe.ingest.files import inspect_mapping, rows_with_text
from sentiment_core.errors import UserError

TEXTS = ["Phòng rất sạch", "Chờ lâu quá, không ai hỏi", "Giá hơi cao", "Bữa sáng ngon, sẽ ghé lại"]
PLACES = ["Nhà nghỉ Mây", "Nhà nghỉ Mây", "Quán Gió Biển", "Quán Gió Biển"]


def table(columns):
    return [list(columns), *zip(*columns.values(), strict=True)]


def records(columns):
    return [dict(zip(columns, row, strict=True)) for row in table(columns)[1:]]


@pytest.mark.parametrize(
    ("liked", "disliked"),
    [
        ("review_positive", "review_negative"),
        ("likedText", "dislikedText"),
        ("Ưu điểm", "Nhược điểm"),
        ("Thích", "Không thích"),
        ("Bạn thích điều gì ở chúng tôi?", "Bạn chưa hài lòng điều gì?"),
    ],
)
def test_liked_and_disliked_are_both_read_with_their_meaning(read, liked, disliked):
    columns = {
        "review_title": ["Tuyệt hảo", "", "", "", ""],
        disliked: ["Không có gì", "Bữa sáng", "Có gián trong phòng", "No Negative", "ko"],
        liked: ["Giường êm", "Gần biển", "Không có gì", "Không có gì để chê", ""],
        "review_score": ["Đạt điểm 10", "Đạt điểm 7,0", "Scored 2.0 2.0", "9/10", "Đạt điểm 4,0"],
    }
    result = read(table(columns))
    assert result.texts == [
        "Tuyệt hảo\nĐiểm cộng: Giường êm",
        "Điểm cộng: Gần biển\nĐiểm trừ: Bữa sáng",
        "Điểm trừ: Có gián trong phòng",
        "Điểm cộng: Không có gì để chê",
        "",
    ]
    assert result.all("rating") == [5, 3.5, 1, 4.5, 2]


def test_pros_and_cons_follow_a_comment_and_can_be_left_out(read):
    rows = [["comment", "pros", "cons"], ["Tạm ổn", "Pin trâu", "Máy nóng"]]
    assert read(rows).texts == ["Tạm ổn\nĐiểm cộng: Pin trâu\nĐiểm trừ: Máy nóng"]
    assert read(rows, liked=None, disliked=None).texts == ["Tạm ổn"]


def test_labels_and_counts_are_not_likes(read):
    assert read(list(zip(TEXTS, ["positive", "negative"] * 2, strict=True))).texts == TEXTS
    columns = {"text": TEXTS, "Thích": [3, 0, 1, 9], "negative": [0.1] * 4, "liked": ["true"] * 4}
    assert read(table(columns)).texts == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        records({"title": PLACES, "name": list("abcd"), "text": TEXTS}),
        [{"title": PLACES[n], "reviews": [{"text": TEXTS[n]}]} for n in range(4)],
        {
            "query": {"name": "Đà Lạt"},
            "places": [
                {"name": PLACES[n], "reviews": records({"name": "ab", "text": TEXTS[n : n + 2]})}
                for n in (0, 2)
            ],
        },
    ],
    ids=["flat", "nested", "wrapped"],
)
def test_a_places_name_is_the_product(read, content):
    result = read(json.dumps(content), "maps.json")
    assert (result.texts, result.all("product")) == (TEXTS, PLACES)


def test_places_with_one_review_each_are_known_by_their_facts(read):
    columns = {"title": PLACES[1:3], "text": TEXTS[:2], "totalScore": [4.4, 3.9]}
    assert read(table(columns)).all("product") == PLACES[1:3]


@pytest.mark.parametrize("title", ["Rất tốt", "Tuyệt hảo"])
def test_a_repeated_verdict_or_customer_is_no_product(read, title):
    columns = {"title": [title] * 4, "name": ["Lan", "Minh"] * 2, "user_id": list("abab")}
    result = read(table(columns | {"text": TEXTS}))
    assert (result.texts[0], result.mapping.product) == (f"{title}\n{TEXTS[0]}", None)


@pytest.mark.parametrize("prefix", ["h_", "attributes.", "node.rv.", "ks-", "Data/"])
def test_a_shared_prefix_hides_nothing(read, prefix):
    columns = {
        "rating": [
            "ui_bubble_rating bubble_40",
            "bubble_15",
            "a-icon a-star-4-5",
            "2 of 5 bubbles",
        ],
        "name": PLACES,
        "reviewer_name": list("abcd"),
        "date": ["  thg 4 2021", "April 2021", "tháng 4/2021", "04/2021"],
        "title": ["Đáng tiền", "Bực", "Tạm", "Ưng"],
        "comment": TEXTS,
    }
    result = read(table({"id": list("wxyz")} | {prefix + k: v for k, v in columns.items()}))
    assert result.texts == [f"{a}\n{b}" for a, b in zip(columns["title"], TEXTS, strict=True)]
    assert (result.all("rating"), result.all("product")) == ([4, 1.5, 4.5, 2], PLACES)
    assert set(result.times) == {"2021-04-01 00:00:00"}
    assert {(r.approximate, r.precision) for r in result.reviews} == {(True, 31 * 86_400)}
    assert not inspect_mapping(result.table, result.mapping).relative_dates


@pytest.mark.parametrize(("wrapper", "around"), [("data", "attributes"), ("edges", "node")])
def test_an_apis_wrapping_hides_nothing(read, wrapper, around):
    review = {"rating": 2, "title": "Lỗi", "body": TEXTS[1]}
    links = dict.fromkeys(("self", "next", "first", "last"), "https://example.com")
    result = read(json.dumps({wrapper: [{around: review, "links": links}]}), "a.json")
    assert (result.texts, result.all("rating")) == ([f"Lỗi\n{TEXTS[1]}"], [2])


def test_a_prefix_that_says_whose_columns_they_are_stays(read):
    columns = {"reply_text": ["Cảm ơn bạn đã ghé quán nhé ạ"] * 4, "reply_date": ["2025-03-14"] * 4}
    result = read(table(columns | {"Ý kiến của khách": TEXTS}))
    assert (result.texts, result.mapping.date) == (TEXTS, None)


@pytest.mark.parametrize("name", ["Used_Time", "Thời gian đã dùng", "wait_time", "x3", "Gắn bó"])
def test_a_duration_is_not_a_date(read, name):
    rows = table({name: ["1 tuần", "2 tháng", "1 năm", "3 days"], "Comment": TEXTS})
    assert read(rows).times == [None] * 4


def test_facebooks_short_times_are_dates_under_a_dates_name(read):
    assert read([["Thời gian", "Comment"], ["2 ngày", "Ổn"]]).times == ["2026-01-08 12:00:00"]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (2, 1)])
@pytest.mark.parametrize("ending", ["", " chính hãng bảo hành mười hai tháng nhiều màu đủ cỡ"])
def test_a_product_is_found_without_a_header(read, order, ending):
    products = [name + ending for name in ["Áo thun", "Quần jean"] * 2]
    rows = [[row[n] for n in order] for row in zip([5, 1, 3, 4], TEXTS, products, strict=True)]
    result = read(rows, "a.xlsx")
    assert (result.texts, result.all("product")) == (TEXTS, products)


@pytest.mark.parametrize(
    "cells",
    [["Nguyễn An", "Thu Hà"], ["Shop cảm ơn bạn"] * 2, ["Tích cực", "Tiêu cực"], ["Rất tốt"] * 2],
)
def test_what_else_repeats_without_a_header_is_no_product(read, cells):
    result = read(list(zip([5, 1, 3, 4], TEXTS, cells * 2, strict=True)))
    assert (result.texts, result.mapping.product) == (TEXTS, None)


@pytest.mark.parametrize(
    ("scores", "opening"),
    [
        ([1.4, 8, 10, 4.6], "{:.1f} "),
        ([4, 2, 9, 3], "{}\n"),
        (["4,6", "3,2", "5", "7,4"], "{} - "),
    ],
)
def test_a_short_file_out_of_ten_is_asked_about_and_loses_its_scores(read, scores, opening):
    texts = [opening.format(score) + text for score, text in zip(scores, TEXTS, strict=True)]
    rows = table({"rating": scores, "text": texts})
    with pytest.raises(UserError, match="not 1 to 5 stars"):
        read(rows)
    assert read(rows, rating_scale=10).texts == TEXTS


def test_a_number_that_the_customer_wrote_stays(read):
    texts = ["5 sao cho shop", "1 tuần chưa giao", "4 điểm", "2 cái đều lỗi"]
    assert read(table({"rating": [5, 1, 4, 2], "text": texts})).texts == texts


@pytest.mark.parametrize("joint", [", ", ";"])
@pytest.mark.parametrize(
    ("ticked", "open_question"),
    [
        ("Điều gì khiến bạn chưa vừa ý?", "Kể về lần gần nhất bạn mua ở shop"),
        ("Bạn có góp ý về mặt nào?", "Khác"),
        ("Bạn đến vì lý do gì?", "Bạn chưa hài lòng điều gì?"),
    ],
)
def test_the_open_answer_is_the_text_not_the_ticked_choices(read, joint, ticked, open_question):
    boxes = ["Chờ quá lâu mới được phục vụ", "Không tìm được chỗ gửi xe", "Thực đơn ít lựa chọn"]
    lists = [joint.join(boxes[a:b]) for a, b in ((0, 3), (0, 2), (1, 3), (2, 3), (0, 1))]
    columns = {"Dấu thời gian": ["14/03/2025"] * 5, ticked: lists}
    assert read(table(columns)).mapping.text == ticked
    assert read(table(columns | {open_question: [*TEXTS[:2], "", "", ""]})).texts == TEXTS[:2]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("Quán &quot;xịn&quot;<br><br/>Ngon &lt;3", 'Quán "xịn"\n\nNgon <3'),
        ('<a href="https://example.com/?a=1&amp;t=37">0:37</a> <b>dở</b>', "0:37 dở"),
        ("<p>Đẹp&nbsp;lắm</p><p>Bền &#128525;</p>", "Đẹp lắm\nBền 😍"),
        ("(Translated by Google) Cold food\n\n(Original)\nĐồ nguội", "Đồ nguội"),
        ("(Bản dịch của Google) Phòng bẩn (Bài đánh giá gốc) Dirty room", "Dirty room"),
        ("Đồ nguội\n\n(Translated by Google)\nCold food", "Đồ nguội"),
        ("(Do Google dịch) Phòng bẩn", "Phòng bẩn"),
        ("Nước dùng ngọt ...Xem thêm", "Nước dùng ngọt"),
        ("Nước dùng ngọt…\xa0See\xa0more", "Nước dùng ngọt"),
        ("Nước dùng ngọt. Ẩn bớt", "Nước dùng ngọt."),
        *[
            (typed, typed)
            for typed in (
                "Giá <100k, size >M <3",
                "H&M, R&D; a&copy=1",
                "<b>đẹp</b> <script>alert(1)</script> <img src=x>",
                "Ngon... sẽ mua thêm",
                "Để mình xem thêm",
                "Tìm trên Google (dịch vụ tốt)",
            )
        ],
    ],
)
def test_a_text_is_the_customers_own_words(read, cell, words):
    result = read([["text", "stars"], [cell, 3]])
    assert result.texts == [words]
    assert [text for _, text in rows_with_text(result.table, result.mapping)] == [words]


WORDS = st.sampled_from(
    ["Đồ", "uống", "ề", "à", "quá", "tệ", "ơi", "ĐẸP", "😍", "❤️", "<3", "<b>", "&amp;", '"xịn"']
)
SENTENCE = st.lists(WORDS, min_size=1, max_size=8).map(" ".join)


@given(st.lists(SENTENCE, min_size=1, max_size=3))
def test_any_text_comes_back_from_html(read, lines):
    cell = "<p>" + "<br>".join(map(html.escape, lines)) + "</p>"
    assert read([["text", "stars"], [cell, 3]]).texts == ["\n".join(lines)]


def garbled(text, encoding="latin-1"):
    return text.encode().decode(encoding)


@given(st.lists(SENTENCE, max_size=4))
def test_utf_8_written_as_latin_1_is_repaired(read, texts):
    texts = [TEXTS[0], *(text for text in texts if "&" not in text and "<" not in text)]
    content = {"comments_v2": [{"comment": garbled(text)} for text in texts]}
    assert read(json.dumps(content), "comments.json").texts == texts


def test_facebooks_own_export(read):
    items = [
        {
            "timestamp": 1741575600,
            "data": [{"comment": {"timestamp": 1741575600, "comment": garbled(text)}}],
            "title": garbled("Lan đã bình luận về bài viết của Minh."),
        }
        for text in TEXTS
    ]
    result = read(json.dumps({"comments_v2": items}), "comments.json")
    assert (result.texts, set(result.all("product"))) == (TEXTS, {None})
    assert set(result.times) == {"2025-03-10 10:00:00"}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_garbled_header_is_repaired_with_its_rows(read, name):
    rows = [["Nội dung", "Số sao"], ["Sản phẩm rất tốt", "5"], ["Màu xấu", "1"]]
    result = read([[garbled(cell, "cp1252") for cell in row] for row in rows], name)
    assert (result.texts, result.all("rating")) == (["Sản phẩm rất tốt", "Màu xấu"], [5, 1])


@pytest.mark.parametrize("name", ["page.xlsx", "pasted.txt"])
@pytest.mark.parametrize(
    "block",
    [
        ["Tác giả", "Tiệm Tóc Mây", "{}", "1 ngày", "Thích", "Phản hồi", "Đã chỉnh sửa", "3"],
        ["Nguyễn Thu Hà", "23 giờ", "{}", "Thích · Trả\xa0lời · Chia sẻ", "Xem tất cả 2 phản hồi"],
        ["@lan.anh", "2 weeks ago (edited)", "{}", "1.2K", "Reply", "4 replies"],
    ],
    ids=["facebook", "newer facebook", "youtube"],
)
def test_a_copied_pages_labels_are_empty_rows(read, name, block):
    texts = [*TEXTS, "Phản hồi chậm", "Đẹp Quá"]
    lines = [line.format(text) for text in texts for line in block]
    result = read("\n".join(lines) if name == "pasted.txt" else [[line] for line in lines], name)
    assert (result.texts, result.empty) == (texts, len(lines) - len(texts))


def test_the_same_words_among_reviews_are_comments(read):
    texts = [*TEXTS, "Thích", "Yêu thích", "10", "3 ngày", "Hàng Chuẩn"]
    assert read([["Nội dung"], *([text] for text in texts)]).texts == texts
