"""Understanding a question, finding the comments that answer it, and counting them."""

import json
import random
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.asking import amounts, answers, parsing, phrasing, retriever
from langnghe.asking.question import understand
from langnghe.asking.subject import typed_terms
from langnghe.inbox import overview_edits
from sentiment_core import UserError

QUESTION = "pin dùng được bao lâu?"
REVIEWS = [
    {"content": text, "brand": brand, "date": day}
    for (brand, day), texts in {
        ("Sao", "2025-02-14"): [
            *["máy đẹp, pin dùng được 2 ngày", "giao nhanh. Pin dùng được 2 Ngày, tạm ổn"],
            *["Giao hàng nhanh, shop thân thiện", "dùng rất thích, không bị kích ứng"],
            *["kem dịu nhẹ, không gây kích ứng da", "giao hàng quá chậm"],
        ],
        ("Lotus Mart", "2025-03-14"): [
            *["pin dùng được hai ngày là hết", "pin dùng được 3 tiếng", "máy đẹp, pin dùng tốt"],
            *["Loa bị hỏng sau 1.5 ngày! Chán", "loa màu hồng", "loa bi hong roi"],
            *["app ko dang nhap dc vi sai otp", "đăng ký nhập học", "mọi thứ đều ổn"],
            *["phòng cách âm kém, cả đêm mất ngủ", "bôi lên bị dị ứng, nổi mẩn đỏ"],
            *["ship lâu quá, chờ cả tuần", "shop giao sai màu", "mình đánh giá 5 sao"],
        ],
    }.items()
    for text in texts
]


@pytest.fixture
def ask(workspace, import_rows):
    import_rows(REVIEWS)
    return lambda question, **filters: answers.answer(
        workspace, understand(workspace, Filters(**filters), question)
    )


def texts(reply):
    return {passage.comment.text for passage in reply.passages}


def counts(reply):
    return {getattr(f.about, "code", f.about): f.comments for f in reply.findings}


def test_how_questions_are_understood(workspace, import_rows):
    import_rows(REVIEWS)
    for text, expected in {
        "Phàn nàn gì nhiều nhất về giao hàng?": ("what", "negative", "giao hàng"),
        "khach khen gi ve dong goi": ("what", "positive", "đóng gói"),
        "What do people say about the battery?": ("what", "either", "battery"),
        # These comments have no products, so their brands are ranked.
        "Sản phẩm nào gây kích ứng nhiều nhất?": ("brand", "negative", "kích ứng"),
        "Ngân hàng nào được khen nhiều nhất?": ("brand", "positive"),
        "sách có hay không": ("whether", "positive", "sách", "hay"),
        "vải có co giãn không?": ("whether", "positive", "vải", "co giãn"),
        "app có hay bị lag không": ("whether", "negative", "app", "lag"),
        "Khách nói gì về nút và cảm ứng?": ("what", "either", "nút / cảm ứng"),
        "Khách nói gì về Cocoon?": ("what", "either", "cocoon"),
        "Khách khen gì ở truyện của Nam Cao?": ("what", "positive", "truyện", "nam cao"),
        "Do customers believe the goods are genuine?": ("whether", "positive", "genuine"),
        "loa có bền hay ọp ẹp": ("whether", "positive", "loa", "bền"),
        "tai nghe hay bi loi j vay": ("what", "negative", "tai nghe", "lỗi"),
        QUESTION: ("duration", "either", "pin"),
        "phí ship hết bao nhiêu tiền": ("money", "either", "phí ship"),
    }.items():
        found = understand(workspace, Filters(), text)
        assert (found.kind, found.side, *(c.name for c in found.subject)) == expected, text
    march, february = (date(2025, 3, 1), date(2025, 3, 31)), (date(2025, 2, 1), date(2025, 2, 28))
    for text, expected in {
        "Khách chê gì về pin của lotus?": Filters(brands=("Lotus Mart",)),
        "Vì sao khách chê pin?": Filters(),
        "tháng 3 khách chê gì về pin": Filters().during(*march),
        "Tháng trước khách chê gì về pin?": Filters().during(*february),
        "khach che gi ve pin 7 ngay qua": Filters().during(date(2025, 3, 8), date(2025, 3, 14)),
        "Từ năm 2024 khách chê gì về pin?": Filters(since=date(2024, 1, 1)),
    }.items():
        found = understand(workspace, Filters(), text)
        assert (found.filters, [c.name for c in found.subject]) == (expected, ["pin"]), text
    english = understand(workspace, Filters(), "Any battery complaints in February 2025?")
    assert english.filters == Filters().during(*february)


