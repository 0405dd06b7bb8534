"""Finding the comments for a question, and grouping their answers."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.analysis.filters import Filters
from langnghe.asking import answers
from langnghe.asking.question import terms_of
from sentiment_core import UserError

pytestmark = pytest.mark.both_databases

QUESTION = "pin dùng được bao lâu?"
REVIEWS = [
    {"content": text, "brand": brand, "date": "2025-03-14"}
    for brand, texts in {
        "Sao": ["máy đẹp, pin dùng được 2 ngày", "giao nhanh. Pin dùng được 2 Ngày, tạm ổn"],
        "Mây": [
            *["pin dùng được 2 ngày là hết", "pin dùng được 3 tiếng", "máy đẹp, pin dùng tốt"],
            *["Giao nhanh lắm. Loa bị hỏng sau 1.5 ngày! Chán", "loa màu hồng", "loa bi hong roi"],
            *["app ko dang nhap dc vi sai otp", "đăng ký nhập học", "cũng được"],
        ],
    }.items()
    for text in texts
]


@pytest.fixture
def find(workspace, import_rows):
    import_rows(REVIEWS)
    return lambda question, **filters: answers.find_passages(
        workspace, Filters(**filters), question
    )


def texts(passages):
    return [passage.comment.text for passage in passages]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (QUESTION, "pin dùng được"),
        ("vì sao khách không đăng nhập được?", "không đăng nhập được"),
        ("khách nói gì về sữa chua?", "sữa chua"),
        ("sửa chữa thế nào?", "sửa chữa"),
        ("may co nong khong", "may nong"),
        ("khách sạn 5 sao có sạch ko ạ", "khách sạn 5 sao sạch"),
    ],
)
def test_question_words_are_dropped(question, words):
    assert [term[0] for term in terms_of(question) if len(term) == 1] == words.split()


def test_accents_and_chat_spellings_are_optional_but_never_confused(find):
    for question in ("vì sao khách không đăng nhập được?", "sao k dang nhap duoc"):
        assert texts(find(question))[0] == "app ko dang nhap dc vi sai otp"
    assert "loa màu hồng" in texts(find("cai gi hong"))
    broken = find("cái gì hỏng?")
    assert sorted(texts(broken))[1:] == ["loa bi hong roi"]
    marked = {passage.comment.text[slice(*passage.sentence)] for passage in broken}
    assert marked == {"Loa bị hỏng sau 1.5 ngày!", "loa bi hong roi"}


def test_filters_apply_and_small_words_alone_do_not_match(find):
    assert len(find(QUESTION, brands=("Sao",))) == 2
    assert find("hoàn tiền qua ví điện tử được không?") == []


def test_any_question_gets_passages_or_a_clear_message(find):
    @given(st.text(max_size=40) | st.text('pin"*()-:^ NEAR OR\0', max_size=20))
    def ask(question):
        try:
            assert all(passage.comment.text[slice(*passage.sentence)] for passage in find(question))
        except UserError as error:
            assert "question" in str(error)

    ask()


@pytest.mark.parametrize(
    ("question", "message"),
    [(" ", "no words"), ("?!…", "no words"), ("tại sao?", "about"), ("pin " * 99, "longer")],
)
def test_a_question_that_cannot_be_asked(workspace, question, message):
    with pytest.raises(UserError, match=message):
        answers.find_passages(workspace, Filters(), question)


def test_ask_groups_equal_answers_and_works_without_a_reader(cli, import_rows, battery_reader):
    assert "no comments to ask" in cli("ask", QUESTION, fails=True).stderr
    import_rows([*REVIEWS, REVIEWS[0]])
    bare = cli("ask", QUESTION, "--json")
    assert "matches, not answers" in bare.stderr
    assert json.loads(bare.stdout)["answers"] == []
    assert all("pin dùng" in p["text"].lower() for p in json.loads(bare.stdout)["passages"][:5])

    cli("models", "reader", battery_reader)
    found = json.loads(cli("ask", QUESTION, "--json").stdout)["answers"]
    assert [(a["text"].lower(), a["count"]) for a in found] == [("2 ngày", 4), ("3 tiếng", 1)]
    assert all(a["comment"][a["start"] : a["end"]] == a["text"] for a in found)
    assert "do not answer" in cli("ask", "bảo hành ở đâu?").stdout
