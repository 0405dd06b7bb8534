"""Installs Lắng Nghe and runs it. Standard library only, and any Python from 3.8.

python run.py               opens the dashboard
python run.py test [ARGS]   runs the tests
python run.py COMMAND ...   runs `langnghe COMMAND ...`
"""

from __future__ import annotations

import hashlib
import io
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent
IS_WINDOWS = sys.platform == "win32"
# A Windows clone is often in OneDrive, which would upload the packages and make their paths
# longer than the 260 characters allowed.
VENV = Path.home() / ".langnghe-venv" if IS_WINDOWS else ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")
INSTALLER = VENV / "installer"
LOG = INSTALLER / "log.txt"
LATER = "requirements/later.txt"
FINISH = "--finish-installing"

OLD_PYTHON = """\
Hãy cài Python 3.13 (64-bit, không phải bản ARM64 trên Windows) từ https://www.python.org/downloads/ rồi chạy lại.
Install Python 3.13 (64-bit, and on Windows not ARM64) from https://www.python.org/downloads/ and run this again."""  # noqa: E501
OLD_SYSTEM = """\
Hãy cập nhật máy lên {0} trở lên rồi chạy lại.
Update this computer to {0} or later, and run this again."""
NO_PIP = """\
Hãy chạy `sudo apt install python3-venv` rồi chạy lại.
Run `sudo apt install python3-venv`, and run this again."""
FAILED = """\
Chưa cài xong: hãy kiểm tra kết nối mạng và chỗ trống trên ổ đĩa, rồi chạy lại để cài tiếp.
The installation stopped: check the connection and the free disk space, and run this again."""
READ_ONLY = """\
Hãy đóng các cửa sổ Lắng Nghe khác, chép thư mục này vào nơi bạn có quyền ghi, rồi chạy lại.
Close other Lắng Nghe windows, copy this folder to a place where you can write, and run it again."""
INSTALLING = """\
Đang cài đặt, lần đầu mất vài phút.
Installing. The first time, this takes a few minutes."""


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def python_minors(macos: int | None, machine: str) -> range:
    """The Pythons 3.N for which every package has a wheel."""
    return range(11, 14 if macos and (macos == 13 or machine == "x86_64") else 15)


def check_system() -> range:
    """Ends on a system that is too old, and returns the Pythons that suit any other."""
    macos = None
    if platform.system() == "Darwin":
        # An older Python's `platform.mac_ver` says 10.16 for every release since 11.
        macos = int(platform.release().split(".")[0]) - 9
        if macos < 13:
            sys.exit(OLD_SYSTEM.format("macOS 13"))
    library, version = platform.libc_ver()
    if library == "glibc" and tuple(map(int, version.split(".")[:2])) < (2, 28):
        sys.exit(OLD_SYSTEM.format("glibc 2.28 (Ubuntu 20.04, Debian 10)"))
    return python_minors(macos, platform.machine())


def suits(python: str | Path, minors: range) -> bool:
    """Windows on ARM lacks several wheels, but runs an x64 Python."""
    question = (
        f"import sys, sysconfig; assert sys.version_info[1] in {minors};"
        "assert sysconfig.get_platform() not in ('win32', 'win-arm64');"
        "assert not sysconfig.get_config_var('Py_GIL_DISABLED')"
    )
    try:
        return not subprocess.run([str(python), "-Ic", question], capture_output=True).returncode
    except OSError:
        return False


def state() -> str:
    """What an installation depends on: the requirements, this folder and the interpreter."""
    files = [ROOT / "pyproject.toml", ROOT / "requirements.txt", *ROOT.glob("requirements/*")]
    digest = hashlib.sha256(os.fsencode(ROOT) + os.fsencode(PYTHON.resolve().name))
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def in_packages(pattern: str) -> list[Path]:
    return list(VENV.glob(f"{'Lib' if IS_WINDOWS else 'lib/*'}/site-packages/{pattern}"))


