import json

import pytest

from langnghe.models.labelled import read_labelled, typed_meanings
from sentiment_core import UserError

TEXTS = ["hàng quá tệ, thất vọng", "cho hỏi còn màu xanh không", "sản phẩm rất tốt, hài lòng"]


@pytest.fixture
def labelled(write_csv):
    def write(values, column="label"):
        return write_csv([{"text": t, column: v} for t, v in zip(TEXTS, values, strict=True)])

    return write


def labels(path, meanings=""):
    return [e.label for e in read_labelled(path).meaning(typed_meanings(meanings)).examples]


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("label", ["NEG", "Neutral", " positive "]),
        ("Nhãn", ["Tiêu cực", "trung tính", "tich cuc"]),
        ("kết quả", ["negative", "neutral", "positive"]),
        ("kết quả", ["Tiêu cực.", "ｎｅｕｔｒａｌ", "positive,"]),
        ("label", [-1, 0, 1]),
        ("label", [-1.0, 0.0, 1.0]),
        ("label", ["−1", "0,0", "+1"]),
        ("label", [1.0, 3.0, 5.0]),
        ("stars", [2, 3, 4]),
        ("số sao", ["1 sao", "3 sao", "5 sao"]),
    ],
)
def test_words_signs_and_stars_need_no_telling(labelled, column, values):
    assert labels(labelled(values, column)) == ["negative", "neutral", "positive"]


@pytest.mark.parametrize(
    "values",
    [
        [0, 1, 1],
        [0, 1, 2],
        [1, 2, 3],
        [0, 2, 4],
        [2, 5, 9],
        ["pos", "-", "neu"],
        ["neg", "meh", "pos"],
    ],
)
def test_other_values_are_never_guessed(labelled, values):
    with pytest.raises(UserError, match="not clear"):
        labels(labelled(values))


def test_stated_meanings_are_used(labelled):
    path = labelled([1, 2, 0])
    assert labels(path, meanings="0=pos, 1=tiêu cực,2=neutral") == [
        "negative",
        "neutral",
        "positive",
    ]
    with pytest.raises(UserError, match="0=great"):
        labels(path, meanings="0=great")
    assert labels(path, meanings="0=pos,1=neg,2=skip") == ["negative", "positive"]


@pytest.mark.parametrize(
    "above", ["Shop: A\nNgày xuất: 01/04\n\n", "Dữ liệu,Kết quả\n", "```csv\n"]
)
def test_the_header_is_found_below_other_lines(tmp_path, above):
    path = tmp_path / "labels.csv"
    path.write_text(f"{above}text,label\nhàng quá tệ,neg\nrất tốt,pos\n", encoding="utf-8")
    assert labels(path) == ["negative", "positive"]


def test_in_a_crash_file_0_is_positive(tmp_path):
    path = tmp_path / "train.crash"
    path.write_text('train_000000\n"đẹp\nlắm"\n0\n\ntrain_000001\n"tệ"\n1\n', encoding="utf-8")
    examples = read_labelled(path).examples
    assert [(e.text, e.label) for e in examples] == [("đẹp\nlắm", "positive"), ("tệ", "negative")]


def test_rows_without_a_label_or_a_rating_are_counted_not_used(labelled):
    result = read_labelled(labelled([0, "", 5], "stars"))
    assert (result.meanings, result.skipped) == ({"0": None, "5": "positive"}, 1)
    assert len(result.examples) == 1


def test_a_file_without_labels_says_so(labelled):
    with pytest.raises(UserError, match="no column of labels"):
        read_labelled(labelled(["a", "b", "c"], "shop"))
    with pytest.raises(UserError, match="No row has both"):
        labels(labelled(["", "", ""]))


def test_train_then_evaluate(cli, write_csv, tmp_path):
    # The reverse of what compact knows, so that only training can get it right.
    rows = [
        {"text": f"đơn số {number} {words}", "label": value}
        for number in range(40)
        for words, value in ((", hàng rất tốt, rất ưng", 0), (", hàng quá tệ, thất vọng", 1))
    ]
    data = [write_csv(rows), "--labels", "0=negative,1=positive", "--json"]
    settings = ["--batch-size", 4, "--learning-rate", 1e-3, "--epochs", 3, "--no-rehearse"]
    trained = cli("train", *data, "--base", "compact", "-o", tmp_path / "mine", *settings)
    assert "0 = negative (40), as in “đơn số " in trained.stderr
    assert "Epoch 3: loss" in trained.stderr
    figures = json.loads(trained.stdout)
    assert (figures["comments"], figures["accuracy"], len(figures["epochs"])) == (8, 1, 3)
    for model, accuracy in (("compact", 0), (tmp_path / "mine", 1)):
        figures = json.loads(cli("evaluate", *data, "--model", model).stdout)
        assert (
            figures["accuracy"] == figures["macro_f1"] == figures["polarity_accuracy"] == accuracy
        )
    both = json.loads(
        cli("evaluate", *data, "--model", tmp_path / "mine", "--against", "compact").stdout
    )
    assert (both["comments"], both["against"]["accuracy"], both["verdict"]) == (8, 0, "better")


def test_unknown_values_are_shown_with_examples_before_any_work(cli, labelled, tmp_path):
    refusal = cli("train", labelled([0, 1, 1]), "-o", tmp_path / "mine", fails=True).stderr
    assert f"0 = ? (1), as in “{TEXTS[0]}”" in refusal
    assert "--labels" in refusal
    assert not (tmp_path / "mine").exists()
