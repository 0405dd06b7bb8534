import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core.text.masking import mask_contacts


@pytest.mark.parametrize(
    "number",
    [
        *("0912345678", "0912 345 678", "091.234.5678", "09-12-34-56-78", "o912345678"),
        *("+84912345678", "+84 912 345 678", "(+84) 91 234 5678", "+84 (0) 912345678"),
        *("84912345678", "0084912345678", "+84.912.345.678", "01662345678"),
        *("02838123456", "(028) 3812 3456", "0236.3812.345", "+84 24 3812 3456"),
    ],
)
def test_phone_numbers(number):
    assert mask_contacts(f"Gọi {number}, nhé") == "Gọi •••, nhé"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("sđt0912345678nhé, SĐT0912345678", "sđt•••nhé, SĐT•••"),
        ("0912345678/0987654321,0351234567", "•••/•••,•••"),
        ("chị Lan (0912345678) 2 lần", "chị Lan (•••) 2 lần"),
        ("mail:lan.ng+1@example.com.vn.", "mail:•••@•••."),
        ("0912345678@example.com", "•••@•••"),
        ("lan92 @ gmail . com nhé", "•••@••• nhé"),
    ],
)
def test_contacts_in_a_sentence(text, masked):
    assert mask_contacts(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        *("giá 1.090.000đ", "350.000 - 390.000", "84.500.000.000 đồng", "1.090.000.000.000"),
        *("09.12.2025 10:30", "05-03-2024 12h", "03/05/2024 09:15:00"),
        *("đơn 240912ABCD1234", "#958644129", "SPXVN0912345678", "409123456789012"),
        *("tổng đài 1900 6035", "2 cái@50.000", "@shop ơi"),
    ],
)
def test_other_numbers_stay(text):
    assert mask_contacts(text) == text


@given(
    st.sampled_from("35789"),
    st.lists(st.tuples(st.sampled_from(["", " "]), st.integers(0, 9)), min_size=8, max_size=8),
    st.text(st.characters(exclude_categories=("Nd", "Lu"), exclude_characters="@")),
)
def test_no_digit_of_a_mobile_number_is_left(network, rest, around):
    number = f"0{network}" + "".join(f"{gap}{digit}" for gap, digit in rest)
    assert not any(map(str.isdecimal, mask_contacts(around + number + around)))
