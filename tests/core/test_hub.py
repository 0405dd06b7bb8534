"""Downloading: from a hub of our own that misbehaves, and from the real one where it answers."""

import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants

from sentiment_core import Analyzer, UserError
from sentiment_core.catalog import PHOBERT, is_ready
from sentiment_core.models import hub

ENGLISH = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture
def local_hub(monkeypatch, empty_cache):
    """Answers every request with `server.status`, or never when that is None."""
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(server.status) if server.status else finished.wait()

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    yield server
    finished.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("status", "message"),
    [(403, "refused"), (503, "refused"), (404, "no public model"), (None, "did not answer")],
)
def test_a_failing_hub_gets_one_message_and_no_fallback(local_hub, monkeypatch, status, message):
    local_hub.status = status
    if status is None:
        monkeypatch.setattr(hub, "ANSWER_SECONDS", 0.3)
    assert not is_ready("phobert")
    with pytest.raises(UserError, match=message):
        Analyzer.load("phobert")


def test_phobert_and_hybrid_load_from_the_cache_without_asking_the_hub(local_hub, build_phobert):
    local_hub.status = 500
    repository = "models--" + PHOBERT.source.replace("/", "--")
    snapshot = Path(constants.HF_HUB_CACHE, repository, "snapshots", PHOBERT.revision)
    shutil.copytree(build_phobert("bin"), snapshot)
    assert Analyzer.load("phobert").predict(["hàng đẹp"])[0].model == "phobert"
    assert is_ready("hybrid")
    assert Analyzer.load("hybrid").name == "hybrid"


def load_or_skip(name, progress=None):
    try:
        return Analyzer.load(name, progress)
    except UserError as error:
        is_offline = "did not answer" in str(error) and not os.environ.get("CI")
        if "refused" in str(error) or is_offline:
            pytest.skip(str(error))
        raise


def test_a_download_can_be_cancelled_and_then_finished(empty_cache):
    def cancel(stage, done, total):
        if done > total / 10:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load_or_skip(ENGLISH, cancel)
    assert not is_ready(ENGLISH)

    calls = []
    analyzer = load_or_skip(ENGLISH, lambda *call: calls.append(call))
    stage, done, total = calls[-1]
    assert (stage, done) == ("download", total)
    assert 250e6 < total < 300e6, "one copy of the weights, not one in every format"
    assert is_ready(ENGLISH)
    labels = [p.label for p in analyzer.predict(["I love it!", "It broke on the first day."])]
    assert labels == ["positive", "negative"]


def test_the_real_phobert():
    analyzer = load_or_skip("phobert")
    predictions = analyzer.predict(
        ["Sản phẩm đẹp quá", "QUÁ THẤT VỌNG", "sp ko dc như mô tả, tệ 😡"]
    )
    assert [p.label for p in predictions] == ["positive", "negative", "negative"]
    assert {p.model for p in predictions} == {"phobert"}
    assert (
        min(analyzer.explain("mình thấy thất vọng").words, key=lambda w: w.effect).text
        == "thất vọng"
    )