def is_installed(part: str) -> bool:
    """Its stamp matches, and none of the packages that were there has gone."""
    stamp = INSTALLER / part
    noted = set(stamp.read_text().split()) if stamp.exists() else {"nothing"}
    return noted <= {state(), *(path.name for path in in_packages("*.dist-info"))}


def note_installed(*parts: str) -> None:
    noted = " ".join([state(), *(path.name for path in in_packages("*.dist-info"))])
    for part in parts:
        (INSTALLER / part).write_text(noted)


@contextmanager
def in_turn() -> Iterator[None]:
    """A second double click waits here, and so does a model that needs PyTorch."""
    INSTALLER.mkdir(parents=True, exist_ok=True)
    with (INSTALLER / "lock").open("a") as lock:
        while True:
            with suppress(BlockingIOError, PermissionError):
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.2)
        # INSTALLER is a package's last file. Without it, a half-copied one would pass for whole.
        for package in in_packages("*.dist-info"):
            if not (package / "INSTALLER").exists():
                shutil.rmtree(package)
        yield


def succeeds(*command: str | Path, **settings: str) -> bool:
    """Its output goes to the log, and the terminal sees only the megabytes that uv announces."""
    sizes, done = {}, 0.0
    with LOG.open("wb", buffering=0) as log, subprocess.Popen(
        list(map(str, command)),
        cwd=ROOT,
        env={**settings, **os.environ},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            log.write(line)
            found = re.match(rb" ?Download(?:ing|ed) (\S+)(?:.* \(([\d.]+)MiB\))?", line)
            if found:
                if found[2]:
                    sizes[found[1]] = float(found[2]) * 1.048576
                else:
                    done += sizes.get(found[1], 0)
                if sys.stderr.isatty():
                    say(f"{done:.0f} / {sum(sizes.values()):.0f} MB", end="\r")
    if sizes and sys.stderr.isatty():
        say("")
    return not process.returncode


def failure(advice: str) -> str:
    cause = LOG.read_text(encoding="utf-8", errors="replace").splitlines()[-8:]
    return "\n".join([*cause, "", advice])


def pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Where Python, and Debian's python3-venv, keep the copy that they put in new environments.
    for folder in (
        Path(os.__file__).parent / "ensurepip/_bundled",
        Path("/usr/share/python-wheels"),
    ):
        for wheel in folder.glob("pip-*.whl"):
            return [sys.executable, str(wheel / "pip")]
    sys.exit(NO_PIP)


class Uv:
    """The installer. It takes seconds where pip takes minutes, and can fetch another Python."""

    def __init__(self) -> None:
        command, folder = pip(), INSTALLER / "uv"
        if not folder.exists():
            partial = INSTALLER / "uv.partial"
            shutil.rmtree(partial, ignore_errors=True)
            wanted = ["--no-user", "--only-binary=:all:", "--target", str(partial), "uv>=0.14,<1"]
            if not succeeds(*command, "install", *wanted):
                sys.exit(failure(FAILED))
            partial.rename(folder)
        self._program = next(folder.glob("*/uv.exe" if IS_WINDOWS else "bin/uv"))
        # uv reads none of pip's settings, such as an office's mirror.
        listed = subprocess.run([*command, "config", "list"], capture_output=True).stdout
        of_pip = dict(re.findall(r"(?m)\.([\w-]+)='(.*)'", os.fsdecode(listed))[::-1])
        settings = {
            "UV_DEFAULT_INDEX": of_pip.get("index-url"),
            "UV_FIND_LINKS": ",".join(of_pip.get("find-links", "").replace("\\n", " ").split()),
            "SSL_CERT_FILE": of_pip.get("cert"),
            "UV_SYSTEM_CERTS": "1",
            # Modules are compiled as they are first used, unless Python is told not to.
            "UV_COMPILE_BYTECODE": str(int(sys.dont_write_bytecode)),
        }
        self._settings = {name: value for name, value in settings.items() if value}

    def __call__(self, *arguments: str | Path) -> bool:
        return succeeds(self._program, *arguments, **self._settings)

    def install(self, *arguments: str | Path) -> bool:
        return self("pip", "install", "--python", PYTHON, "--only-binary=:all:", *arguments)


def make_venv(uv: Uv, minors: range) -> None:
    """With this Python if it suits, else with another of this computer's, else with a download."""
    for path in set(VENV.iterdir()) - {INSTALLER}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    build = "-windows-x86_64" if IS_WINDOWS else ""
    other = f"cpython->=3.{minors[0]},<3.{minors.stop}{build}"
    python = sys.executable if suits(sys.executable, minors) else other
    made = uv("venv", "--no-project", "--allow-existing", "--python", python, VENV)
    if not made or not suits(PYTHON, minors):
        sys.exit(failure(OLD_PYTHON))


def install_dashboard(minors: range) -> None:
    """All that the first page and `compact` need."""
    if suits(PYTHON, minors) and is_installed("dashboard"):
        return
    say(INSTALLING)
    with in_turn():
        if not suits(PYTHON, minors):
            make_venv(Uv(), minors)
        if is_installed("dashboard"):
            return  # By the window that this one waited for.
        clone = ["--editable=.", "--no-binary=langnghe", "--reinstall-package=langnghe"]
        if not Uv().install(f"--excludes={LATER}", *clone, "pip"):
            sys.exit(failure(FAILED))
        link_clone()
        note_installed("dashboard")


def link_clone() -> None:
    """The installer writes this folder's path in UTF-8, and Python before 3.13 reads it in the
    system's code page. Under C:\\Users\\Nguyễn that finds nothing, or cannot start.
    """
    for link in in_packages("*langnghe*.pth"):
        link.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def install_rest(part: str) -> bool:
    """PyTorch and what else the dashboard can open without; for `dev`, the extras too."""
    with in_turn():
        if is_installed(part):
            return True
        uv = Uv()
        if sys.platform == "linux" and not shutil.which("nvidia-smi"):
            # PyPI's build would bring gigabytes of CUDA. One that is at hand needs no download.
            pins = re.findall(r"(?m)^torch==[\d.]+", (ROOT / "requirements.txt").read_text())
            torch = ["--no-deps", *pins]
            if not (uv.install("--no-index", *torch) or uv.install("--torch-backend=cpu", *torch)):
                return False
        extras = {*ROOT.glob("requirements/*")} - {ROOT / LATER} if part == "dev" else ()
        if not uv.install("-rrequirements.txt", *(f"-rrequirements/{e.name}" for e in extras)):
            return False
        note_installed("dashboard", "models", part)
        return True


def run(*arguments: str) -> None:
    command = [str(PYTHON), "-m", *arguments]
    if not IS_WINDOWS:
        os.execv(command[0], command)
    # The child gets Ctrl-C too. Acting on it here would kill the child before it has tidied up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if arguments == [FINISH]:
        sys.exit(not install_rest("models"))
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit(OLD_PYTHON)
    install_dashboard(check_system())
    command = arguments[0] if arguments else "serve"
    part = "dev" if command == "test" else "models"
    is_missing = not is_installed(part)
    if is_missing and command == "serve":
        unseen = subprocess.DEVNULL
        subprocess.Popen([sys.executable, __file__, FINISH], stdout=unseen, stderr=unseen)
    elif is_missing:
        say("Installing PyTorch and the other packages that the dashboard can open without.")
        if not install_rest(part):
            say(failure(FAILED))
            if command == "test":  # Any other can go on with `compact`.
                sys.exit(1)
    if command == "test":
        os.chdir(ROOT)
        run("pytest", *arguments[1:])
    run("langnghe", *arguments)


if __name__ == "__main__":
    if isinstance(sys.stderr, io.TextIOWrapper):
        # Redirected on Windows, it defaults to a code page without Vietnamese.
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"{error}\n\n{READ_ONLY if isinstance(error, PermissionError) else FAILED}")
