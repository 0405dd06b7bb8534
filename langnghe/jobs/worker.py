"""The process that runs jobs behind the dashboard, so that no click or closed tab stops them."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from langnghe.workspace import Workspace
from sentiment_core import UserError

if TYPE_CHECKING:
    from langnghe.jobs.runner import Runner

_MODULE = "langnghe.jobs.worker"
_RETRY_SECONDS = 2
_RESEND_SECONDS = 600


def keep_running() -> None:
    """Starts a worker, and another whenever it dies, for as long as this process lives."""

    def supervise() -> None:
        while True:
            _run_process("scoring")
            time.sleep(_RETRY_SECONDS)

    threading.Thread(target=supervise, daemon=True).start()


def _run_process(role: str) -> None:
    # Started from the folder that holds the packages, a clone works without being installed.
    command, folder = [sys.executable, "-m", _MODULE, role], Path(__file__).parents[2]
    environment = os.environ | {"LANGNGHE_HOME": str(Workspace.locate().folder)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.PIPE) as process:
        process.wait()


def _score(workspace: Workspace, runner: "Runner") -> None:
    from langnghe import sending
    from langnghe.insights import alerts
    from langnghe.jobs.runner import POLL_SECONDS

    send_at, teacher = 0.0, threading.Thread()
    while True:
        if not teacher.is_alive() and runner.unclaimed(scoring=False):
            # A process of its own, whose gigabytes go back to the system when it is done.
            teacher = threading.Thread(target=_run_process, args=["teaching"], daemon=True)
            teacher.start()
        has_news = runner.run_next() or alerts.bring_up_to_date(workspace)
        if has_news or time.monotonic() > send_at:
            sending.send_new_alerts(workspace)
            send_at = time.monotonic() + _RESEND_SECONDS
        if not has_news:
            time.sleep(POLL_SECONDS)


def _work(role: str) -> None:
    # Imported here, so that the server, which only supervises, starts without it.
    from langnghe.jobs.runner import Runner

    parent = _take_stdin()
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and role == "scoring":
        os.nice(5)  # Teaching inherits it. The pages stay responsive while every core works.
    try:
        with Runner(workspace := Workspace.open()) as runner:
            if role == "scoring":
                _score(workspace, runner)
            while runner.run_next(scoring=False):
                pass
    except UserError as error:
        sys.exit(str(error))


def _take_stdin() -> int:
    """Moves the pipe off stdin: on Windows, a read that waits there blocks the loading of DLLs."""
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _exit_with(parent: int) -> None:
    """The pipe closes however the server ends. Stopping mid-job is safe: the next start resumes."""
    os.read(parent, 1)
    os._exit(0)


if __name__ == "__main__":
    _work(sys.argv[1])
