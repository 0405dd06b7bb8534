"""Tiny real models: PhoBERT's own tokenizer and architecture, with two narrow layers."""

import json
import shutil
from contextlib import contextmanager

import pytest

from sentiment_core import Analyzer


@pytest.fixture(scope="session")
def compact():
    return Analyzer.load("compact")


@pytest.fixture(scope="session")
def build_phobert(public_data, tmp_path_factory):
    def build(weights="safetensors", head=True, labels=("NEG", "POS", "NEU"), **overrides):
        import torch
        from transformers import RobertaConfig, RobertaForSequenceClassification, RobertaModel

        folder = tmp_path_factory.mktemp("phobert")
        source = public_data / "phobert-base-no-weights"
        for path in source.iterdir():
            shutil.copyfile(path, folder / path.name)
        shape = {
            "hidden_size": 32,
            "num_attention_heads": 2,
            "num_hidden_layers": 2,
            "intermediate_size": 64,
            # Wide enough for untrained weights to give each text its own answer.
            "initializer_range": 0.2,
            "id2label": dict(enumerate(labels)),
        }
        config = RobertaConfig(
            **json.loads((source / "config.json").read_bytes()) | shape | overrides
        )
        torch.manual_seed(0)
        model = (RobertaForSequenceClassification if head else RobertaModel)(config).eval()
        model.save_pretrained(folder)
        if weights == "bin":
            (folder / "model.safetensors").unlink()
            torch.save(model.state_dict(), folder / "pytorch_model.bin")
        return folder

    return build


@pytest.fixture(scope="session")
def phobert_folder(build_phobert):
    return build_phobert()


@pytest.fixture(scope="session")
def phobert(phobert_folder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGNGHE_HOME", str(tmp_path_factory.mktemp("home")))
        return Analyzer.load(str(phobert_folder))


@pytest.fixture
def full_disk():
    """Inside it, no file can grow past `size` bytes."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    return limited


@pytest.fixture
def compact_copy(tmp_path):
    """The shipped model as a user's own folder, which is converted like any other."""
    from sentiment_core.models.catalog import COMPACT_FOLDER

    return shutil.copytree(COMPACT_FOLDER, tmp_path / "mô hình")
