"""The reader: spans of the text as given, windows, abstention, and SQuAD's figures."""

import json
import shutil
import unicodedata
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import UserError
from sentiment_core.answering import Answerer, squad
from sentiment_core.answering.pairs import Pairs
from sentiment_core.models import catalog
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.graph import Graph
from sentiment_core.models.runners import OnnxRunner, TorchRunner

QUESTION = "pin dùng được bao lâu?"


@pytest.fixture(scope="module")
def converted_home(tmp_path_factory):
    return str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def answerer(battery_reader, converted_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGNGHE_HOME", converted_home)
        return Answerer.load(battery_reader)


def from_hub(name):
    try:
        return catalog.fetch(name, lambda *progress: None)
    except UserError as error:
        pytest.skip(f"the hub did not serve it: {error}")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_answer_is_a_span_of_the_text_as_given(answerer, form):
    text = unicodedata.normalize(form, "Máy đẹp 😍, PIN dùng được 2 Ngày, tạm ổn")
    found, none = answerer.answer(QUESTION, [text, "máy đẹp, pin dùng tốt"])
    assert found.text == text[found.start : found.end] == unicodedata.normalize(form, "2 Ngày")
    assert 0.5 < found.score <= 1
    assert none is None


@given(text=st.text() | st.text("pin 2ngàye\u0302\u0301[SEP]</s>\ud83d😍\n", max_size=900))
def test_windows_fit_the_model_and_cover_the_text(answerer, text):
    windows = answerer.pairs.windows(QUESTION, text + " hết")
    assert all(len(window.ids) <= 256 and window.ids.count(3) == 2 for window in windows)
    assert windows[-1].pieces[-1].end == len(text) + 4
    for earlier, later in pairwise(windows):
        assert later.pieces[0].start <= earlier.pieces[-1].start
    for found in filter(None, answerer.answer(QUESTION, [text])):
        assert found.text == text[found.start : found.end] != ""


def test_logits_equal_those_of_transformers_with_berts_second_segment(tmp_path):
    import torch
    from transformers import BertConfig, BertForQuestionAnswering, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"abcdef"]
    tokenizer = BertTokenizer({word: at for at, word in enumerate(words)})
    shape = {"hidden_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    config = BertConfig(vocab_size=len(words), intermediate_size=64, initializer_range=0.2, **shape)
    model = BertForQuestionAnswering(config).eval()
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path)
    pairs, encoded = (
        Pairs(Checkpoint.open(tmp_path)),
        tokenizer("a b", "c d e f", return_tensors="pt"),
    )
    [window] = pairs.windows("a b", "c d e f")
    assert window.ids == encoded["input_ids"][0].tolist()
    with torch.no_grad():
        output = model(**encoded)
    expected = np.stack([output.start_logits[0], output.end_logits[0]], -1)
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    graph = Graph(config.to_dict(), weights, "fp32", separator=pairs.separator)
    for runner in (
        OnnxRunner(graph.file),
        TorchRunner(model, "cpu", pairs.separator),
    ):
        assert runner.logits([window.ids])[0] == pytest.approx(expected, abs=1e-4)


def test_phobert_can_be_a_reader_though_its_tokenizer_has_no_offsets(phobert_folder):
    text = "Sản phẩm dùng được hai ngày"
    [window] = Pairs(Checkpoint.open(phobert_folder)).windows(QUESTION, text)
    assert text[window.pieces[0].start : window.pieces[0].end] == "Sản phẩm"
    assert window.ids[window.first - 2 : window.first] == [2, 2]


def test_a_classifier_is_refused_as_a_reader():
    with pytest.raises(UserError, match="not been trained to answer"):
        Answerer.load("compact")


def test_a_real_reader_finds_an_answer_far_into_a_long_review():
    answerer = Answerer.load(from_hub("distilbert/distilbert-base-cased-distilled-squad").folder)
    text = "The box was fine and the colour is nice. " * 60 + "The battery lasts two days."
    assert len(answerer.pairs.windows("How long does the battery last?", text)) > 1
    [found] = answerer.answer("How long does the battery last?", [text])
    assert (found.text, found.end) == ("two days", len(text) - 1)


def test_the_window_is_as_long_as_the_readers_training_examples(battery_reader):
    taught = Checkpoint.open(battery_reader)
    unstated = {key: value for key, value in taught.config.items() if key != "window_tokens"}
    for config, length in ((taught.config, taught.config["window_tokens"]), (unstated, 256)):
        windows = Pairs(replace(taught, config=config)).windows(QUESTION, "pin tốt " * 300)
        assert len(windows[0].ids) == length


def test_a_sentencepiece_vocabulary_alone_is_enough(tmp_path):
    """Older repositories of XLM-R readers have no tokenizer.json."""
    from huggingface_hub import hf_hub_download

    name = "FacebookAI/xlm-roberta-base"
    try:
        for file in ("config.json", "sentencepiece.bpe.model"):
            shutil.copyfile(hf_hub_download(name, file), tmp_path / file)
    except Exception as error:
        pytest.skip(f"the hub did not serve it: {type(error).__name__}")
    text = "pin dùng 2 ngày"
    [window] = Pairs(replace(Checkpoint.open(tmp_path), task="answer")).windows(QUESTION, text)
    assert [text[piece.start : piece.end].strip() for piece in window.pieces] == text.split()


def test_the_default_reader_answers_in_vietnamese():
    answerer = Answerer.load(from_hub(catalog.READER.name).folder)
    [found] = answerer.answer(QUESTION, ["Máy đẹp. Pin dùng được 2 ngày mới phải sạc."])
    assert "2 ngày" in found.text


def test_figures_count_unanswerable_questions():
    answerable = squad.Question("?", "", [(0, "hai ngày rưỡi"), (0, "2 ngày")])
    unanswerable = squad.Question("?", "", [])
    questions = [answerable] * 3 + [unanswerable] * 2
    figures = squad.measure(questions, ["2 Ngày.", "hai ngày", "", "", "2 ngày"])
    assert figures["all"] == squad.Figures(5, 2 / 5, pytest.approx((1 + 0.8 + 1) / 5))
    assert figures["unanswerable"] == squad.Figures(2, 0.5, 0.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_evaluate_takes_a_squad_file(
    cli, answerer, converted_home, monkeypatch, tmp_path, encoding
):
    def paragraph(context, answers):
        return {"context": context, "qas": [{"question": QUESTION, "answers": answers}]}

    paragraphs = [
        paragraph("pin dùng được 3 ngày", [{"text": "3 ngày"}]),
        paragraph("pin dùng tốt", []),
    ]
    path = tmp_path / "squad.json"
    path.write_text(
        json.dumps({"data": [{"paragraphs": paragraphs}]}, ensure_ascii=False), encoding
    )
    assert len(squad.read_questions(path)) == 2
    if encoding == "utf-8":
        monkeypatch.setenv("LANGNGHE_HOME", converted_home)
        figures = json.loads(cli("evaluate", path, "--reader", answerer.name, "--json").stdout)
        assert (figures["exact_match"], figures["unanswerable"]["questions"]) == (1, 1)
        path.write_text('{"data": [{"paragraphs": [{"context": 1')
        assert "not a whole SQuAD" in cli("evaluate", path, fails=True).stderr
