"""`run.py` and the launchers, but for the downloading itself; and the product without PyTorch."""

import os
import platform
import shutil
import subprocess
import sys
import venv
from contextlib import ExitStack
from pathlib import Path

import pytest

import run
from sentiment_core import Analyzer, UserError
from sentiment_core.models import pytorch

ROOT = run.ROOT


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """With an empty environment, which `run` is pointed at."""
    root = tmp_path / "Đỗ Hiền & Co"
    shutil.copytree(ROOT / "requirements", root / "requirements")
    for path in (*ROOT.glob("start-*"), *ROOT.glob("r*.*"), ROOT / "pyproject.toml"):
        shutil.copy(path, root)
    venv.create(root / ".venv", symlinks=os.name != "nt")
    for name in ("PYTHON", "INSTALLER", "LOG", "VENV"):
        monkeypatch.setattr(run, name, root / ".venv" / getattr(run, name).relative_to(run.VENV))
    monkeypatch.setattr(run, "ROOT", root)
    return root


def test_a_clone_in_a_vietnamese_folder_is_found_whatever_the_code_page(clone):
    (clone / "in_the_clone.py").touch()
    (next(run.VENV.rglob("site-packages")) / "_langnghe.pth").write_text(str(clone), "utf-8")
    run.link_clone()
    ascii_only = os.environ | {"LC_ALL": "C"}
    assert subprocess.call([run.PYTHON, "-c", "import in_the_clone"], env=ascii_only) == 0


def test_only_a_python_that_starts_and_has_wheels_suits(clone):
    minor = sys.version_info.minor
    assert run.suits(run.PYTHON, range(minor, minor + 1))
    assert not run.suits(run.PYTHON, range(minor))
    run.PYTHON.unlink()
    assert not run.suits(run.PYTHON, range(minor, minor + 1))


def test_a_lost_or_half_copied_package_and_a_new_requirement_are_installed(clone):
    packages = next(run.VENV.rglob("site-packages"))
    for name in ("whole", "half"):
        (packages / f"{name}-1.dist-info").mkdir()
    (packages / "whole-1.dist-info/INSTALLER").touch()
    assert not run.is_installed("dashboard")
    with run.in_turn():
        assert [path.name for path in packages.iterdir()] == ["whole-1.dist-info"]
        run.note_installed("dashboard")
    assert run.is_installed("dashboard")
    shutil.rmtree(packages / "whole-1.dist-info")
    assert not run.is_installed("dashboard")
    run.note_installed("dashboard")
    (clone / "requirements.txt").write_text("more")
    assert not run.is_installed("dashboard")


@pytest.mark.parametrize(
    ("darwin", "machine", "newest"),
    [("21.6", "arm64", None), ("22.1", "arm64", 13), ("23.0", "arm64", 14), ("25.0", "x86_64", 13)],
)
def test_a_mac_gets_a_python_with_wheels_or_one_sentence(monkeypatch, darwin, machine, newest):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "release", lambda: darwin)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    if newest:
        assert run.check_system()[-1] == newest
    else:
        with pytest.raises(SystemExit, match=r"macOS 13 trở lên.*\n.*macOS 13 or later"):
            run.check_system()


def test_a_double_click_with_no_network_says_what_to_do_in_both_languages(clone, tmp_path):
    is_windows = sys.platform == "win32"
    offline = {"PIP_NO_INDEX": "1", "PYTHONIOENCODING": "ascii", "USERPROFILE": str(tmp_path)}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        r".\start-windows.bat" if is_windows else clone / "start-mac.command",
        shell=is_windows,
        cwd=clone if is_windows else tmp_path,
        env=os.environ | offline | {"PATH": path},
        input=b"\n",
        capture_output=True,
    )
    assert result.returncode == 1
    assert result.stderr.decode().splitlines()[-2:] == run.FAILED.splitlines()


def test_a_model_waits_until_pytorch_is_installed(clone, monkeypatch):
    assert pytorch._INSTALLING.relative_to(sys.prefix) == Path("installer/lock")
    monkeypatch.setattr(pytorch, "_INSTALLING", run.INSTALLER / "lock")
    heard = []
    with ExitStack() as installing:
        installing.enter_context(run.in_turn())
        pytorch.require(lambda stage, *_: (heard.append(stage), installing.close()))
    assert heard == ["install"]


@pytest.mark.parametrize(("machine", "reason"), [("arm64", "not installed"), ("x86_64", "Intel")])
def test_without_pytorch_phobert_is_refused_before_its_download(monkeypatch, machine, reason):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(UserError, match=reason):
        Analyzer.load("phobert")
