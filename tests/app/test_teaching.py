"""Corrections, the review queue, training in the worker, and choosing between models."""

import json
import shutil
from itertools import product

import pytest

from db import jobs, settings
from db.team import labels
from langnghe.inbox import comment_edits
from langnghe.ingest import importing
from langnghe.jobs.runner import JobRunner
from langnghe.models import job_requests, model_choice, registry, trial
from langnghe.models.review_queue import next_to_review
from langnghe.models.stored_labels import read_stored
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError
from sentiment_core.models import catalog
from sentiment_core.training import draft
from sentiment_core.training.comparison import Collapse

THINGS = ["áo", "quần", "mũ", "giày", "túi", "ví", "bàn", "ghế", "cốc", "đèn"]
COLOURS = {"xanh": "positive", "đỏ": "negative"}
ROWS = [
    {"content": f"{count} cái {thing} màu {colour}"}
    for count, thing, colour in product(["một", "hai", "ba", "bốn", "năm"], THINGS, COLOURS)
]
OPINIONS = {"rất đẹp": 5, "dùng rất tốt": 5, "quá tệ": 1, "mới dùng đã hỏng": 1}
QUESTIONS = [
    f"{thing} màu {colour} giá bao nhiêu vậy?" for thing, colour in product(THINGS, COLOURS)
]
STARRED = [
    *(
        {"content": f"{a} {said}", "rating": OPINIONS[said]}
        for a, said in product(THINGS, OPINIONS)
    ),
    *({"content": question, "rating": 5} for question in QUESTIONS),
]


def correct(workspace, wanted):
    with workspace.db.write() as connection:
        labels.correct(connection, wanted)


def finish(workspace, job, watch=lambda *progress: None):
    with JobRunner(workspace, watch) as runner:
        runner.finish(job.id)
    return job.model


@pytest.fixture
def order(workspace, import_rows, stored):
    """Queues a training on a hundred corrections that only training can get right."""
    import_rows([*ROWS, {"content": "sản phẩm rất tốt, hài lòng", "rating": 5}])
    correct(workspace, {c.id: COLOURS[c.text.split()[-1]] for c in stored(search="cái")})

    def order(base="embedding", **chosen):
        examples = read_stored(workspace, "corrections").examples
        return job_requests.train(workspace, examples, "corrections", base, chosen)

    return order


@pytest.mark.both_databases
def test_a_bulk_correction_is_undone_to_what_each_comment_had(workspace, import_rows, stored):
    import_rows([{"content": "sản phẩm rất tốt"}, {"content": "quá thất vọng"}])
    correct(workspace, {stored()[0].id: "neutral"})
    before = stored()
    relabel = comment_edits.Edit(relabel=True, label="positive")
    done = comment_edits.act(workspace, "Lan", [comment.id for comment in before], relabel)
    assert len(stored(label="positive")) == len(stored(view="corrected")) == 2
    comment_edits.undo(workspace, "Lan", done.action)
    assert stored() == before
    assert stored(view="corrected") == before[:1]


@pytest.mark.both_databases
def test_stars_teach_only_where_they_are_clear_and_corrections_win(workspace, import_rows, stored):
    said = {"rất tốt, rất hài lòng": 5, "tạm được thôi": 3, "quá tệ": 1, "đẹp lắm": 4}
    said["giao hàng chậm"] = 3
    said["hàng quá tệ, rất thất vọng, không bao giờ mua nữa"] = 5
    import_rows([{"content": text, "rating": stars} for text, stars in said.items()])
    correct(workspace, {stored(search="đẹp")[0].id: "neutral"})
    assert {e.text: e.label for e in read_stored(workspace, "stars").examples} == {
        "rất tốt, rất hài lòng": "positive",
        "quá tệ": "negative",
        "đẹp lắm": "neutral",
        "tạm được thôi": "neutral",
    }


def test_training_on_stars_keeps_neutral(workspace, import_rows, stored):
    import_rows(STARRED)
    neutral = [comment.text for comment in stored(label="neutral")]
    examples = read_stored(workspace, "stars").examples
    name = finish(workspace, job_requests.train(workspace, examples, "stars", "embedding", {}))
    assert {said.label for said in Analyzer.load(name).predict(neutral)} == {"neutral"}
    result = trial.latest(workspace)
    assert result.collapse is None
    # The model's own answers would make it right by definition, so they judge nothing.
    assert list(result.labelled.current.figures.f1) == ["negative", "positive"]


def erase_neutral(workspace):
    polar = [example for example in read_stored(workspace, "stars").examples if example.true_label]
    finish(workspace, job_requests.train(workspace, polar, "file", "embedding", {}))


def test_a_model_that_erases_a_label_is_called_worse(workspace, import_rows, stored):
    import_rows(STARRED)
    erase_neutral(workspace)
    result = trial.latest(workspace)
    assert result.labelled.difference.verdict == result.by_stars.verdict == "unclear"
    assert result.collapse == Collapse("neutral", len(stored(label="neutral")), 0)
    assert result.verdict == "worse"

    # As the last release stored it.
    with workspace.db.write() as connection:
        record = settings.get(connection, "trial")
        del record["collapse"], record["labelled"]["collapse"]
        settings.put(connection, "trial", record)
    older = trial.latest(workspace)
    assert (older.verdict, older.changes) == ("unclear", result.changes)


