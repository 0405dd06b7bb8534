"""The process that runs jobs behind the dashboard, so that no click or closed tab stops them."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langnghe.jobs.chores import Chore
from langnghe.workspace import Workspace
from sentiment_core import UserError

if TYPE_CHECKING:
    from langnghe.jobs.runner import Runner

_MODULE = "langnghe.jobs.worker"
_RETRY_SECONDS = 2
_QUIET_SECONDS = 600
_RETRY_ALERTS_SECONDS = 60
# Erasing and finding alerts read the whole workspace, so they get at most a fifth of the time.
_REST_PER_ALERTS_SECOND = 4

# Ctrl-C reaches only the server, whose end ends the worker. A low priority keeps the pages
# responsive while every core works; outside Windows, the worker lowers its own.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART = {"process_group": 0}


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
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        **_APART,
    ) as process:
        process.wait()


def _score(workspace: Workspace, runner: "Runner") -> None:
    from db.reviews import deleting
    from langnghe.insights import alerts
    from langnghe.jobs.runner import POLL_SECONDS
    from langnghe.models import model_choice
    from langnghe.pipeline import sending

    # Erasing needs room, and each try would fill the disk again.
    erase = Chore("Erasing", lambda: deleting.erase_remains(workspace.db), _QUIET_SECONDS)
    find = Chore(
        "Finding alerts", lambda: alerts.bring_up_to_date(workspace), _RETRY_ALERTS_SECONDS
    )
    send = Chore("Sending alerts", lambda: sending.send_new_alerts(workspace))
    has_news, teacher = False, threading.Thread()
    alerts_at = quiet_at = 0.0
    while True:
        if not teacher.is_alive() and runner.unclaimed(scoring=False):
            # A process of its own, whose gigabytes go back to the system when it is done.
            teacher = threading.Thread(target=_run_process, args=["teaching"], daemon=True)
            teacher.start()
        if runner.run_next():
            has_news = True
        else:
            time.sleep(POLL_SECONDS)
        if (began := time.monotonic()) < alerts_at:
            continue
        erase.attempt()
        has_news |= find.attempt()
        alerts_at = began + (1 + _REST_PER_ALERTS_SECOND) * (time.monotonic() - began)
        if has_news or began > quiet_at:
            if not has_news:
                model_choice.unload()  # A laptop gets its memory back.
            send.attempt()  # Those that failed are tried again.
            has_news, quiet_at = False, time.monotonic() + _QUIET_SECONDS


def _work(role: str) -> None:
    threading.Thread(target=_exit_with, args=[_take_stdin()], daemon=True).start()
    # Imported here, so that the server, which only supervises, starts without it.
    from langnghe.jobs.runner import Runner

    if sys.platform != "win32" and role == "scoring":
        os.nice(5)  # Teaching inherits it.
    try:
        with Runner(workspace := Workspace.open(), is_background=True) as runner:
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
