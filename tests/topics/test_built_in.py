import unicodedata

import pytest

from benchmarks.topics import figures, shop_reviews
from sentiment_core.text.spelling import strip_accents
from sentiment_core.topics import BUILT_IN

SIGNS = {"+": "positive", "-": "negative", "=": "neutral"}

COMMENTS = {
    "giao nhanh nhưng vải mỏng": "delivery+ quality-",
    "Đóng gói cẩn thận, giao hàng chậm, nhân viên nhiệt tình": "packaging+ delivery- service+",
    "vải đẹp giao hàng chậm đóng gói sơ sài giá rẻ": "quality+ delivery- packaging- price+",
    "pin tụt nhanh camera đẹp màn hình sáng": "battery- camera+ screen+",
    "pin và camera đều tốt": "battery+ camera+",
    "Về giao hàng, quá chậm": "delivery-",
    "rất hài lòng với cách đóng gói": "packaging+",
    "sp ko dc đẹp, ship lâuuuu": "quality- delivery-",
    "giá không hề rẻ": "price-",
    "hàng không bị móp méo hay trầy xước": "packaging+",
    "mùi thơm không gây kích ứng": "scent+ skin+",
    "Hàng không giống hình": "as_described-",
    "trà ngọt gắt, ship nhanh": "taste- delivery+",
    "size hơi nhỏ": "size_fit-",
    "xài xong không bị khô ngứa da": "skin+",
    "đóng gói sản phẩm chắc chắn son xấu": "packaging+ quality-",
    "giao hàng bình thường": "delivery=",
    "shop tặng kèm quà xinh": "promotions+",
    "app hay bị văng. Đăng nhập rất chậm": "app- performance- login-",
    "giao diện đẹp, giao dịch nhanh": "app+ payments+",
    "chuyển tiền nhanh, dùng rất tiện lợi": "payments+ app+",
    "dùng rất tiện lợi": "quality+",
    "chất lượng phục vụ quá kém": "service-",
    "giao hàng nhanh. shipper thái độ lồi lõm, ship chậm": "delivery- service-",
    "Chất liệu:mỏng\nĐúng với mô tả:sai\nshop giao nhanh": "quality- as_described- delivery+",
    "Đúng với mô tả: đúng Chất liệu: xấu": "as_described+ quality-",
    "đóng gói kỹ hình ảnh mang tính chất nhận xu": "packaging+",
}


def labels(short):
    return {word[:-1]: SIGNS[word[-1]] for word in short.split()}


@pytest.mark.parametrize(("text", "expected"), COMMENTS.items())
def test_each_topic_gets_its_own_label_however_it_is_typed(finder, text, expected):
    typings = [text, text.upper(), unicodedata.normalize("NFD", text), strip_accents(text)]
    assert finder.find(typings) == [labels(expected)] * len(typings)


def test_the_examples_cover_every_built_in_topic():
    assert {topic for short in COMMENTS.values() for topic in labels(short)} == set(BUILT_IN)


@pytest.mark.parametrize(
    "text",
    [
        "đánh giá 5 sao",
        "gia đình mình rất thích",
        "mình có tham gia chương trình",
        "chúc shop buôn may bán đắt",
        "Hình ảnh chỉ mang tính chất nhận xu",
        "mua áo cho em gái",
        "chưa dùng nên chưa biết chất lượng",
        "hôm qua gọi cho bạn",
        "cảm thấy rất ưng",
        "",
        " ?! ",
    ],
)
def test_look_alikes_are_no_topic(finder, text):
    assert finder.find([text, strip_accents(text)]) == [{}, {}]


def test_a_template_label_is_not_itself_praise(finder):
    assert finder.find(["Đúng với mô tả:không"]) == [labels("as_described-")]


def test_a_fault_that_eases_is_praise(finder):
    assert finder.find(["dùng xong đỡ khô da"]) == [labels("skin+")]


def test_the_model_reads_what_no_opinion_word_settles(finder):
    assert finder.find(["không đăng nhập được"]) == [labels("login-")]


def test_mentions_are_spans_of_the_text_as_given(finder):
    text = "😍 Ship  NHANHHH nma ko giống hình!!"
    assert [(m.topic, m.label, text[m.start : m.end]) for m in finder.mentions(text)] == [
        ("delivery", "positive", "😍 Ship  NHANHHH"),
        ("as_described", "negative", "nma ko giống hình"),
    ]


def test_quality_on_held_out_public_reviews(finder, public_data):
    table = shop_reviews(public_data, tuning=False)
    scores = figures(table, finder.find(list(table.text))).loc[["delivery", "packaging", "price"]]
    assert (scores[["found F1", "polarity"]] > 0.87).all(axis=None), scores
