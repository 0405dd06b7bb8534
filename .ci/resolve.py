"""Checks that pip would find a wheel of every requirement, on each system and Python supported.

It also prints the megabytes that `run.py` downloads before the first page, and after it.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
import run  # noqa: E402

SYSTEMS = {
    "Windows x64": ("x86_64-pc-windows-msvc", None),
    "macOS 13, Intel": ("x86_64-apple-darwin", 13),
    "macOS 13, Apple": ("aarch64-apple-darwin", 13),
    "macOS 14, Apple": ("aarch64-apple-darwin", 14),
    "Linux x64": ("x86_64-manylinux_2_28", None),
    "Linux ARM": ("aarch64-manylinux_2_28", None),
}
MOST_MEGABYTES_FIRST = 400
ONLY_WHEELS = "--only-binary=:all:"


def resolve(system: str, minor: int, *options: str) -> dict[str, float]:
    """Each package's megabytes, which are 0 if the release chosen has no wheel."""
    target, macos = SYSTEMS[system]
    command = [find_uv_bin(), "pip", "compile", "--quiet", "--format=pylock.toml", *options]
    command += [f"--python-platform={target}", f"--python-version=3.{minor}"]
    command += [f"--python={sys.executable}", "-"]
    wanted = (ROOT / "requirements.txt").read_bytes() + b"pip\nuv"
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"}
    lock = subprocess.check_output(command, input=wanted, cwd=ROOT, env=environment)
    packages = tomllib.loads(lock.decode())["packages"]
    return {p["name"]: max([0, *(w["size"] for w in p.get("wheels", []))]) / 1e6 for p in packages}


def check(system: str, minor: int) -> str:
    # pip takes the newest release that has a wheel or a source, and would compile the source.
    whole = resolve(system, minor)
    first = resolve(system, minor, ONLY_WHEELS, f"--excludes={run.LATER}")
    name, before = f"{system}, Python 3.{minor}", sum(first.values())
    assert all(whole.values()), f"{name}: no wheel of {[n for n in whole if not whole[n]]}"
    assert ("torch" in whole) == ("transformers" in whole) == ("Intel" not in system), name
    assert before < MOST_MEGABYTES_FIRST, f"{name}: {before:.0f} MB before the first page"
    after = sum(size for package, size in whole.items() if package not in first)
    return f"{name}: {before:.0f} MB before the first page, and {after:.0f} MB more from PyPI"


if __name__ == "__main__":
    cases = [
        (system, minor)
        for system, (target, macos) in SYSTEMS.items()
        for minor in run.python_minors(macos, target.partition("-")[0])
    ]
    with ThreadPoolExecutor(4) as pool:
        print(*pool.map(lambda case: check(*case), cases), sep="\n")
