from itertools import product

from db.analysis.filters import Filters
from langnghe.insights.phrases import Sample, telling
from sentiment_core.signals import read_signals

THINGS = ["áo", "quần", "mũ", "giày", "túi", "ví", "váy", "dép", "tất", "khăn", "nón", "yếm"]


def sample(label, *frames):
    texts = [frame.format(thing) for frame, thing in product(frames, THINGS)]
    return Sample(Filters(label=label), 1.0, [list(read_signals(text).phrases) for text in texts])


def test_a_point_that_is_only_granted_is_not_listed_for_the_other_side():
    complaints = sample("negative", "{} này, đúng như mô tả nhưng đường may bị bung")
    praise = sample("positive", "{} này, giao hàng chậm nhưng vải mềm mịn")
    assert [found.phrase for found in telling(complaints, praise, 5)] == ["đường may bị bung"]
    assert [found.phrase for found in telling(praise, complaints, 5)] == ["vải mềm mịn"]


def test_a_complaint_that_holds_a_word_of_praise_is_listed():
    complaints = sample("negative", "{} này, mất uy tín", "{} này, son trôi nhanh")
    listed = telling(complaints, sample("positive", "{} này, vải mềm mịn"), 5)
    assert {found.phrase for found in listed} == {"mất uy tín", "son trôi nhanh"}