def test_the_order_of_a_questions_clues_never_breaks_a_tie():
    chance, known = random.Random(0), sorted(parsing._weights()["side"])
    for clues in (chance.sample(known, 6) for _ in range(2000)):
        assert parsing.likeliest("side", clues) == parsing.likeliest("side", clues[::-1])


@pytest.mark.both_databases
def test_each_kind_of_question_is_answered_with_counts(workspace, ask, monkeypatch):
    delivery = ask("Phàn nàn gì nhiều nhất về giao hàng?")
    assert list(counts(delivery).items()) == [("late-delivery", 2), ("wrong-variant-sent", 1)]
    with workspace.db.read() as connection:
        behind = {c.text for c in comments.stream(connection, delivery.findings[0].behind)}
    assert behind == {"giao hàng quá chậm", "ship lâu quá, chờ cả tuần"}
    assert counts(ask("Hãng nào gây kích ứng nhiều nhất?")) == {"Lotus Mart": 1}
    assert counts(ask("Does it irritate the skin?")) == {False: 2, True: 1}
    assert counts(ask(QUESTION)) == {"2 ngày": 3, "3 giờ": 1}
    assert counts(ask(QUESTION, brands=("Sao",))) == {"2 ngày": 2}
    assert counts(ask("Khách phàn nàn gì nhiều nhất?"))["late-delivery"] == 2
    assert next(iter(counts(ask("Hãng nào bị chê nhiều nhất?")))) == "Lotus Mart"

    assert texts(ask("có ồn không")) == {"phòng cách âm kém, cả đêm mất ngủ"}
    assert texts(ask("sao k dang nhap duoc")) == {"app ko dang nhap dc vi sai otp"}
    assert texts(ask("loa có bị hỏng không")) >= {
        "Loa bị hỏng sau 1.5 ngày! Chán",
        "loa bi hong roi",
    }
    assert "loa màu hồng" not in texts(ask("có bị hỏng không"))
    assert not ask("Khách nói gì về giá?").passages
    abroad = ask("Giao hàng ra nước ngoài mất mấy ngày?")
    assert (abroad.passages, abroad.findings, abroad.lacking) == ([], [], ["nước ngoài"])

    # In a large workspace, most remarks are counted without their comments being read.
    monkeypatch.setattr(retriever, "_MOST_FETCHED", 1)
    assert counts(ask("Phàn nàn gì nhiều nhất về giao hàng?")) == counts(delivery)

    @given(st.text(max_size=40) | st.text('pin"*()-:^ NEAR OR\0', max_size=20))
    def any_question_gets_quotes_or_a_clear_message(question):
        try:
            assert all(p.quote.text[p.quote.start : p.quote.end] for p in ask(question).passages)
        except UserError as error:
            assert "question" in str(error)

    any_question_gets_quotes_or_a_clear_message()


def test_a_turn_of_phrase_is_left_out_but_an_unspoken_thing_is_not(workspace, ask):
    asked = ask("Khách nói gì về pin?")

    def about(typed):
        return answers.answer(workspace, replace(asked.question, subject=(*typed_terms(typed),)))

    everyday, odd = about("tình hình pin"), about("phòng cách âm kém tivi")
    assert (texts(everyday), everyday.lacking) == (texts(asked), [])
    assert (texts(odd), odd.lacking) == ({"phòng cách âm kém, cả đêm mất ngủ"}, ["tivi"])
    assert "bỏ qua “tivi”" in phrasing.verdict(odd)[1]
    for absent in ("pin máy bay", "pin kobo"):
        assert not about(absent).passages


def test_a_rival_counts_only_if_it_is_asked_about(workspace, ask):
    overview_edits.mark_as_ours(workspace, ["Sao"])
    assert counts(ask(QUESTION)) == {"2 ngày": 2}
    assert counts(ask(QUESTION, brands=("Lotus Mart",))) == {"2 ngày": 1, "3 giờ": 1}
    assert counts(ask("Pin của Lotus dùng được bao lâu?")) == {"2 ngày": 1, "3 giờ": 1}
    assert counts(ask("Hãng nào gây kích ứng nhiều nhất?")) == {"Lotus Mart": 1}


