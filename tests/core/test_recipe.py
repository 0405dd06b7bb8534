from random import Random

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.torch import load_file

from benchmarks.models.accuracy import calibration_error
from recipes.compact import remarks
from recipes.compact.compositions import Composer
from recipes.compact.corpus import TARGET, tab_separated, written_sentences
from recipes.compact.distillation import blended
from recipes.compact.near_copies import SUITES, are_near
from recipes.compact.network import Network
from sentiment_core.models.catalog import COMPACT_FOLDER, HEADS_FILE
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.loading import compact_engine
from sentiment_core.topics.heads import classes


@pytest.fixture(scope="module")
def written():
    return written_sentences(pd.DataFrame({"key": [], "part": []}))


def test_the_behaviour_suite_is_kept_out_of_training(written):
    suite = pd.concat(map(tab_separated, SUITES.glob("*.tsv")))
    assert len(suite) > 400
    assert not set(suite.text.str.lower()) & set(written.text.str.lower())


def test_near_copies_are_told_from_sentences_that_share_a_few_words():
    suite = ["Ăn gần hết tô thì thấy nửa con gián dưới đáy."]
    texts = ["an gan het to thi thay nua con gian", "Ăn xong thấy con gián bò trên bàn"]
    assert list(are_near(texts, suite)) == [True, False]


def test_every_written_remark_has_a_known_class_and_lies_in_its_text():
    rows = [row for path in remarks.WRITTEN.iterdir() for row in remarks.marked_up(path)]
    spans = [(row.text[start:end], tag) for row in rows for start, end, tag in row.spans]
    assert {tag for _, tag in spans} <= set(classes())
    assert all(quote.strip() and not set(quote) & set("[|]") for quote, _ in spans)


def test_the_shipped_graph_gives_what_the_trained_network_does():
    checkpoint = Checkpoint.open(COMPACT_FOLDER)
    network = Network(checkpoint.load_model()[0]).eval()
    network.load_state_dict(load_file(COMPACT_FOLDER / HEADS_FILE), strict=False)
    engine = compact_engine()
    ids = engine.encoder.both_ends("áo đẹp nhưng giao hàng chậm quá")
    with torch.no_grad():
        trained = network(torch.tensor([ids]), torch.ones(1, len(ids), dtype=torch.bool))
    names = ["logits", "comment", "classes"]
    wanted = trained.sentiment, trained.comment, trained.classes
    for [shipped], [original] in zip(engine.runner.outputs(names, [ids]), wanted, strict=True):
        assert np.abs(shipped - original.numpy()).mean() < 0.15


def test_composed_reviews_are_seeded_and_cover_every_label(written):
    first, second = (list(Composer(written[:0], written, Random(0)).compose(8)) for _ in "ab")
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
