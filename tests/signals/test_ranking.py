import random

import numpy as np
import pandas as pd
import pytest

from sentiment_core.signals import distinctive, read_signals


def comments(counts):
    return [read_signals(text).phrases for text, count in counts.items() for _ in range(count)]


def texts(target, reference, limit=10):
    return [phrase.text for phrase in distinctive(target, reference, limit)]


PRAISE = comments({"giao hàng nhanh": 150, "vải mềm mát": 150})


def test_the_statistic_matches_pandas():
    rng = random.Random(1)
    rates = {
        "khoá kéo kẹt": (0.3, 0.02),
        "đế giày bong": (0.1, 0),
        "tem nhãn mờ": (0.2, 0.2),
        "dây đeo chắc": (0.05, 0.4),
    }
    target, reference = (
        [[text for text, rate in rates.items() if rng.random() < rate[side]] for _ in range(size)]
        for side, size in enumerate((200, 500))
    )
    table = pd.DataFrame(
        {
            "here": pd.Series(target).explode().value_counts(),
            "there": pd.Series(reference).explode().value_counts(),
        }
    ).fillna(0)
    observed = table + np.array([-0.5, 0.5])
    expected = np.outer(table.sum(axis=1), [200 / 700, 500 / 700])
    table["z"] = np.sqrt(2 * (observed * np.log(observed / expected)).sum(axis=1))

    found = distinctive(target, reference, 10)
    assert [phrase.text for phrase in found] == ["khoá kéo kẹt", "đế giày bong"]
    for phrase in found:
        row = table.loc[phrase.text]
        assert (phrase.count, phrase.reference_count, phrase.strength) == pytest.approx(tuple(row))


def test_two_halves_of_the_same_comments_seldom_differ():
    rng = random.Random(2)
    vocabulary = [f"cụm từ số{number}" for number in range(1500)]
    weights = [1 / rank for rank in range(1, 1501)]
    pool = [tuple(dict.fromkeys(rng.choices(vocabulary, weights, k=8))) for _ in range(1000)]
    false_lists = 0
    for size in [20, 500] * 20:
        rng.shuffle(pool)
        false_lists += bool(distinctive(pool[:size], pool[size:], 10))
    assert false_lists <= 2


def test_a_small_incident_stands_out_from_the_usual():
    incident = comments({"trong chai có con ruồi": 4, "thấy con ruồi": 3, "giao hàng chậm": 8})
    usual = comments({"giao hàng chậm": 1500, "vỏ chai móp": 1500})
    (only,) = texts(incident, usual)
    assert "con ruồi" in only


def test_variants_collapse_into_the_most_telling():
    complaints = comments(
        {
            "không đăng nhập được": 40,
            "app không đăng nhập được": 15,
            "đăng nhập không được": 15,
            "khong dang nhap duoc": 15,
            "giao hàng chậm": 30,
            "giao hàng lâu": 15,
            "giao sai màu": 20,
        }
    )
    assert texts(complaints, PRAISE) == ["không đăng nhập được", "giao hàng chậm", "giao sai màu"]
    assert texts(complaints, PRAISE, limit=1) == ["không đăng nhập được"]


def test_what_happened_comes_before_a_bare_verdict():
    complaints = comments({"sản phẩm quá tệ": 100, "bị trừ tiền": 20})
    first, second = texts(complaints, PRAISE)
    assert first == "bị trừ tiền"
    assert "tệ" in second


def test_a_pasted_sentence_does_not_lead_the_list():
    pasted = "nắp chai lỏng lẻo, nhãn dán bong tróc, mùi hương nồng gắt"
    assert texts(comments({pasted: 100, "bị trừ tiền": 20}), PRAISE)[0] == "bị trừ tiền"


@pytest.mark.parametrize(("target", "reference"), [([], PRAISE), (PRAISE, []), ([()], [()])])
def test_nothing_to_compare(target, reference):
    assert distinctive(target, reference, 10) == []


def test_a_reference_of_comments_without_phrases():
    assert texts(comments({"bị trừ tiền": 30}), comments({"tốt": 100})) == ["bị trừ tiền"]


def test_real_bank_complaints(public_data):
    reviews = pd.read_csv(public_data / "exports/google_play_banks.csv").dropna(subset="content")
    complaints, praise = (
        [read_signals(text).phrases for text in reviews.content[reviews.score.isin(stars)]]
        for stars in ([1, 2], [5])
    )
    assert {"không đăng nhập được", "trừ tiền"} <= set(texts(complaints, praise))
