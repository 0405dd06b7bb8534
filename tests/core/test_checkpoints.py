"""Our path through a checkpoint, against what transformers does with the same folder."""

import json
import re

import numpy as np
import pytest
import torch
import transformers
from hypothesis import example, given
from hypothesis import strategies as st

from sentiment_core import Analyzer, UserError
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.encoding import Encoder
from sentiment_core.models.graph import Graph
from sentiment_core.models.phobert_pieces import PhobertPieces
from sentiment_core.models.runners import OnnxRunner

TEXT = "Sản phẩm tuyệt vời, giao hàng ở Hà Nội hơi chậm."
SEGMENTED = "Sản_phẩm tuyệt_vời , giao hàng ở Hà_Nội hơi chậm ."


def original(folder, text):
    ids = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt").input_ids
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder, attn_implementation="eager", dtype=torch.float32
    )
    with torch.no_grad():
        return ids[0].tolist(), model(ids, output_attentions=True)


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def assert_same_as_transformers(folder, text, prepared):
    ids, expected = original(folder, prepared)
    checkpoint = Checkpoint.open(folder)
    assert Encoder(checkpoint).both_ends(text) == ids
    model = checkpoint.load_trained()
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    runner = OnnxRunner(Graph(model.config.to_dict(), weights, "fp32").file)
    np.testing.assert_allclose(runner.logits([ids]), expected.logits, atol=1e-4)
    received = torch.stack(expected.attentions)[:-1, 0].mean(2).transpose(0, 1)
    np.testing.assert_allclose(runner.attention(ids)[:, :-1], received, atol=1e-4)


def test_phobert_ids_logits_and_attention_equal_those_of_transformers(phobert_folder):
    assert_same_as_transformers(phobert_folder, TEXT, SEGMENTED)


def test_phoberts_pieces_are_those_of_transformers(phobert_folder):
    ours, theirs = PhobertPieces(phobert_folder), Checkpoint.open(phobert_folder).load_tokenizer()

    @given(st.text() | st.text("aăâeêoôhnguyđẹpẩSH_@<s/>w ", max_size=30))
    @example(SEGMENTED + " aaaaaaa hahahaha </s> <mask>")
    def check(text):
        expected = theirs.encode(text, add_special_tokens=False, split_special_tokens=True)
        assert ours.spell(text) == expected

    check()


def test_compact_is_an_ordinary_transformers_folder(compact_copy):
    assert_same_as_transformers(compact_copy, "Áo đẹp, giao nhanh", "Áo đẹp, giao nhanh")


@pytest.mark.parametrize("weights", ["safetensors", "bin"])
def test_labels_follow_the_checkpoints_order(build_phobert, weights):
    folder = build_phobert(weights)
    negative, positive, neutral = original(folder, SEGMENTED)[1].logits.softmax(1)[0].tolist()
    assert abs(positive - neutral) > 0.1
    [prediction] = Analyzer.load(str(folder)).predict([TEXT])
    expected = {"negative": negative, "neutral": neutral, "positive": positive}
    assert prediction.probabilities == pytest.approx(expected, abs=0.04)


def test_phobert_takes_256_tokens_not_the_configs_258(phobert_folder, phobert):
    encoder = Encoder(Checkpoint.open(phobert_folder))
    assert len(encoder.both_ends("rất tốt " * 500)) == 256
    assert len(phobert.predict(["đẹp " * count for count in range(252, 259)])) == 7


def test_phobert_meets_no_unknown_token_or_broken_word(phobert_folder):
    encoder = Encoder(Checkpoint.open(phobert_folder))
    encoded = encoder.encode("SP TỆ quáaaa, hủy 😡")
    assert [len(pieces) for pieces in encoded.pieces] == [1] * len(encoded.words)
    tokenizer = transformers.AutoTokenizer.from_pretrained(phobert_folder)
    assert not {*encoder.both_ends("đẹp 🦄 好 </s>")[1:-1]} & {*tokenizer.all_special_ids}


def test_phobert_is_given_the_syllables_of_a_compound_that_it_cannot_spell(phobert_folder):
    encoder = Encoder(Checkpoint.open(phobert_folder))
    tokenizer = transformers.AutoTokenizer.from_pretrained(phobert_folder)
    for text in ("Sách lỗi mực", "Sản Phẩm Quá tệ luôn", "Máy đơ quá, Hàng Lỗi nhiều"):
        spelled = tokenizer.decode([id for ids in encoder.encode(text).pieces for id in ids])
        assert re.findall(r"[^\W_]", spelled.lower()) == re.findall(r"\w", text.lower())


def test_a_two_class_model_has_no_neutral(build_phobert):
    analyzer = Analyzer.load(str(build_phobert(labels=("Tích cực", "tiêu_cực"))))
    assert analyzer.predict([TEXT])[0].probabilities["neutral"] == 0


def test_another_architecture_runs_on_pytorch_and_gets_text_as_written(compact_copy):
    config = transformers.DistilBertConfig(
        vocab_size=Checkpoint.open(compact_copy).config["vocab_size"],
        dim=16,
        n_heads=2,
        n_layers=1,
        hidden_dim=16,
        initializer_range=0.5,
        id2label=dict(enumerate(["1 star", "2 stars", "3 stars", "4 stars", "5 stars"])),
    )
    transformers.DistilBertForSequenceClassification(config).save_pretrained(compact_copy)
    text = "sp ko dep!!!"
    stars = original(compact_copy, text)[1].logits.softmax(1)[0].numpy()
    explanation = Analyzer.load(str(compact_copy)).explain(text)
    expected = [stars[:2].sum(), stars[2], stars[3:].sum()]
    assert list(explanation.prediction.probabilities.values()) == pytest.approx(expected, abs=1e-5)
    assert [word.text for word in explanation.words] == ["sp", "ko dep!!!"]


@pytest.mark.parametrize("names", [("LABEL_0", "LABEL_1", "LABEL_2"), ("joy", "neutral", "anger")])
def test_labels_that_say_nothing_are_not_guessed(compact_copy, names):
    edit_config(compact_copy, id2label=dict(enumerate(names)))
    with pytest.raises(UserError, match=names[0]):
        Analyzer.load(str(compact_copy))


def test_a_checkpoint_without_a_trained_head_is_refused(build_phobert):
    with pytest.raises(UserError, match="not been trained"):
        Analyzer.load(str(build_phobert(head=False)))


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_a_damaged_folder_gets_one_message(compact_copy, name, damage):
    path = compact_copy / name
    path.unlink() if damage == "missing" else path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(UserError, match="could not be read"):
        Analyzer.load(str(compact_copy))


def test_code_in_a_checkpoint_is_never_run(compact_copy):
    witness = compact_copy / "ran"
    (compact_copy / "custom.py").write_text(f"open({str(witness)!r}, 'w')", encoding="utf-8")
    classes = {"AutoConfig": "custom.C", "AutoModelForSequenceClassification": "custom.M"}
    edit_config(compact_copy, model_type="custom", auto_map=classes)
    with pytest.raises(UserError):
        Analyzer.load(str(compact_copy))
    assert not witness.exists()


@pytest.mark.parametrize(
    "name", ["", "phobet", "./missing", "a/b/c", "hybrid:", "~nobody/x", "a\0"]
)
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(UserError, match="phobert, hybrid or compact"):
        Analyzer.load(name)