@pytest.mark.both_databases
def test_the_queue_offers_doubtful_comments_that_are_unlike_each_other(workspace, import_rows):
    alike = [f"hàng quá tệ, rất thất vọng, không bao giờ mua nữa {n}" for n in range(9)]
    other = "nhân viên thô lỗ, giao chậm cả tuần"
    sure = "sản phẩm rất tốt, rất hài lòng"
    import_rows([{"content": text, "rating": 5} for text in [*alike, other, sure]])
    offered = next_to_review(workspace, 11)
    texts = [item.comment.text for item in offered]
    assert sum(text in alike for text in texts[: texts.index(other)]) <= 1
    assert [item.comment.text for item in offered if not item.against_stars] == [sure]
    correct(workspace, {offered[0].comment.comment_id: "negative"})
    again = next_to_review(workspace, 11, passed={offered[1].comment.comment_id})
    assert {item.comment.text for item in again} == set(texts[2:])


@pytest.mark.both_databases
def test_training_changes_nothing_until_the_model_is_chosen(workspace, order, stored):
    job, before = order(), stored()
    name = finish(workspace, job)
    result = trial.latest(workspace)
    assert (result.labelled.candidate.model, result.labelled.current.model) == (name, "compact")
    assert result.labelled.candidate.figures.comments == 20
    assert result.labelled.difference.verdict == "better"
    assert stored() == before
    assert list(workspace.uploads.iterdir()) == []

    finish(workspace, model_choice.switch(workspace, name))
    assert model_choice.chosen(workspace).name == name
    assert [c.correction for c in stored()] == [c.correction for c in before]
    assert stored() != before
    stages = []
    with workspace.db.read() as connection:
        previous = model_choice.previous(connection)
    finish(workspace, model_choice.switch(workspace, previous), lambda s, *_: stages.append(s))
    assert stored() == before
    assert "score" not in stages


def test_an_import_does_not_wait_for_a_training(workspace, order):
    job = order()
    with JobRunner(workspace) as runner:
        assert not runner.run_next()
        assert [waiting.id for waiting in runner.unclaimed(scoring=False)] == [job.id]


def test_a_cancelled_training_leaves_nothing(workspace, order):
    job = order()

    def cancel(stage, done, total):
        if stage == "train":
            with workspace.db.write() as connection:
                jobs.ask_to_cancel(connection, job.id)

    with pytest.raises(UserError, match="cancelled"):
        finish(workspace, job, cancel)
    assert catalog.trained_here() == list(workspace.uploads.iterdir()) == []


def die_at(step):
    def watch(stage, done, total):
        if stage == "train" and done == step:
            raise SystemExit

    return watch


def test_a_killed_training_goes_on_from_its_last_saved_step(workspace, order, monkeypatch):
    monkeypatch.setattr(draft.Draft, "is_save_due", lambda self: True)
    job, steps = order(), []
    for step in range(1, 8):
        with pytest.raises(SystemExit):
            finish(workspace, job, die_at(step))
    finish(workspace, job, lambda stage, done, _: stage == "train" and steps.append(done))
    assert steps[0] == 7
    assert catalog.trained_here() == [job.model]


def test_a_training_that_always_dies_at_one_place_is_given_up(workspace, order):
    job = order()
    for _ in range(5):
        with pytest.raises(SystemExit):
            finish(workspace, job, die_at(1))
    with pytest.raises(UserError, match="lack of memory"):
        finish(workspace, job)


def test_deleting_a_comment_erases_the_verdicts_quotations(workspace, order, stored):
    finish(workspace, order())
    text = trial.latest(workspace).changes[0].text
    importing.delete_comment(workspace, next(c.id for c in stored() if c.text == text))
    assert trial.latest(workspace).changes == []
    with workspace.db.read() as connection:
        assert "màu" not in json.dumps(settings.get(connection, "trial"), ensure_ascii=False)


def test_a_backup_carries_trained_models_to_another_computer(
    workspace, order, tmp_path, monkeypatch
):
    name = finish(workspace, order())
    finish(workspace, model_choice.switch(workspace, name))
    backup = workspace.back_up(tmp_path / "backup.db")
    shutil.rmtree(workspace.folder)
    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "elsewhere"))
    Workspace.locate().restore(backup)
    restored = Analyzer.load(model_choice.current_name(Workspace.open()))
    [said] = restored.predict(["một cái ô màu đỏ"])
    assert (said.model, said.label) == (name, "negative")


def test_only_our_own_models_are_deleted_and_never_the_one_in_use(workspace, order, tmp_path):
    name = finish(workspace, order())
    theirs = shutil.copytree(workspace.folder / "models" / name, tmp_path / "theirs")
    finish(workspace, job_requests.download(workspace, str(theirs)))
    finish(workspace, model_choice.switch(workspace, name))
    listed = {model.name: (model.origin, model.licence) for model in registry.models(workspace)}
    assert (listed[name], listed[str(theirs)]) == (("trained", "MIT"), ("folder", "MIT"))
    for refused in (name, "compact", "nobody/nothing"):
        with pytest.raises(UserError):
            registry.delete(workspace, refused)
    finish(workspace, model_choice.switch(workspace, "compact"))
    for gone in (name, str(theirs)):
        registry.delete(workspace, gone)
    assert [model.name for model in registry.models(workspace)] == list(catalog.BUILT_IN)
    assert (theirs / "model.safetensors").exists()
    with workspace.db.read() as connection:
        assert model_choice.previous(connection) is None


def test_the_command_line_trains_on_corrections(order, cli, tmp_path):
    trained = cli("train", "--from", "corrections", "--base", "embedding", "-o", tmp_path / "m")
    assert "negative = negative (50)" in trained.stderr
    assert "accuracy 1.000" in trained.stdout
    assert "Name either" in cli("train", "-o", tmp_path / "other", fails=True).stderr
