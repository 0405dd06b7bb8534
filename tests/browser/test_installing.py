"""The product as it installs elsewhere: by run.py, from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.browser.driving import server
from tests.browser.journey import open_welcome, visit_every_page

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture
def clone(tmp_path):
    if not os.environ.get("CI") or sys.platform != "linux":
        pytest.skip("it installs every dependency from the network; set CI=1 on Linux to run it")
    left_out = shutil.ignore_patterns(".venv", ".git", "__pycache__", ".*_cache")
    clone = shutil.copytree(ROOT, tmp_path / "Đỗ Hiền", ignore=left_out)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "--quiet"], ["add", "."], [*identity, "commit", "-m", "Everything"]):
        run("git", *arguments, cwd=clone, stdout=subprocess.DEVNULL)
    yield clone
    shutil.rmtree(clone)


def installed(clone):
    return {each.name: each for each in distributions(path=clone.glob(".venv/lib/*/site-packages"))}


def our_files(clone):
    files = installed(clone)["langnghe"].files
    return {str(file): file.hash.value for file in files if file.hash and "-info" not in str(file)}


def test_a_fresh_copy_opens_the_whole_dashboard(clone, browser, no_hub, monkeypatch, tmp_path):
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    programs = clone / ".venv/bin"
    # What a Python that has since been removed leaves behind.
    programs.mkdir(parents=True)
    (programs / "python").symlink_to(tmp_path / "gone")

    with server((clone / "run.py", "serve", "--port"), python=[sys.executable]) as address:
        open_welcome(browser, address).close()
        waiting = "from sentiment_core.models import pytorch; pytorch.require(lambda *_: None)"
        run(programs / "python", "-c", waiting, cwd=tmp_path)
    if not shutil.which("nvidia-smi"):
        assert installed(clone)["torch"].version.endswith("+cpu")
        assert not [name for name in installed(clone) if name.startswith(("nvidia", "cuda"))]

    def uv(*arguments):
        run(find_uv_bin(), "--quiet", *arguments, cwd=clone, env=os.environ | venv)

    venv = {"VIRTUAL_ENV": str(programs.parent)}
    uv("pip", "install", "--reinstall-package=langnghe", f"git+{clone.as_uri()}")
    from_git = our_files(clone)
    uv("build", "--wheel")
    uv("pip", "install", "--reinstall-package=langnghe", *clone.glob("dist/*.whl"))
    uv("pip", "check")
    assert our_files(clone) == from_git

    # As in the first minutes after run.py, and for good on an Intel Mac.
    uv("pip", "uninstall", "-r", "requirements/later.txt")
    with server((programs / "langnghe", "serve", "--port"), python=(), cwd=tmp_path) as address:
        page = visit_every_page(browser, address)
        expect(page.get_by_text("PyTorch is not installed")).to_be_attached()
        page.close()
