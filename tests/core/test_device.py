import os
import subprocess
import sys

import pytest
import torch

from sentiment_core.models.device import scoring_device, training_device


@pytest.mark.parametrize(
    ("system", "release", "scoring", "training"),
    [
        ("Darwin", "2.13.0", "cpu", "mps"),
        ("Windows", "2.13.0", "cpu", "cpu"),
        ("Windows", "2.13.0+cu130", "cuda", "cuda"),
        ("Linux", "2.13.0", "cuda", "cuda"),
        ("Linux", "2.13.0+cpu", "cpu", "cpu"),
    ],
)
def test_a_gpu_scores_only_with_cuda(monkeypatch, system, release, scoring, training):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("importlib.metadata.version", lambda package: release)
    monkeypatch.setattr("sentiment_core.models.device.computes_on", lambda device: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: system == "Darwin")
    assert (scoring_device(), training_device()) == (scoring, training)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the report of GNU's OpenMP")
def test_idle_pytorch_threads_spin_only_briefly():
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    report = subprocess.run(
        [sys.executable, "-c", "import sentiment_core, torch"],
        env=environment | {"OMP_DISPLAY_ENV": "VERBOSE"},
        capture_output=True,
    )
    assert b"GOMP_SPINCOUNT = '1000'" in report.stderr
