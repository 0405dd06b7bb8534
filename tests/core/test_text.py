import csv
import pickle
import unicodedata
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core.text.cleaning import clean, lacks_accents
from sentiment_core.text.phrases import MOST_PHRASES, phrases
from sentiment_core.text.preparation import PREPARATIONS, cleaned, segmented
from sentiment_core.text.word_model import word_model, word_model_file
from sentiment_core.text.words import search_words

TYPED = st.text() | st.text("khôngđẹpqua KĐÁ\u0301\u200b\n.,:)(<3⭐😍_\ud83d", max_size=60)


def read(prepare, text):
    return " ".join(token.text for token in prepare(text))


def test_segmentation_keeps_offsets():
    text = "Đại học Bách Khoa Hà Nội."
    assert read(segmented, text) == "Đại_học Bách_Khoa Hà_Nội ."
    spans = [text[word.start : word.end] for word in segmented(text)]
    assert spans == ["Đại học", "Bách Khoa", "Hà Nội", "."]


@pytest.fixture(scope="module")
def same_as_underthesea():
    from underthesea_core import CRFFeaturizer, CRFTagger

    files = map(word_model_file, ("features", "dictionary"))
    featurizer = CRFFeaturizer(*(pickle.loads(file.read_bytes()) for file in files))
    tagger = CRFTagger()
    tagger.load(str(word_model_file("models")))

    def check(text):
        syllables = [token.text for token in clean(text)]
        tags = tagger.tag(featurizer.process([[[each] for each in syllables]])[0])
        assert word_model().joins(syllables) == [tag == "I-W" for tag in tags], text

    return check


@given(text=TYPED)
def test_any_text_has_the_words_of_underthesea(same_as_underthesea, text):
    same_as_underthesea(text)
    same_as_underthesea(f"Bác sĩ ở Hà Nội {text} báo tin: bệnh nhân bị ung thư")


def test_real_comments_have_the_words_of_underthesea(same_as_underthesea, public_data):
    with (public_data / "exports/tiki_books.csv").open(encoding="utf-8", newline="") as file:
        for row in islice(csv.DictReader(file), 300):
            same_as_underthesea(row["content"])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("SẢN PHẨM RẤT TỆ", "sản_phẩm rất tệ"),
        ("Sản Phẩm Rất Tệ", "sản_phẩm rất tệ"),
        ("hủy, khỏe, hóa, quý", "huỷ , khoẻ , hoá , quý"),
        ("sp ko dc đẹppp", "sản_phẩm không được đẹp"),
        ("không 👎👎", "không ( tệ )"),
    ],
)
def test_phobert_gets_its_own_spelling(typed, expected):
    assert read(segmented, typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Ngonnnn quáaaa!!!", "ngon quá !"),
        ("appp gooood, cái xoong", "app good , cái xoong"),
        ("hữu ích, ưu đãi, cứuuu, luu y", "hữu ích , ưu đãi , cứu , luu y"),
        ("quaaá tuyêệt", "quá tuyệt"),
        ("kkk k thích", "haha không thích"),
        ("150k, 10/10, 2 kg", "150k , 10/10 , 2 kg"),
        ("Chất liệu:mỏng\r\nMàu:Đen", "chất liệu : mỏng . màu : đen"),
        ("tệ :((( 😭", "tệ 😞"),
        ("👍🏻 ❤️", "👍 ❤"),
        ("⭐⭐ hay 5⭐", "2 sao hay 5 sao"),
        ("𝐭𝐨̂́𝐭 đ\u200bẹp Ðẹp", "tốt đẹp đẹp"),
        ("xem https://example.com/a?b=1 nhé", "xem link nhé"),
    ],
)
def test_cleaning(typed, expected):
    assert read(cleaned, typed) == expected


@pytest.mark.parametrize("prepare", PREPARATIONS.values())
def test_decomposed_accents_read_the_same(prepare):
    text = "Hàng đẹp, đóng gói kỹ, khỏe re"
    assert read(prepare, unicodedata.normalize("NFD", text)) == read(prepare, text)


@pytest.mark.parametrize("prepare", [*PREPARATIONS.values(), phrases])
@given(text=TYPED)
def test_offsets_run_forward_inside_the_text(prepare, text):
    tokens = prepare(text)
    assert all(token.text and 0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(a.start <= b.start and a.end <= b.end for a, b in pairwise(tokens))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hang dep, giao nhanh", True),
        ("sp ko dc tot lam shop oi", True),
        ("hàng đẹp, giao nhanh", False),
        ("great product, works well", False),
        ("😍", False),
    ],
)
def test_missing_accents_are_noticed(text, expected):
    assert lacks_accents(text) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("áo ko đẹp", ["áo", "ko đẹp"]),
        ("giá không hề rẻ", ["giá", "không hề rẻ"]),
        ("chưa hài lòng", ["chưa hài lòng"]),
        ("không, đẹp", ["không", "đẹp"]),
    ],
)
def test_a_negation_stays_with_its_word(text, expected):
    assert [text[phrase.start : phrase.end] for phrase in phrases(text)] == expected


def test_a_long_review_is_told_by_clause():
    text = "vải này mặc rất mát nhưng đường may thì xấu. " * 10
    spans = [text[phrase.start : phrase.end] for phrase in phrases(text)]
    assert spans[:2] == ["vải này mặc rất mát", "nhưng đường may thì xấu"]
    assert len(phrases(text * 40)) <= MOST_PHRASES


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ko dc!!!", "không được"),
        ("ĐẸPPPP quáaaa", "đẹp quá"),
        (unicodedata.normalize("NFD", "hỏng hồng, hóa"), "hỏng hồng hoá"),
        ('10/10 "wi-fi" a_b*', "10 10 wi fi a b"),
        ("Chất liệuthun. Màu sắccc", "chất liệu thun màu sắc"),
        ("👍 ...", ""),
        ("áo 100 k đẹp lắm", "áo 100 nghìn đẹp lắm"),
        ("iphone 11 k lên nguồn", "iphone 11 không lên nguồn"),
        ("có vitamin k tốt", "có vitamin k tốt"),
        ("chăm sóc KH tốt", "chăm sóc khách hàng tốt"),
        ("kh đẹp, kh mua nữa", "không đẹp không mua nữa"),
        ("HÀNG KH GIỐNG HÌNH", "hàng không giống hình"),
        ("mk quên mk rồi", "mình quên mật khẩu rồi"),
        ("k đk tài khoản dc, mặc cũng đk", "không đăng ký tài khoản được mặc cũng được"),
    ],
)
def test_search_words_are_in_standard_spelling_and_abbreviations_follow_their_context(text, words):
    assert search_words(text) == words.split()
