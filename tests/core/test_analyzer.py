import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment_core import LABELS, Analyzer, UserError
from sentiment_core.first_pass import deferred_share, is_sure
from sentiment_core.models.catalog import COMPACT, COMPACT_FOLDER
from sentiment_core.models.probes import PROBES
from sentiment_core.models.runners import OnnxRunner

COMMENTS = (st.text() | st.text("không đẹp tệ,.😍⭐\n\u0301\u200b</s>\ud83d")).filter(str.strip)


@pytest.fixture(params=["compact", "phobert"], scope="module")
def analyzer(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("sản phẩm đẹp quá", "positive"),
        ("giao hàng hơi trễ 1 chút, nhưng sản phẩm tuyệt vời", "positive"),
        ("quá thất vọng", "negative"),
        ("sản phẩm quá đắt mà chất lượng bình thường", "negative"),
    ],
)
def test_compact_reads_plain_reviews(compact, text, label):
    assert compact.predict([text])[0].label == label


def test_a_score_is_the_same_alone_in_company_and_across_threads(analyzer):
    alone = [analyzer.predict([text])[0] for text in PROBES]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.predict, [PROBES] * 4)) == [alone] * 4


@given(text=COMMENTS)
def test_any_text_gets_a_prediction_and_spans_of_itself(analyzer, text):
    explanation = analyzer.explain(text)
    assert [explanation.prediction] == analyzer.predict([text])
    assert tuple(explanation.prediction.probabilities) == LABELS
    assert sum(explanation.prediction.probabilities.values()) == pytest.approx(1)
    assert all(word.text == text[word.start : word.end] for word in explanation.words)
    remarks = explanation.prediction.remarks
    assert all(remark.text == text[remark.start : remark.end] != "" for remark in remarks)
    assert all(a.end <= b.start for a, b in pairwise(remarks))
    assert 0 <= explanation.prediction.urgency <= 3
    assert all(0 <= word.attention <= 1 for word in explanation.words)
    assert all(a.end <= b.start for a, b in pairwise(explanation.words))


@pytest.mark.parametrize(
    "half", ["hộp màu xanh. " * 150, "ấ" * 9_900, "á " * 600, "đ," * 300], ids=lambda half: half[:4]
)
def test_the_start_middle_and_end_of_a_long_review_are_all_read(analyzer, half):
    shapes = ("{} " + half * 2, half + " {} " + half, half * 2 + " {}")
    for shape in shapes:
        good, bad = analyzer.predict([shape.format("rất tốt"), shape.format("quá tệ")])
        assert good.probabilities != bad.probabilities


def test_an_explanation_scores_the_whole_comment_once(compact, monkeypatch):
    run, scored = OnnxRunner._run, []

    def noting_lengths(runner, names, batch):
        if "logits" in names:
            scored.extend(map(len, batch.values()))
        return run(runner, names, batch)

    monkeypatch.setattr(OnnxRunner, "_run", noting_lengths)
    compact.explain("áo đẹp nhưng giao hàng chậm")
    assert scored.count(max(scored)) == 1 < len(scored)


def test_a_long_explanation_finds_the_clause_that_decides(compact):
    text = "Mình đặt hàng hôm thứ hai, hộp màu xanh. " * 30 + "Dùng một lần đã hỏng quá thất vọng"
    explanation = compact.explain(text)
    assert [explanation.prediction] == compact.predict([text])
    assert "thất vọng" in min(explanation.words, key=lambda word: word.effect).text


def test_complaints_that_cover_for_each_other_are_still_marked(compact):
    text = "app quá tệ, đăng nhập mãi không được, gọi tổng đài thì không ai nghe, mất 2 triệu"
    effects = sorted(word.effect for word in compact.explain(text).words)
    assert effects[2] < -0.1
    assert -effects[0] > effects[-1]


@pytest.mark.parametrize(
    "text", ["tốt", "Áo đẹp, nhưng vải mỏng quá!", "Hộp màu xanh, giao nhanh. " * 60 + "Quá tệ"]
)
def test_effects_add_up_to_the_score(analyzer, text):
    explanation = analyzer.explain(text)
    negative, _, positive = explanation.prediction.probabilities.values()
    assert sum(word.effect for word in explanation.words) == pytest.approx(positive - negative)


