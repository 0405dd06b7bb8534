import pytest

from sentiment_core.signals import read_signals
from sentiment_core.text.spelling import strip_accents

GRAVE = [
    ("Uống xong cả nhà bị ngộ độc", "harm"),
    ("Mở chai ra thấy con ruồi bên trong", "harm"),
    ("Cắm sạc một lúc thì bốc khói", "harm"),
    ("Bôi hai hôm là nổi mẩn khắp mặt", "harm"),
    ("Không ngờ dùng xong bị dị ứng", "harm"),
    ("Mụn không giảm mà còn bị kích ứng", "harm"),
    ("Shop lừa đảo", "fraud"),
    ("Quét mã không ra, không phải hàng chính hãng", "fraud"),
    ("Không đăng ký gì mà tự động trừ tiền", "money"),
    ("Sáng nay tài khoản bị trừ 250k", "money"),
    ("Trả hàng cả tháng vẫn chưa được hoàn tiền", "money"),
    ("Chuyển khoản rồi, bên kia không nhận được", "money"),
    ("Nếu còn im lặng tôi sẽ báo công an", "threat"),
    ("Mọi người tẩy chay đi", "threat"),
]
HARMLESS = [
    "Dùng không bị kích ứng",
    "Không nên có gián đoạn, mà toàn gián đoạn",
    "Không hề gây khô da hay kích ứng",
    "Không gây kích ứng, nổi mụn",
    "Cứ sợ hàng giả nhưng dùng ổn",
    "Không phải hàng fake",
    "Da mình dễ kích ứng nên chọn loại này",
    "Mua về để trị viêm da",
    "Mặt đang bị dị ứng nên mua thử",
    "Bị mẩn đỏ cả tuần, bôi vào đỡ hẳn",
    "Loại này có gây dị ứng không ạ",
    "Vải có co giãn, rất mát",
    "Tác giả viết dài dòng, thiếu phụ kiện",
    "Chưa bao giờ bị trừ tiền",
]


@pytest.mark.parametrize("typed", [str, strip_accents])
@pytest.mark.parametrize(("text", "reason"), GRAVE)
def test_grave_complaints_give_their_reason(text, reason, typed):
    signals = read_signals(typed(text))
    assert signals.reasons[0] == reason
    assert signals.severity >= 0.4


@pytest.mark.parametrize("typed", [str, strip_accents])
@pytest.mark.parametrize("text", HARMLESS)
def test_what_did_not_happen_does_not_count(text, typed):
    signals = read_signals(typed(text))
    assert signals.reasons == ()
    assert signals.severity < 0.15


def test_relief_from_giving_the_product_up_is_still_harm():
    assert read_signals("Dùng bị dị ứng, ngưng thì hết ngứa").reasons == ("harm",)


def test_order_of_urgency():
    texts = [
        "tệ quá tệ, thất vọng",
        "Mua 3 ngày đã sập nguồn, gọi tổng đài 5 lần không ai nghe máy",
        "Hàng giả",
        "Hàng giả, dùng xong phải nhập viện, tôi sẽ kiện",
    ]
    bare, detailed, fake, worst = map(read_signals, texts)
    assert bare.severity < 0.02 < detailed.severity < fake.severity < worst.severity
    assert (bare.reasons, detailed.reasons) == ((), ("detail",))
    assert worst.reasons == ("harm", "fraud", "threat")


def test_a_comparison_or_a_suspicion_weighs_less_than_a_claim():
    claim = read_signals("Đây là hàng giả").severity
    for text in ("Nhìn như hàng giả", "Không biết có phải hàng giả không"):
        assert 0.2 < read_signals(text).severity < claim


def test_repeating_a_word_does_not_make_it_graver():
    assert read_signals("lừa đảo " * 200).severity < read_signals("bị ngộ độc").severity
