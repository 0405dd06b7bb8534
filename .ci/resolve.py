"""Checks that every requirement has a wheel, on each system and Python supported.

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

UV = find_uv_bin()  # Once, as its first call is not safe in several threads.
SYSTEMS = {
    "Windows x64": ("x86_64-pc-windows-msvc", None),
    "macOS 13, Intel": ("x86_64-apple-darwin", 13),
    "macOS 13, Apple": ("aarch64-apple-darwin", 13),
    "macOS 14, Apple": ("aarch64-apple-darwin", 14),
    "Linux x64": ("x86_64-manylinux_2_28", None),
    "Linux ARM": ("aarch64-manylinux_2_28", None),
}
MOST_MEGABYTES_FIRST = 400


def resolve(system: str, minor: int, *options: str) -> dict[str, float]:
    """Each package's megabytes, which are 0 if the release chosen has no wheel."""
    target, macos = SYSTEMS[system]
    command = [UV, "pip", "compile", "--format=pylock.toml", *options]
    command += [f"--python-platform={target}", f"--python-version=3.{minor}"]
    lock = subprocess.run(
        [*command, f"--python={sys.executable}", "-"],
        input=(ROOT / "requirements.txt").read_text() + "pip\nuv",
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"},
        capture_output=True,
        encoding="utf-8",
    )
    if lock.returncode:
        raise LookupError(f"{system}, Python 3.{minor}: {lock.stderr}")
    packages = tomllib.loads(lock.stdout)["packages"]
    return {p["name"]: max([0, *(w["size"] for w in p.get("wheels", []))]) / 1e6 for p in packages}


def wheels(system: str, minor: int, *options: str) -> dict[str, float]:
    """What uv already knows is usually enough, and far quicker than asking again."""
    try:
        return resolve(system, minor, "--only-binary=:all:", "--offline", *options)
    except LookupError:
        return resolve(system, minor, "--only-binary=:all:", *options)


def check(system: str) -> str:
    target, macos = SYSTEMS[system]
    *older, newest = run.python_minors(macos, target.partition("-")[0])
    # As pip does it: the newest release that has a wheel or a source, which it would compile.
    whole = resolve(system, newest)
    assert all(whole.values()), f"{system}: no wheel of {[n for n in whole if not whole[n]]}"
    for found in (whole, *(wheels(system, minor) for minor in older)):
        assert ("torch" in found) == ("transformers" in found) == ("Intel" not in system), system
    first = wheels(system, newest, f"--excludes={run.LATER}")
    before, after = sum(first.values()), sum(whole[name] for name in whole.keys() - first.keys())
    told = (
        f"{system}, Python 3.{older[0]} to 3.{newest}: "
        f"{before:.0f} MB before the first page, and {after:.0f} MB more from PyPI"
    )
    assert before < MOST_MEGABYTES_FIRST, told
    return told


if __name__ == "__main__":
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:
        print(*pool.map(check, SYSTEMS), sep="\n")