@pytest.mark.parametrize(
    ("text", "sign"), [("😍👍❤️", 1), ("đẹp, tốt, rẻ", 1), ("tệ, dở, chán", -1)]
)
def test_words_that_say_the_same_share_the_effect(compact, text, sign):
    assert [sign * word.effect > 0.15 for word in compact.explain(text).words] == [True] * 3


@pytest.mark.parametrize(
    ("text", "strongest"),
    [
        ("shop lừa đảo, mọi người mua chỗ khác đi", "lừa đảo"),
        ("giá rẻ so với mấy chỗ khác", "rẻ"),
    ],
)
def test_the_word_that_holds_the_opinion_is_the_strongest(compact, text, strongest):
    assert max(compact.explain(text).words, key=lambda word: abs(word.effect)).text == strongest


def test_a_complaint_inside_praise_is_still_drawn_negative(compact):
    explanation = compact.explain("áo rất đẹp, vải mát, rất ưng, chỉ có giao hàng chậm")
    weakest = min(explanation.words, key=lambda word: word.effect)
    assert (explanation.prediction.label, weakest.text) == ("positive", "chậm")
    assert weakest.effect < -0.05


def test_words_with_no_opinion_get_little_effect(compact):
    words = compact.explain("mình thấy thất vọng").words
    assert [word.text for word in words] == ["mình", "thấy", "thất vọng"]
    assert [round(word.effect) for word in words] == [0, 0, -1]
    assert sum(word.attention for word in words) == pytest.approx(1)


def test_a_blank_comment_is_refused(compact):
    assert compact.predict([]) == []
    with pytest.raises(UserError, match="blank"):
        compact.predict(["tốt", " \n"])
    with pytest.raises(UserError, match="blank"):
        compact.explain("")


def test_one_text_is_not_taken_for_a_list_of_letters(compact):
    with pytest.raises(TypeError, match="list"):
        compact.predict("tốt")


def test_a_large_model_hands_unaccented_comments_to_compact_and_says_so(phobert, compact):
    accented, unaccented = phobert.predict(["hàng đẹp lắm", "hang dep lam"])
    assert accented.model == phobert.name
    assert [unaccented] == compact.predict(["hang dep lam"])
    assert phobert.explain("hang dep lam") == compact.explain("hang dep lam")


def test_another_model_changes_only_the_sentiment_and_not_that_of_adverts(phobert, compact):
    texts = [
        "Áo đẹp nhưng vải mỏng",
        "Vay tiền nhanh lãi thấp, liên hệ zalo",
        "Terrible, never again",
    ]
    review, advert, english = large = phobert.predict(texts)
    for ours, theirs in zip(compact.predict(texts), large, strict=True):
        assert (ours.kind, ours.urgency, ours.remarks) == (
            theirs.kind,
            theirs.urgency,
            theirs.remarks,
        )
    assert (review.model, bool(review.remarks)) == (phobert.name, True)
    assert advert.label == max(advert.probabilities, key=advert.probabilities.get) == "neutral"
    assert not english.readable


def test_hybrid_gives_the_large_model_only_what_compact_is_unsure_of(phobert, compact):
    hybrid = Analyzer.load(f"hybrid:{phobert.name}")
    pairs = zip(compact.predict(PROBES), phobert.predict(PROBES), strict=True)
    predictions = hybrid.predict(PROBES)
    assert predictions == [small if is_sure(small) else large for small, large in pairs]
    assert {prediction.model for prediction in predictions} == {"compact", phobert.name}
    assert hybrid.version != phobert.version
    assert 0 < deferred_share(PROBES) < 1
    assert deferred_share(["sản phẩm rất tốt, rất hài lòng"]) == deferred_share([]) == 0


def test_compact_runs_silently_from_a_bare_script_without_pytorch(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "from sentiment_core import Analyzer\n"
        "from sentiment_core.models import catalog\n"
        "assert catalog.is_ready('compact') and 'numpy' not in sys.modules\n"
        "analyzer = Analyzer.load('compact')\n"
        "analyzer.predict(['ok'] * 500), analyzer.explain('ok')\n"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)\n"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_the_catalog_has_the_size_of_the_shipped_model():
    size = sum(path.stat().st_size for path in COMPACT_FOLDER.iterdir()) / 1e6
    assert round(size) == COMPACT.size_mb < 20
