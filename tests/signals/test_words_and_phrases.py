import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core.signals import read_signals, search_words
from sentiment_core.signals.candidates import MOST_PHRASES
from sentiment_core.signals.wordlists import Finder, entries

PIECES = "không|được|đăng|nhập|bị|lỗi|rất|và|,|.|:|\n|Chất liệu|nhận xu|ko|50|k|dị ứng|😡|hsjdkfh"
REVIEWS = st.lists(st.sampled_from(PIECES.split("|")), max_size=30).map(" ".join)
ANY_TEXT = st.text(st.characters(exclude_categories=()))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ko dc!!!", "không được"),
        ("ĐẸPPPP quáaaa", "đẹp quá"),
        ("hóa đơn, hoá đơn", "hoá đơn hoá đơn"),
        (unicodedata.normalize("NFD", "hỏng hồng"), "hỏng hồng"),
        ('10/10 "wi-fi" a_b*', "10 10 wi fi a b"),
        ("giá 50 k, iphone 11 k sạc", "giá 50 k iphone 11 không sạc"),
        ("Chất liệuthun. Màu sắccc", "chất liệu thun màu sắc"),
        ("👍 ...", ""),
    ],
)
def test_search_words(text, words):
    assert search_words(text) == words.split()


@given(ANY_TEXT | REVIEWS)
def test_any_text_gives_well_formed_signals(text):
    signals = read_signals(text)
    assert signals.words == search_words(text)
    assert all(word.isalnum() and word == word.lower() for word in signals.words)
    assert all(unicodedata.is_normalized("NFC", word) for word in signals.words)
    assert all(f" {phrase} " in f" {' '.join(signals.words)} " for phrase in signals.phrases)
    assert len(set(signals.phrases)) == len(signals.phrases)
    assert 0 <= signals.severity <= 1


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("ko đăng nhập dc", "không đăng nhập được", "đăng nhập, không đăng nhập, nhập được"),
        ("khong dang nhap duoc", "khong dang nhap duoc", "dang nhap"),
        ("chua nhan duoc hang", "chua nhan duoc hang", "nhan duoc hang"),
        ("sách không được bọc", "sách không được bọc", "sách không được"),
        ("chuyển tiền không được", "chuyển tiền không được", "chuyển tiền, không được"),
        ("không hề gây kích ứng", "không hề gây kích ứng", "kích ứng, gây kích ứng"),
        ("không bị khô da hay nổi mụn", "không bị khô da", "khô da, nổi mụn"),
        ("hàng không đúng như mô tả", "không đúng như mô tả", "đúng như mô tả, hàng không"),
        ("đi chân không bị đau", "không bị đau", "bị đau"),
        ("hãng hàng không uy tín", "uy tín", "không uy tín"),
        ("không phải là hàng chính hãng", "không phải là hàng chính hãng", "chính hãng"),
        ("đâu có giống hình", "đâu có giống hình", "giống hình"),
        ("vải mỏng có giống hình đâu", "vải mỏng", "giống hình"),
        ("nhân viên thiếu chuyên nghiệp", "thiếu chuyên nghiệp", "chuyên nghiệp"),
        ("ít bị lên mụn thấm nhanh", "ít bị lên mụn", "bị lên mụn, lên mụn"),
        ("không rẻ nhưng giao hàng nhanh", "giao hàng nhanh", "hàng nhanh"),
        ("không gian thoáng mát", "thoáng mát", "gian thoáng"),
        ("vải mỏng, giao chậm", "giao chậm", "mỏng giao"),
        ("Vải mỏng Giao chậm", "giao chậm", "mỏng giao"),
        ("chất lượng bình thường", "chất lượng bình thường", "chất lượng bình, lượng bình"),
        ("Chất liệu:vải mỏng\nĐúng với mô tả:sai", "vải mỏng", "chất liệu, mô tả"),
        ("vải mỏng hình ảnh chỉ mang tính chất nhận xu", "vải mỏng", "hình ảnh, nhận xu"),
    ],
)
def test_phrases(text, wanted, unwanted):
    phrases = read_signals(text).phrases
    assert wanted in phrases
    assert set(phrases).isdisjoint(unwanted.split(", "))


def test_small_words_make_no_phrase():
    assert read_signals("mình thấy cũng rất là như vậy đó mọi người ạ").phrases == ()


def test_a_long_comment_has_a_bounded_number_of_phrases():
    things, faults = "áo quần váy mũ giày dép túi ví", "rách bẩn chật rộng cũ xấu mỏng hôi"
    text = ", ".join(f"{thing} bị {fault}" for thing in things.split() for fault in faults.split())
    assert len(read_signals(text).phrases) == MOST_PHRASES


def test_word_list_notation():
    assert entries("bị (rát|) da, có gián!, tệ") == {
        *("bị rát da", "bi rat da", "bị da", "bi da", "có gián", "tệ")
    }
    finder = Finder({"a, a b c": 1, "b, c d": 2})
    assert list(finder.find(list("ababcd"))) == [(0, 1, 1), (1, 2, 2), (2, 5, 1)]
