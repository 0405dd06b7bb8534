import json
import shutil
from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import Analyzer, UserError
from sentiment_core.models.checkpoint import Checkpoint, hash_of
from sentiment_core.training import draft, loop
from sentiment_core.training.comparison import Change, Difference, compare
from sentiment_core.training.examples import Example, check_enough, split
from sentiment_core.training.job import fine_tune
from sentiment_core.training.metrics import measure

THINGS = ["áo", "quần", "mũ", "giày", "túi", "ví", "bàn", "ghế", "cốc", "đèn"]
# Colours carry no sentiment, so only training can get these right.
COLOURS = {"xanh": "positive", "đỏ": "negative"}
EXAMPLES = [
    Example.labelled(f"{count} cái {thing} màu {colour}", COLOURS[colour])
    for count, thing, colour in product(["một", "hai", "ba", "bốn"], THINGS, COLOURS)
]


def unheard(*progress):
    pass


def steps(base, output, examples=EXAMPLES, **settings):
    return fine_tune(str(base), *split(examples), output, settings, unheard)


def train(base, output, **settings):
    *_, history = steps(base, output, **settings)
    return history


def weights(folder):
    return hash_of([folder / "model.safetensors"])


@given(examples=st.permutations(EXAMPLES))
def test_no_text_is_on_both_sides_however_it_is_typed(examples):
    shouted = [Example(example.text.upper() + "!!", example.target) for example in examples]
    training, validation = split(examples + shouted)
    assert (len(training), len(validation)) == (144, 16)
    held = {example.text.upper().rstrip("!") for example in validation}
    assert not held & {example.text.upper().rstrip("!") for example in training}
    assert held == {example.text.upper() for example in split(EXAMPLES)[1]}
    assert sum(example.label == "positive" for example in validation) == 8


OWN_ANSWERS = [Example(example.text, (0.1, 0.8, 0.1)) for example in EXAMPLES[1::2]]


@pytest.mark.parametrize(
    "examples", [[], EXAMPLES[:10], EXAMPLES[::2], EXAMPLES[:2] * 50, EXAMPLES[::2] + OWN_ANSWERS]
)
def test_too_few_examples_or_one_label_is_refused(examples):
    with pytest.raises(UserError, match="at least 10"):
        check_enough(examples)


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
    history = train(base, tmp_path / "model", epochs=8, learning_rate=5e-3, batch_size=8)
    assert history.best.figures.accuracy == 1
    assert Checkpoint.open(tmp_path / "model").preparation == "segmented"
    predictions = Analyzer.load(str(tmp_path / "model")).predict(
        ["một cái ô màu xanh", "một cái ô màu đỏ"]
    )
    assert [prediction.label for prediction in predictions] == ["positive", "negative"]


def test_it_stops_early_and_keeps_the_best_epoch_not_the_last(tmp_path):
    # The better it learns the colours, the worse it does on a validation set that swaps them.
    swapped = [Example(example.text, example.target[::-1]) for example in EXAMPLES[:9]]
    output, kept = tmp_path / "model", []
    for history in fine_tune("embedding", EXAMPLES, swapped, output, {"epochs": 20}, unheard):
        if len(history.epochs) > len(kept):
            kept.append(weights(output / "unfinished/model"))
    assert len(history.epochs) == history.best.number + 2 < 20
    assert weights(output) == kept[history.best.number - 1]
    assert not (output / "unfinished").exists()


def test_a_stopped_training_resumes_to_the_same_weights(phobert_folder, tmp_path, monkeypatch):
    base, settings = phobert_folder, {"examples": EXAMPLES[:20], "epochs": 2, "learning_rate": 1e-3}
    unbroken = train(base, tmp_path / "unbroken", **settings)
    job = steps(base, tmp_path / "broken", **settings)
    list(islice(job, unbroken.epochs[0].step + 2))
    with monkeypatch.context() as patch:
        patch.setattr(draft.Draft, "is_save_due", lambda self: True)
        next(job)
    job.close()
    with pytest.raises(UserError, match="other examples or settings"):
        train(base, tmp_path / "broken", **settings, seed=1)
    job = steps(base, tmp_path / "broken", **settings)
    assert len(next(job).losses) == unbroken.epochs[0].step + 2
    *_, resumed = job
    assert resumed == unbroken
    assert weights(tmp_path / "broken") == weights(tmp_path / "unbroken")
    _, reseeded = islice(steps(base, tmp_path / "reseeded", **settings, seed=1), 2)
    assert reseeded.losses[0] != unbroken.losses[0]


@pytest.mark.parametrize("is_save_due", [False, True])
def test_a_full_disk_gets_one_message_and_the_training_can_be_repeated(
    tmp_path, monkeypatch, full_disk, is_save_due
):
    monkeypatch.setattr(draft.Draft, "is_save_due", lambda self: is_save_due)
    job = steps("embedding", tmp_path / "model")
    next(job)
    with pytest.raises(UserError, match="Free some disk space"), full_disk(4_000):
        list(job)
    assert train("embedding", tmp_path / "model").best.figures.accuracy == 1


def test_float16_with_a_scaled_loss_learns_too(tmp_path, monkeypatch):
    """What an older GPU computes in."""
    import torch

    monkeypatch.setattr(loop, "half_precision", lambda device: torch.float16)
    assert train("embedding", tmp_path / "model").best.figures.accuracy == 1