def test_an_amount_in_an_endless_sentence_is_quoted_with_the_words_around(workspace, import_rows):
    import_rows([{"content": "máy đẹp lắm " * 12 + "pin được 5 tiếng" + " nên mua nha" * 12}])
    [passage] = answers.answer(workspace, understand(workspace, Filters(), QUESTION)).passages
    text, start, end, *_ = passage.quote
    assert (text[start - 9 : end + 4], len(text) < 120) == ("pin được 5 tiếng nên", True)


def test_half_of_a_word_beside_an_amount_is_not_its_subject(workspace, import_rows):
    found = ["dùng 1 năm thấy cái gì cũng hoàn hảo", "chờ 5 ngày mới được hoàn tiền"]
    import_rows([{"content": text} for text in found])
    reply = answers.answer(workspace, understand(workspace, Filters(), "Hoàn tiền mất bao lâu?"))
    assert counts(reply) == {"5 ngày": 1}
    assert phrasing.verdict(reply)[0].startswith("Chỉ một bình luận")


def test_a_thing_stands_for_the_products_that_are_named_after_it(workspace, import_rows):
    names = ["Áo thun trơn", "Dép quai ngang"]
    import_rows([{"content": f"hơi chật {at}", "product": name} for at, name in enumerate(names)])
    question = understand(workspace, Filters(), "Dép có bị chật không?")
    assert question.filters.products == ("Dép quai ngang",)
    assert counts(answers.answer(workspace, question)) == {True: 1}


@pytest.mark.parametrize(
    ("kind", "text", "names"),
    [
        ("duration", "nghe 4–5 tiếng, test 5h, Hai giờ", ["4–5 giờ", "5 giờ", "2 giờ"]),
        ("duration", "sạc 30p dùng 1,5 ngày từ 12/3 tháng nào cũng vậy", ["30 phút", "1,5 ngày"]),
        ("duration", "đặt lúc 7h thứ 7 ngày 5 tháng 3 năm 2024, 2 ngày mới tới", ["2 ngày"]),
        ("duration", "từ 7 giờ sáng đến 9-10h tối, hẹn thứ hai tuần sau", []),
        ("duration", "được 6h sáng màn, 5h tối đa, ngày 3 tiếng", ["6 giờ", "5 giờ", "3 giờ"]),
        (
            "money",
            "trừ 55.000đ rồi 55k, 2 triệu; shop 10đ",
            [*["55 nghìn đồng"] * 2, "2 triệu đồng"],
        ),
        ("amount", "50kg mặc vừa, giảm 20%", ["50 kg", "20 %"]),
    ],
)
def test_stated_amounts(kind, text, names):
    assert [amount.name for amount in amounts.stated(kind, text)] == names


@pytest.mark.parametrize(
    ("question", "message"),
    [(" ", "no words"), ("?!…", "no words"), ("pin " * 99, "longer"), ("pin", "no comments")],
)
def test_a_question_that_cannot_be_asked(workspace, question, message):
    with pytest.raises(UserError, match=message):
        understand(workspace, Filters(), question)


def test_the_command_with_and_without_a_reader(cli, import_rows, battery_reader):
    import_rows(REVIEWS)
    bare = json.loads(cli("ask", "Khách chê gì về giao hàng?", "--json").stdout)
    first = bare["issues"][0]
    assert (first["issue"], first["topic"], first["comments"]) == ("late-delivery", "delivery", 2)
    assert "giao hàng quá chậm" in first["quotes"]
    assert (len(bare["passages"]), bare["answers"]) == (3, [])
    assert "No answer" in cli("ask", "bảo hành ở đâu?", "--language", "en").stdout

    found = json.loads(cli("ask", QUESTION, "--json", "--reader", battery_reader).stdout)["answers"]
    assert {a["text"].lower() for a in found} >= {"2 ngày", "3 tiếng"}
    assert all(a["comment"][a["start"] : a["end"]] == a["text"] for a in found)
