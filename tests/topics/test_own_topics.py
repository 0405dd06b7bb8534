import pytest

from sentiment_core.topics import TopicFinder


@pytest.mark.parametrize(
    ("phrase", "text", "matches"),
    [
        ("vòi xịt", "VÒI XỊT bị kẹt", True),
        ("vòi xịt", "cai voi xit bi ket", True),
        ("vòi xịt", "cái voi xit bị kẹt", True),
        ("voi xit", "cái vòi xịt bị kẹt", True),
        ("hỏng", "moi dung da hong", True),
        ("hỏng", "màu hồng xinh", False),
        ("giá", "cả gia đình đều thích", False),
        ("nắp", "nắpp lỏng", True),
        ("an", "giao nhanh", False),
        ("khóa kéo", "khoá kéo kẹt", True),
        ("sản phẩm mới", "sp mới ổn", True),
        ("sp moi", "sản phẩm mới ổn", True),
        ("khoá kéo", "bị khoá, kéo không ra", False),
        ("wi-fi", "bắt wi fi kém", True),
        ("10/10", "chấm 10/10 luôn", True),
        ("(nắp)*?", "nắp lỏng", True),
        ("tốt, rẻ", "hàng tốt, rẻ", True),
        (".*", "nắp lỏng .*", False),
        ("", "nắp lỏng", False),
        ("👎", "chán 👎", True),
    ],
)
def test_how_a_phrase_matches(analyzer, phrase, text, matches):
    [found] = TopicFinder(analyzer, {"mine": [phrase]}, built_in=False).find([text])
    assert list(found) == ["mine"] * matches


def test_an_own_topic_has_its_own_clause_in_run_on_text(analyzer):
    finder = TopicFinder(analyzer, {"Nắp chai": ["nắp"]})
    [found] = finder.find(["đẹp lắm nắp quá xấu giá rẻ"])
    assert (found["Nắp chai"], found["price"]) == ("negative", "positive")


def test_an_own_topic_outside_every_remark_takes_its_clauses_sentiment(analyzer):
    text = "Vải mỏng quá. Cho hỏi có bán nắp rời không"
    [mention] = TopicFinder(analyzer, {"lid": ["nắp"]}, built_in=False).mentions(text)
    assert (mention.label, text[mention.start : mention.end]) == ("neutral", text[14:])


def test_a_lone_string_is_not_taken_for_its_letters(analyzer, finder):
    with pytest.raises(TypeError, match="list of texts"):
        finder.find("giao nhanh")
    with pytest.raises(TypeError, match="list of phrases"):
        TopicFinder(analyzer, {"lid": "nắp"})
