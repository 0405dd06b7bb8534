"""Downloading: from a hub of our own that misbehaves, and from the real one where it answers."""

import hashlib
import json
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from huggingface_hub import constants

from sentiment_core import Analyzer, UserError
from sentiment_core.models import catalog, hub
from sentiment_core.models.catalog import PHOBERT, is_ready

MEGABYTE = 1024 * 1024


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.start_answer()

    def do_GET(self):
        server = self.server
        if server.status != 200:
            self.send_error(server.status) if server.status else server.finished.wait()
            return
        body = self.start_answer()
        server.sent.append(Path(self.path).name)
        with suppress(ConnectionError):
            for start in range(0, len(body), MEGABYTE // 8):
                time.sleep(server.seconds_a_megabyte / 8)
                self.wfile.write(body[start : start + MEGABYTE // 8])

    def start_answer(self):
        files, path = self.server.files, urlsplit(self.path).path
        if "/resolve/" in path:
            body = files[Path(path).name]
        elif "/tree/" in path:
            tree = [{"type": "file", "path": n, "size": len(files[n]), "oid": n} for n in files]
            body = json.dumps(tree).encode()
        else:
            names = [{"rfilename": name} for name in files]
            body = json.dumps({"id": "", "sha": PHOBERT.revision, "siblings": names}).encode()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", PHOBERT.revision)
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass


@pytest.fixture
def local_hub(tmp_path, monkeypatch):
    """Serves `files` for any model, unless `status` is an error, or None for silence."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.status, server.seconds_a_megabyte, server.sent = 200, 0, []
    server.files = {"config.json": b"{}", "vocab.txt": b"a", "model.safetensors": bytes(MEGABYTE)}
    server.finished, server.cache = threading.Event(), tmp_path / "Nguyễn Văn A" / "hub"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(server.cache))
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


def fetch(progress=lambda *progress: None):
    return catalog.fetch("phobert", progress)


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


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("weights", "has_symlinks"), [("safetensors", True), ("bin", False)])
def test_phobert_is_downloaded_once_used_offline_and_deleted(
    local_hub, build_phobert, monkeypatch, tmp_path, weights, has_symlinks
):
    def refuse(*arguments):
        raise OSError("A required privilege is not held by the client")

    if not has_symlinks:
        monkeypatch.setattr("os.symlink", refuse)
    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "Nguyễn Văn A"))
    folder, calls = build_phobert(weights), []
    wanted = {path.name: path.read_bytes() for path in folder.iterdir()}
    local_hub.files = {"pytorch_model.bin": b"again", "tf_model.h5": b"and again"} | wanted
    analyzer = Analyzer.load("phobert", lambda *call: calls.append(call))
    size = sum(map(len, wanted.values()))
    assert [call for call in calls if call[0] == "download"][-1] == ("download", size, size)
    assert analyzer.predict(["hàng đẹp"])[0].model == "phobert"

    local_hub.status = 500
    assert is_ready("hybrid")
    assert Analyzer.load("phobert").predict(["hàng đẹp"]) == analyzer.predict(["hàng đẹp"])
    del analyzer
    catalog.remove("phobert")
    assert not is_ready("phobert")
    assert not [path for path in tmp_path.rglob("*") if path.stat().st_size > 100_000]


def test_a_slow_line_and_a_wait_for_another_download_are_no_stall(local_hub, monkeypatch):
    local_hub.seconds_a_megabyte = 1.6
    monkeypatch.setattr(hub, "STALL_SECONDS", 1.2)
    with ThreadPoolExecutor() as pool:
        first, second = pool.submit(fetch), pool.submit(fetch)
    assert first.result() == second.result()
    assert local_hub.sent.count("model.safetensors") == 1


def test_an_interrupted_download_is_no_model_and_leaves_nothing_behind(local_hub):
    def cancel(stage, done, total):
        if done > total / 4:
            raise InterruptedError

    local_hub.seconds_a_megabyte = 0.4
    with pytest.raises(InterruptedError):
        fetch(cancel)
    assert not is_ready("phobert")
    [blobs] = local_hub.cache.glob("*/blobs")
    (blobs / "of-a-killed-process.incomplete").write_bytes(b"half")
    assert (fetch().folder / "model.safetensors").stat().st_size == MEGABYTE
    assert not list(blobs.glob("*.incomplete"))


def test_a_hub_that_falls_silent_is_left_and_can_be_tried_again(local_hub, monkeypatch):
    usual = hub.STALL_SECONDS

    def lose_patience(stage, done, total):
        if done:
            local_hub.seconds_a_megabyte = 4
            monkeypatch.setattr(hub, "STALL_SECONDS", 0.05)

    local_hub.seconds_a_megabyte = 1
    with pytest.raises(UserError, match="did not answer"):
        fetch(lose_patience)
    assert not is_ready("phobert")
    local_hub.seconds_a_megabyte = 0
    monkeypatch.setattr(hub, "STALL_SECONDS", usual)
    assert (fetch().folder / "model.safetensors").stat().st_size == MEGABYTE


@pytest.mark.parametrize("last", ["bpe.codes", "model-2.safetensors"])
def test_a_download_that_lacks_any_one_file_is_no_model(local_hub, last):
    local_hub.files = dict.fromkeys(["config.json", "vocab.txt"], b"{}")
    for name in ("model.safetensors.index.json", "model-1.safetensors", last):
        local_hub.files[name] = name.encode()
    folder = fetch().folder
    assert catalog.on_disk("phobert")
    (folder / last).unlink()
    assert not catalog.on_disk("phobert")
    assert (fetch().folder / last).read_bytes() == last.encode()


def test_a_download_by_an_earlier_release_is_used_offline(local_hub):
    folder = fetch().folder
    shutil.rmtree(folder.parents[1] / "trees")
    local_hub.status = 500
    assert fetch().folder == folder


@pytest.mark.parametrize("name", ["owner/model.", "owner--name/model", "owner/model.git"])
def test_a_name_that_the_hub_does_not_allow_is_a_spelling_mistake(local_hub, name):
    assert not is_ready(name)
    with pytest.raises(UserError, match="Check the spelling"):
        Analyzer.load(name)


def test_a_download_that_cannot_fit_is_not_begun(local_hub, monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=MEGABYTE // 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(UserError, match="Free some disk space"):
        fetch()
    assert "model.safetensors" not in local_hub.sent


def test_the_real_phobert():
    try:
        analyzer = Analyzer.load("phobert")
    except UserError as error:
        if "Hugging Face" not in str(error):
            raise
        pytest.skip(str(error))
    predictions = analyzer.predict(
        ["Sản phẩm đẹp quá", "QUÁ THẤT VỌNG", "sp ko dc như mô tả, tệ 😡"]
    )
    assert [p.label for p in predictions] == ["positive", "negative", "negative"]
    assert {p.model for p in predictions} == {"phobert"}
    assert (
        min(analyzer.explain("mình thấy thất vọng").words, key=lambda w: w.effect).text
        == "thất vọng"
    )
