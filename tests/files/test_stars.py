import pytest

from langnghe.ingest.files import inspect_mapping
from sentiment_core.errors import UserError


def rated(*cells, name="Số sao"):
    return [["Nội dung", name], *(["Áo đẹp lắm", cell] for cell in cells)]


@pytest.mark.parametrize(
    ("expected", "cells"),
    [
        (4, ["4", "4.0", "4 sao", "4/5", "4/5 sao", "★★★★", "★★★★☆", "⭐️⭐️⭐️⭐️", "4★", "４"]),
        (4, ["Rated 4.0 out of 5", "4 stars", "FOUR", "bốn sao", "4 - Hài lòng", "8/10"]),
        (4, ["4 sao (Hài lòng)", "4 sao - Tốt", "4★ - Tốt", "⭐4"]),
        (4.5, ["4,5", "4.5 trên 5"]),
        (None, ["", "0", "-1", "55", "n/a", "inf", "nan", "#DIV/0!", "7/5", "1e999", "0/0"]),
    ],
)
def test_forms(read, expected, cells):
    assert read(rated(5, 3, 1, *cells)).all("rating")[3:] == [expected] * len(cells)


@pytest.mark.parametrize(
    "rows",
    [
        rated(8, 10, 2),
        rated(80, 100, 35),
        rated(4, 2, name="Bạn chấm mấy điểm? (1-10)"),
        rated(*[n for n in (1, 2, 3, 4, 5, 9) for _ in range(7000)]),
    ],
    ids=["ten", "hundred", "named", "sorted"],
)
def test_another_scale_is_asked_about(read, rows):
    with pytest.raises(UserError, match="not 1 to 5 stars"):
        read(rows)


def test_a_given_scale_is_brought_to_five_stars(read):
    result = read(rated(10, 7, 1, 0, 11), rating_scale=10)
    assert result.all("rating") == [5, 3.5, 1, 1, None]
    assert not inspect_mapping(result.table, result.mapping).rating_scale_unknown


@pytest.mark.parametrize("name", ["label", "shop_rating", "avg_rating", "Số lượng", "likes"])
def test_other_small_numbers_are_not_stars(read, name):
    assert read(rated(5, 4, 1, name=name)).mapping.rating is None


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Cực kì hài lòng", "Giao nhanh", "Giao nhanh"),
        ("Five Stars", "Giao nhanh", "Giao nhanh"),
        ("★★★★★", "Giao nhanh", "Giao nhanh"),
        ("Sách bị…", "Sách bị rách bìa", "Sách bị rách bìa"),
        ("Thất vọng", "Giao chậm", "Thất vọng\nGiao chậm"),
        ("Đẹp 10/10", "", "Đẹp 10/10"),
        ("Hài lòng", "", None),
    ],
)
def test_a_title_is_read_only_if_it_adds_something(read, title, text, expected):
    result = read([["title", "content"], [title, text], ["", "Bìa đẹp"]])
    assert result.texts == [*filter(None, [expected]), "Bìa đẹp"]


@pytest.mark.parametrize("name", ["Mức độ hài lòng", "Bạn có hài lòng với đơn hàng này không?"])
@pytest.mark.parametrize(
    "steps",
    [
        ["Rất không hài lòng", "Không hài lòng", "Bình thường", "Hài lòng", "Cực kì hài lòng"],
        ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"],
    ],
)
def test_a_forms_scale_of_satisfaction_is_stars(read, name, steps):
    assert read(rated(*steps, "", name=name)).all("rating") == [1, 2, 3, 4, 5, None]


@pytest.mark.parametrize(
    "steps",
    [["Tệ", "Không hài lòng", "Bình thường", "Hài lòng"], ["negative", "neutral", "positive"]],
)
def test_a_scale_in_words_is_read_whole_or_not_at_all(read, steps):
    rows = rated(*steps, name="Rating")
    assert read(rows).mapping.rating is None
    with pytest.raises(UserError, match=f'how many stars "{steps[0]}" is'):
        read(rows, rating="Rating")


def test_short_comments_are_not_taken_for_a_scale(read):
    texts = ["Hài lòng", "Rất hài lòng", "Bình thường", "Hài lòng"]
    for header in (["Đánh giá", "Ngày"], ["Nội dung", "Ngày"], None):
        result = read([*filter(None, [header]), *([text, "14/03/2025"] for text in texts)])
        assert (result.texts, result.mapping.rating) == (texts, None)
