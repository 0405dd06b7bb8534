import itertools
import re
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open

from benchmarks.understanding import methods, sets
from benchmarks.understanding.figures import figures
from recipes.compact.corpus import tab_separated
from recipes.compact.near_copies import SUITES
from sentiment_core.models.catalog import COMPACT_FOLDER, HEADS_FILE
from sentiment_core.results import URGENT
from sentiment_core.text.preparation import cleaned
from sentiment_core.text.spelling import strip_accents
from sentiment_core.topics import TOPICS, catalogue, heads, tagging

TYPINGS = [str, str.upper, strip_accents, lambda text: unicodedata.normalize("NFD", text)]


def said(prediction):
    return [(r.text, r.sentiment, r.issue or r.topic) for r in prediction.remarks]


@pytest.mark.parametrize("typed", TYPINGS)
def test_remarks_are_the_writers_own_words_however_they_are_typed(analyzer, typed):
    [found] = analyzer.predict([typed("😍 Áo đẹp, giao hàng nhanh, mỗi tội vải hơi mỏng")])
    assert said(found) == [
        (typed("Áo đẹp"), "positive", "quality"),
        (typed("giao hàng nhanh"), "positive", "delivery"),
        (typed("vải hơi mỏng"), "negative", "thin-fabric"),
    ]


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("vải đâu có đẹp", {"quality": "negative"}),
        ("nhân viên thiếu lịch sự", {"service": "negative"}),
        ("dùng không bị kích ứng", {"skin": "positive"}),
        ("pin tụt nhanh camera đẹp", {"battery": "negative", "camera": "positive"}),
        ("phòng cách âm kém, vị trí thuận tiện", {"room": "negative", "location": "positive"}),
        ("giao hàng nhanh nhưng shipper thái độ khó chịu", {"delivery": "negative"}),
        ("đánh giá 5 sao", {}),
        (" ?! ", {}),
        ("", {}),
    ],
)
def test_a_topic_takes_the_side_of_its_remarks_and_any_complaint_wins(finder, text, topics):
    assert finder.find([text]) == [topics]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Gói này dùng cho sim trả sau được không", "question"),
        ("Cần vay tiền nhanh lãi thấp, duyệt trong ngày, liên hệ zalo 0900000000", "advert"),
        ("Hình ảnh và video chỉ mang tính chất nhận xu thôi ạ", "filler"),
        ("hdjskfhdks jdkslfjd", "filler"),
    ],
)
def test_what_judges_nothing_is_neutral(analyzer, text, kind):
    [found] = analyzer.predict([text])
    assert (found.kind, found.label, found.remarks) == (kind, "neutral", ())


def test_an_opinion_beside_filler_counts(analyzer):
    [found] = analyzer.predict(["Vải mỏng quá, hình ảnh chỉ mang tính chất nhận xu"])
    assert (found.kind, said(found)[0][2]) == ("opinion", "thin-fabric")


def test_a_complaint_far_into_a_long_review_is_found_in_its_place(analyzer):
    text = "Mình đặt hôm thứ hai cho em gái. " * 60 + "Nhưng shop giao sai màu"
    [found] = analyzer.predict([text])
    last = found.remarks[-1]
    assert (last.issue, text[last.start : last.end]) == ("wrong-variant-sent", last.text)
    assert last.end == len(text)


def test_grave_comments_are_urgent_with_their_reason_and_their_twins_are_not(analyzer):
    suite = tab_separated(SUITES / "grave_dev.tsv")
    found = analyzer.predict(suite.text)
    is_urgent = pd.Series([each.urgency >= URGENT for each in found])
    explained = pd.Series([r in each.reasons for r, each in zip(suite.reason, found, strict=True)])
    grave = suite.kind == "grave"
    assert is_urgent[grave].mean() >= 0.85
    assert explained[grave].mean() >= 0.7
    assert is_urgent[~grave].mean() <= 0.15


def test_other_languages_are_marked_and_loan_words_are_not(analyzer):
    cases = tab_separated(SUITES / "cases.tsv")
    assert [not each.readable for each in analyzer.predict(cases.text)] == list(
        cases.label == "unreadable"
    )
    ours = ["good", "ok shop", "app lag qua, dang nhap hoai ko dc", "𝐕𝐚𝐲 𝐧𝐡𝐚𝐧𝐡", "👍", "10/10"]
    assert all(each.readable for each in analyzer.predict(ours))


def test_the_figures_on_held_back_comments_hold(public_data):
    rows = sets.held_back(public_data, tuning=True)
    measured = figures(rows, methods.ours([row.text for row in rows]))
    assert measured["issues, mean F1"] > 0.65
    assert measured["topics complained of, F1"] > 0.74
    assert measured["sentiment, macro F1"] > 0.79


def test_the_weights_were_trained_on_this_catalogue():
    with safe_open(COMPACT_FOLDER / HEADS_FILE, "np") as file:
        assert file.metadata()["classes"].split() == heads.classes()
    assert {issue.topic for issue in catalogue.issues().values()} == set(TOPICS)


def is_whole(tags):
    names = "".join(heads.TAGS[tag][0] + heads.TAGS[tag][-1] for tag in tags)
    return bool(re.fullmatch(r"(oe|[np]S|nB(nI)*nE|pB(pI)*pE)*", names))


@given(seed=st.integers(0, 10**6), lengths=st.lists(st.integers(0, 3), min_size=1, max_size=3))
def test_tagging_finds_the_best_whole_remarks_whatever_is_beside_them(seed, lengths):
    chance = np.random.default_rng(seed)
    odds = [chance.normal(size=(length, len(heads.TAGS))) for length in lengths]
    bias = [tagging.EAGERNESS[tag.partition("-")[0]] for tag in heads.TAGS]
    for rows, tags in zip(odds, tagging.best_tags(odds), strict=True):
        ways = filter(is_whole, itertools.product(range(len(heads.TAGS)), repeat=len(rows)))
        best = max(ways, key=lambda way: sum(rows[at, t] + bias[t] for at, t in enumerate(way)))
        assert tags == list(best)


def test_a_remark_takes_the_rest_of_a_word_that_it_cuts_but_not_from_another_remark():
    words = cleaned("vận chuyển thiếu cẩn thận nhưng rẻ")

    def spans(places):
        tags = [heads.TAGS.index("outside" if at == "-" else f"negative-{at}") for at in places]
        return [span for span, _ in tagging.spans(tags, words)]

    assert spans("-BIE---") == [range(5)]
    assert spans("SBIIE--") == [range(1), range(1, 5)]