@pytest.mark.parametrize("base", ["embedding", "compact"])
def test_a_trained_model_changes_only_sentiment_and_works_with_transformers_alone(
    base, compact, tmp_path
):
    from transformers import pipeline

    folder, texts = tmp_path / "model", ["hơi to cái ví màu xanh", "hơi to cái mũ màu đỏ"]
    train(base, folder, batch_size=8, rehearse=False)
    trained = Analyzer.load(str(folder))
    theirs = pipeline("text-classification", str(folder), device="cpu")(texts)
    ours = trained.predict(texts)
    assert [p["label"] for p in theirs] == [p.label for p in ours] == ["positive", "negative"]
    for their, our in zip(theirs, ours, strict=True):
        assert their["score"] == pytest.approx(our.probabilities[our.label], abs=0.03)
    assert "license: MIT" in (folder / "README.md").read_text(encoding="utf-8")
    assert json.loads((folder / "config.json").read_bytes())["text_preparation"] == "cleaned"
    assert trained.explain(texts[1]).words[-1].effect < 0
    complaint = ["Áo màu xanh đẹp nhưng giao chậm, trừ tiền hai lần"]
    [before], [after] = compact.predict(complaint), trained.predict(complaint)
    assert before.remarks
    assert after.probabilities != before.probabilities
    sentiment = {"label": before.label, "probabilities": before.probabilities, "model": "compact"}
    assert replace(after, **sentiment) == before


def test_the_baseline_is_one_embedding_and_one_linear_layer(tmp_path):
    from safetensors.numpy import load_file

    train("embedding", tmp_path / "model")
    stored = load_file(tmp_path / "model/model.safetensors")
    matrices = {name for name, weight in stored.items() if weight.ndim == 2}
    assert matrices == {"transformer.word_embedding.weight", "logits_proj.weight"}


def test_rehearsal_keeps_what_the_model_knew(compact, tmp_path):
    from recipes.compact.corpus import tab_separated
    from recipes.compact.near_copies import SUITES

    texts = list(tab_separated(SUITES / "dev.tsv").text)
    # Nothing but corrections, from which the simplest lesson is to say the opposite of everything.
    opposite = {"negative": "positive", "positive": "negative", "neutral": "negative"}
    others = list(tab_separated(SUITES / "test.tsv").text[::4])
    said = zip(others, compact.predict(others), strict=True)
    contrary = [Example.labelled(text, opposite[answer.label]) for text, answer in said]

    def kept(name, **settings):
        train("compact", tmp_path / name, examples=contrary, batch_size=8, epochs=2, **settings)
        after = Analyzer.load(str(tmp_path / name)).predict(texts)
        return sum(a.label == b.label for a, b in zip(after, compact.predict(texts), strict=True))

    without, rehearsed = kept("without", rehearse=False), kept("with")
    assert without < 0.6 * len(texts) < rehearsed


def test_a_comparison_leaves_out_what_either_model_was_trained_on(compact, tmp_path):
    train("embedding", tmp_path / "model")
    trained = Analyzer.load(str(tmp_path / "model"))
    training, validation = split(EXAMPLES)
    compared, changes = compare(compact, trained, EXAMPLES * 2, unheard)
    assert compared.candidate.figures.comments == len(validation)
    assert compared.difference.fixed == len(changes) > 0
    questions = (f"{a} màu {b} giá bao nhiêu vậy?" for a, b in product(THINGS, COLOURS))
    unseen = [Example(question, (0.1, 0.8, 0.1)) for question in questions]
    assert compare(compact, trained, validation + unseen, unheard)[0].collapse.label == "neutral"
    with pytest.raises(UserError, match="trained on every one"):
        compare(trained, compact, training, unheard)


@pytest.mark.parametrize(
    ("fixed", "broken", "verdict"),
    [(0, 0, "unclear"), (5, 0, "unclear"), (6, 0, "better"), (30, 20, "unclear"), (3, 14, "worse")],
)
def test_a_difference_is_judged_by_the_exact_sign_test(fixed, broken, verdict):
    from scipy.stats import binomtest

    answers = [("neutral", "positive")] * fixed + [("positive", "neutral")] * broken
    answers += [("neutral", "negative")] * 9
    difference = Difference.of([Change("", *pair, "positive") for pair in answers])
    assert difference.verdict == verdict
    expected = binomtest(fixed, fixed + broken).pvalue if fixed else 1
    assert difference.p_value == pytest.approx(expected)


def test_code_in_a_base_is_never_run(compact_copy, tmp_path):
    base = shutil.copytree(compact_copy, tmp_path / "base")
    (base / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = Checkpoint.open(base).config | {
        "model_type": "own",
        "auto_map": {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"},
    }
    (base / "config.json").write_text(json.dumps(config))
    with pytest.raises(UserError, match="could not be read"):
        train(base, tmp_path / "model")
    assert not (tmp_path / "ran").exists()


def test_training_never_overwrites_a_folder(compact_copy):
    before = hash_of(Checkpoint.open(compact_copy).files)
    with pytest.raises(UserError, match="already exists"):
        train(compact_copy, compact_copy)
    assert hash_of(Checkpoint.open(compact_copy).files) == before
