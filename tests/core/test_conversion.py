import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from sentiment_core import Analyzer, UserError
from sentiment_core.models import conversion
from sentiment_core.models.catalog import COMPACT_FOLDER, is_ready
from sentiment_core.models.checkpoint import Checkpoint, hash_of
from sentiment_core.models.conversion import agreement
from sentiment_core.models.device import scoring_device
from sentiment_core.models.encoding import Encoder
from sentiment_core.models.probes import PROBES
from sentiment_core.models.runners import TorchRunner, softmax
from sentiment_core.models.versions import conversion_folder

pytestmark = pytest.mark.skipif(scoring_device() != "cpu", reason="a GPU needs no conversion")


@pytest.fixture(autouse=True)
def few_probes(monkeypatch):
    """Running the original on all of them is most of a conversion's time."""
    monkeypatch.setattr(conversion, "PROBES", PROBES[::10])


def stages(folder):
    calls = []
    return Analyzer.load(str(folder), lambda *call: calls.append(call)), calls


def change_weights(folder, change):
    weights = {k: v.astype(np.float32) for k, v in load_file(folder / "model.safetensors").items()}
    change(weights)
    save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})


def test_a_model_is_converted_once_with_progress_and_again_if_damaged(compact_copy, home):
    assert not is_ready(str(compact_copy))
    analyzer, calls = stages(compact_copy)
    stage, done, total = calls[-1]
    assert (stage, done) == ("convert", total)
    assert calls == sorted(calls)
    assert is_ready(str(compact_copy))
    assert stages(compact_copy)[1] == []
    assert analyzer.version.split("+")[0].endswith("int8")

    expected = analyzer.predict(["rất tốt"])
    del analyzer
    [graph] = home.rglob("graph.onnx")
    graph.write_bytes(b"")
    assert Analyzer.load(str(compact_copy)).predict(["rất tốt"]) == expected


def test_the_version_follows_the_checkpoint_not_the_rounding(compact_copy, home, monkeypatch):
    def convert():
        shutil.rmtree(home, ignore_errors=True)
        return Analyzer.load(str(compact_copy)).version, hash_of([*home.rglob("weights")])

    version, weights = convert()
    # Stands for another processor, whose calibration comes out a little different.
    monkeypatch.setattr(conversion, "PROBES", PROBES[:21])
    same_version, other_weights = convert()
    assert same_version == version
    assert other_weights != weights
    change_weights(compact_copy, lambda weights: weights["classifier.bias"].fill(0.5))
    assert convert()[0] != version


def test_the_shipped_model_passes_the_check_that_it_skips_at_loading(compact):
    checkpoint = Checkpoint.open(COMPACT_FOLDER)
    sequences = list(map(Encoder(checkpoint).both_ends, PROBES))
    original = softmax(TorchRunner(checkpoint.load_trained(), "cpu").logits(sequences))
    shipped = np.array([list(p.probabilities.values()) for p in compact.predict(PROBES)])
    assert agreement(original, shipped) >= 0.99


def test_a_model_that_int8_would_spoil_stays_in_fp32(compact_copy):
    def drown_the_pooler(weights):
        # A channel that is always 0 gets a weight so large that int8 rounds all others to 0.
        last = max(name for name in weights if name.endswith("output.LayerNorm.bias"))
        weights[last][0] = weights[last.replace("bias", "weight")][0] = 0
        weights["bert.pooler.dense.weight"][:, 0] = 1e4

    change_weights(compact_copy, drown_the_pooler)
    after = Analyzer.load(str(compact_copy))
    assert after.version.split("+")[0].endswith("fp32")
    assert after.predict(PROBES[:60]) == [after.predict([text])[0] for text in PROBES[:60]]


def test_near_ties_do_not_count_against_a_conversion():
    original = np.array([[0.9, 0, 0.1], [0.8, 0, 0.2], [0.52, 0, 0.48]])
    assert agreement(original, np.array([[0.9, 0, 0.1], [0.4, 0, 0.6], [0.4, 0, 0.6]])) == 0.5


def test_cancelling_or_a_full_disk_leaves_nothing(compact_copy, home, full_disk):
    def cancel(stage, done, total):
        if done > len(conversion.PROBES):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        Analyzer.load(str(compact_copy), cancel)
    assert not is_ready(str(compact_copy))
    with pytest.raises(UserError, match="Free some disk space"), full_disk(5_000_000):
        Analyzer.load(str(compact_copy))
    assert not list(home.rglob("weights"))


def test_what_a_kill_left_is_not_taken_for_a_conversion(compact_copy):
    folder = conversion_folder(Checkpoint.open(compact_copy))
    folder.mkdir(parents=True)
    (folder / "weights").write_bytes(b"half")
    assert not is_ready(str(compact_copy))
    assert Analyzer.load(str(compact_copy)).predict(["rất tốt"])[0].label == "positive"


def test_two_processes_convert_at_once_and_say_nothing(compact_copy, home):
    code = "import sys, sentiment_core; sentiment_core.Analyzer.load(sys.argv[1]).predict(['ok'])"
    command = [sys.executable, "-c", code, compact_copy]
    runs = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for _ in "ab"
    ]
    assert [(run.communicate()[0], run.returncode) for run in runs] == [(b"", 0)] * 2
    assert len(list(home.rglob("graph.onnx"))) == 1
