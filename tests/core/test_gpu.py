"""The GPU's code, which PyTorch runs on any device. Without a GPU it is given the CPU."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from sentiment_core import Analyzer
from sentiment_core.models import device
from sentiment_core.models.catalog import COMPACT_FOLDER
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.gpu import GpuRunner
from sentiment_core.models.loading import compact_engine
from sentiment_core.models.probes import PROBES
from sentiment_core.models.runners import TorchRunner, softmax

DEVICE = device.scoring_device()
SEQUENCES = [[0, *range(5, 5 + length), 2] for length in (9, 1, 30, 4, 4, 17)]


@pytest.fixture(autouse=True)
def failures(monkeypatch):
    monkeypatch.setattr(device, "gpu_failures", [])
    return device.gpu_failures


@pytest.fixture
def checkpoint(phobert_folder):
    return Checkpoint.open(phobert_folder)


def exact(checkpoint):
    return softmax(TorchRunner(checkpoint.load_trained(), "cpu").logits(SEQUENCES))


def test_half_precision_and_padding_move_a_probability_by_under_a_hundredth(compact, failures):
    checkpoint = Checkpoint.open(COMPACT_FOLDER)
    runners = GpuRunner(checkpoint, DEVICE), TorchRunner(checkpoint.load_trained(), "cpu")
    fast, original = (
        Analyzer("large", replace(compact_engine(), runner=runner)) for runner in runners
    )
    for ours, theirs in zip(
        fast.predict(PROBES[::17]), original.predict(PROBES[::17]), strict=True
    ):
        assert ours.probabilities == pytest.approx(theirs.probabilities, abs=0.01)
    assert [word.text for word in fast.explain("áo đẹp").words] == ["áo", "đẹp"]
    assert not failures


@pytest.mark.parametrize(("room", "stays"), [(10_000, True), (64, True), (20, False)])
def test_out_of_memory_batches_shrink_and_then_the_cpu_takes_over(
    checkpoint, monkeypatch, failures, caplog, room, stays
):
    run = TorchRunner._run

    def within_room(runner, rows, **options):
        if runner._model.dtype == torch.float16 and len(rows) * max(map(len, rows)) > room:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB")
        return run(runner, rows, **options)

    monkeypatch.setattr(TorchRunner, "_run", within_room)
    runner = GpuRunner(checkpoint, DEVICE)
    np.testing.assert_allclose(softmax(runner.logits(SEQUENCES)), exact(checkpoint), atol=0.01)
    assert failures == ([] if stays else ["CUDA out of memory"])
    assert ("cannot use the GPU" in caplog.text) != stays


def test_a_model_that_overflows_in_half_precision_runs_on_the_cpu(build_phobert, failures):
    checkpoint = Checkpoint.open(build_phobert(initializer_range=300.0))
    found = softmax(GpuRunner(checkpoint, DEVICE).logits(SEQUENCES))
    assert np.array_equal(found, exact(checkpoint))
    assert failures == ["half precision overflowed"]


def test_a_gpu_that_pytorch_cannot_use_is_not_chosen(failures):
    assert device.computes_on("cpu")
    assert not device.computes_on("cuda:99")
    assert len(failures) == 1
