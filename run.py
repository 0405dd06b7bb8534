"""Sets up .venv and runs Lắng Nghe. Standard library only.

python run.py               opens the dashboard
python run.py test [ARGS]   runs the tests
python run.py COMMAND ...   runs `langnghe COMMAND ...`
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(target: str, stamp: Path) -> None:
    """Does nothing while the stamp matches the requirements and this folder."""
    files = [
        ROOT / "pyproject.toml",
        ROOT / "requirements.txt",
        *sorted(ROOT.glob("requirements/*")),
    ]
    state = os.fsencode(ROOT) + b"".join(path.read_bytes() for path in files)
    wanted = hashlib.sha256(state).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing. The first time, this takes a few minutes.", file=sys.stderr)
    if not any(VENV.glob("*/pip*")) or not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    command = [str(PYTHON), "-m", "pip", "install", "--editable", target]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; the cause is above. Run this again to continue.")
    link_by_relative_path()
    stamp.write_text(wanted)


def link_by_relative_path() -> None:
    """pip writes this folder's path in UTF-8, and Python before 3.13 reads it in the system's
    code page. Under C:\\Users\\Nguyễn that finds nothing, and under other names it cannot start.
    """
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for link in VENV.glob(f"{packages}/*langnghe*.pth"):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n")


def run(command: "list[str]") -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # The child gets Ctrl-C too. Acting on it here would kill the child before it has tidied up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/")
    if sys.argv[1:2] == ["test"]:
        install(".[dev]", VENV / "installed-dev")
        os.chdir(ROOT)
        run([str(PYTHON), "-m", "pytest", *sys.argv[2:]])
    else:
        install(".", VENV / "installed")
        run([str(PYTHON), "-m", "langnghe", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
