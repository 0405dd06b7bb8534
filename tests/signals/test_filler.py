import pytest

from sentiment_core.signals import read_signals

PASTED = (
    "Quý khách đã dùng hết lưu lượng tốc độ cao trong ngày. Để mua thêm, soạn AB5 gửi 999. "
    "Chi tiết liên hệ 198."
)
VERSE = (
    "Chiều buông trên bến sông xưa, con đò nằm đợi cơn mưa cuối trời, người đi biền biệt xa xôi, "
    "để hoa tím rụng bên đồi gió lay, trăng lên soi bóng rặng cây"
)


@pytest.mark.parametrize(
    "text",
    [
        "Hình ảnh và video chỉ mang tính chất nhận xu thôi ạ",
        "hinh anh mang tinh chat nhan xu",
        "Viết cho đủ 50 ký tự",
        "hdjskfhdks jdkslfjd",
        "a" * 60,
        "la la la la la la la la la la",
        ".......",
        "Màu sắc:sdfghj\nChất liệu:kjhgfd",
        PASTED,
        VERSE,
    ],
)
def test_filler(text):
    signals = read_signals(text)
    assert signals.is_filler
    assert (signals.phrases, signals.severity) == ((), 0)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "tốt",
        "👍",
        "10/10",
        "đẹp" + "p" * 30,
        "tệ " * 20,
        "Áo đẹp, hình ảnh chỉ mang tính chất nhận xu",
        "hình ảnh mang tính chất nhận xu nha không được như ý",
        "Hơi chật hdjskfhdks jdkslfjd hdjskfhdks",
        "Đánh giá xong không nhận xu được",
        f"Vải mỏng, giao chậm. {PASTED}",
        f"Dùng bị dị ứng. {VERSE}",
        f"Đẹp. {VERSE * 10}",
        f"{PASTED} Tốt",
        "Ich warte seit drei Wochen auf meine Bestellung und niemand antwortet mir " * 3,
    ],
)
def test_not_filler(text):
    assert not read_signals(text).is_filler
