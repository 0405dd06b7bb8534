from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core.topics import TopicFinder

PIECES = (
    "giao hàng|giá|gia|pin|app|nắp|vải|đóng gói|không|ko|bị|nhưng|với|mong|tốt|chậm|rẻ|móp|99k|"
    "Chất liệu:|Đúng với mô tả:|nhận xu|sp|,|.|\n|:|⭐|😡|e\u0301|\u200b"
)
pieces = st.sampled_from(PIECES.split("|")) | st.text(max_size=4)
comments = st.lists(pieces, max_size=25).map(" ".join)


@given(text=comments)
def test_mentions_lie_in_the_text_and_agree_with_find(finder, text):
    mentions = finder.mentions(text)
    assert all(0 <= mention.start < mention.end <= len(text) for mention in mentions)
    [found] = finder.find([text])
    assert set(found) == {mention.topic for mention in mentions}
    assert set(found.items()) <= {(mention.topic, mention.label) for mention in mentions}


@given(texts=st.lists(comments, max_size=4))
def test_a_result_depends_on_no_other_text_or_thread(finder, texts):
    with ThreadPoolExecutor(4) as pool:
        alone = [found for [found] in pool.map(finder.find, [[text] for text in texts])]
    assert finder.find(texts) == alone


@given(text=comments, phrase=pieces)
def test_topics_do_not_disturb_each_other(analyzer, finder, text, phrase):
    own = {"first": [phrase], "second": ["nắp", "tốt"]}
    [apart] = finder.find([text])
    for name, phrases in own.items():
        apart |= TopicFinder(analyzer, {name: phrases}, built_in=False).find([text])[0]
    assert TopicFinder(analyzer, own).find([text]) == [apart]


@pytest.mark.parametrize("piece", ["giao ", "pin, ", "giá tốt ", "áo đẹp ", "ừ " * 500 + "giá "])
def test_mentions_stay_short_in_the_longest_comment(analyzer, piece):
    text = piece * (20_000 // len(piece))
    mentions = TopicFinder(analyzer, {"mine": [piece.split()[-1]]}).mentions(text)
    assert max(len(text[m.start : m.end].split()) for m in mentions) <= 130
    assert max(mention.end for mention in mentions) > len(text) - 5
