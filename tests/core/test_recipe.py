from random import Random

import numpy as np
import pandas as pd
import pytest

from benchmarks.models.accuracy import calibration_error
from recipes.compact.compositions import Composer
from recipes.compact.corpus import TARGET, tab_separated, written_sentences
from recipes.compact.labelling import blended
from recipes.compact.near_copies import SUITES


@pytest.fixture(scope="module")
def written():
    return written_sentences(pd.DataFrame({"key": [], "part": []}))


def test_the_behaviour_suite_is_kept_out_of_training(written):
    suite = pd.concat(map(tab_separated, SUITES.glob("*.tsv")))
    assert len(suite) > 400
    assert not set(suite.text.str.lower()) & set(written.text.str.lower())


def test_composed_reviews_are_seeded_and_cover_every_label(written):
    first, second = (
        list(Composer(written.assign(written=True), Random(0)).compose(8)) for _ in "ab"
    )
    assert first == second
    assert {example.label for example in first} == set(TARGET)


def test_teachers_overrule_stars_that_contradict_the_text():
    table = pd.DataFrame({"text": ["quá tệ", "khá đẹp"], "source": "tiki"})
    table[TARGET] = [0.0, 0.0, 1.0]
    view = np.array([[0.95, 0.02, 0.03], [0.3, 0.1, 0.6]])
    denied, supported = blended(table, view, view).positive
    assert denied == pytest.approx(0.03)
    assert supported == pytest.approx(0.6 + 0.4 / 3)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    confidence, right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([1, 1, 0, 0])
    assert calibration_error(confidence, right) == pytest.approx((0.05 + 0.55) / 2)
