from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import Analyzer, UserError
from sentiment_core.models.checkpoint import Checkpoint, hash_of
from sentiment_core.training.examples import Example, split
from sentiment_core.training.job import Epoch, fine_tune
from sentiment_core.training.loop import Settings
from sentiment_core.training.metrics import measure

THINGS = ["áo", "quần", "mũ", "giày", "túi", "ví", "bàn", "ghế", "cốc", "đèn"]
# Colours carry no sentiment, so only training can get these right.
COLOURS = {"xanh": "positive", "đỏ": "negative"}
EXAMPLES = [
    Example.labelled(f"{count} cái {thing} màu {colour}", COLOURS[colour])
    for count, thing, colour in product(["một", "hai", "ba", "bốn"], THINGS, COLOURS)
]


def train(base, output, **settings):
    job = fine_tune(Checkpoint.open(base), *split(EXAMPLES, 0), output, Settings(**settings))
    return [event for event in job if isinstance(event, Epoch)]


@given(seed=st.integers(0, 1000))
def test_no_text_is_on_both_sides_however_it_is_typed(seed):
    shouted = [Example(example.text.upper() + "!!", example.target) for example in EXAMPLES]
    training, validation = split(EXAMPLES + shouted, seed)
    assert (len(training), len(validation)) == (144, 16)
    held = {example.text.upper().rstrip("!") for example in validation}
    assert not held & {example.text.upper().rstrip("!") for example in training}
    assert sum(example.label == "positive" for example in validation) == 8


@pytest.mark.parametrize("examples", [[], EXAMPLES[:10], EXAMPLES[::2], EXAMPLES[:2] * 50])
def test_too_few_examples_or_one_label_is_refused(examples):
    with pytest.raises(UserError, match="at least 10"):
        split(examples, 0)


def test_figures_equal_those_of_scikit_learn():
    from sklearn.metrics import f1_score

    true = ["positive"] * 4 + ["negative"] * 3
    said = ["positive", "positive", "neutral", "negative", "negative", "negative", "positive"]
    figures = measure(true, said)
    assert figures.accuracy == 4 / 7
    assert figures.macro_f1 == pytest.approx(
        f1_score(true, said, labels=[*{*true}], average="macro")
    )
    assert figures.confusion["positive"] == {"negative": 1, "neutral": 1, "positive": 2}


def test_a_bare_phobert_learns_and_becomes_a_model_folder(build_phobert, tmp_path):
    base = build_phobert(head=False, labels=("LABEL_0", "LABEL_1"))
    epochs = train(base, tmp_path / "model", epochs=8, learning_rate=5e-3, batch_size=8)
    assert max(epoch.figures.accuracy for epoch in epochs) == 1
    assert Checkpoint.open(tmp_path / "model").preparation == "segmented"
    predictions = Analyzer.load(str(tmp_path / "model")).predict(
        ["một cái ô màu xanh", "một cái ô màu đỏ"]
    )
    assert [prediction.label for prediction in predictions] == ["positive", "negative"]


def test_the_best_epoch_is_kept_not_the_last(compact_copy, tmp_path):
    weights = tmp_path / "model" / "model.safetensors"
    settings = Settings(epochs=4, learning_rate=3e-4, batch_size=8)
    job = fine_tune(Checkpoint.open(compact_copy), *split(EXAMPLES, 0), weights.parent, settings)
    saved = [(e.is_best, weights.read_bytes()) for e in job if isinstance(e, Epoch)]
    assert not saved[-1][0], "the task is learned before the last epoch"
    assert weights.read_bytes() == [content for is_best, content in saved if is_best][-1]
    assert [path.name for path in tmp_path.iterdir() if path.name.startswith(".")] == []


def test_the_same_seed_gives_the_same_weights(compact_copy, tmp_path):
    for name in "ab":
        train(compact_copy, tmp_path / name, epochs=1)
    first, second = (hash_of([tmp_path / name / "model.safetensors"]) for name in "ab")
    assert first == second


def test_training_never_overwrites_a_folder(compact_copy):
    before = hash_of(Checkpoint.open(compact_copy).files)
    with pytest.raises(UserError, match="already exists"):
        train(compact_copy, compact_copy)
    assert hash_of(Checkpoint.open(compact_copy).files) == before
