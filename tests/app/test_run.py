"""`run.py`, but for the installing itself."""

import os
import subprocess
import venv

import run


def test_a_clone_in_a_vietnamese_folder_is_found_whatever_the_code_page(tmp_path, monkeypatch):
    (root := tmp_path / "Đỗ Hiền").mkdir()
    (root / "in_the_clone.py").touch()
    venv.create(root / ".venv", symlinks=os.name != "nt")
    python = root / run.PYTHON.relative_to(run.ROOT)
    packages = next((root / ".venv").rglob("site-packages"))
    (packages / "_editable_impl_langnghe.pth").write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")

    run.link_by_relative_path()
    ascii_only = os.environ | {"LC_ALL": "C"}
    assert subprocess.call([python, "-c", "import in_the_clone"], env=ascii_only) == 0
