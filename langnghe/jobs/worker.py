"""The process that runs jobs behind the dashboard, so that no click or closed tab stops them."""

import os
import sys
import threading
import time

from db.reviews import deleting
from langnghe.insights import alerts
from langnghe.jobs.chores import Chore
from langnghe.jobs.runner import POLL_SECONDS, JobRunner
from langnghe.jobs.supervising import run_worker
from langnghe.models import model_choice
from langnghe.pipeline import sending
from langnghe.workspace import Workspace
from sentiment_core import UserError

_QUIET_SECONDS = 600
_RETRY_ALERTS_SECONDS = 60
# Erasing and finding alerts read the whole workspace, so they get at most a fifth of the time.
_REST_PER_ALERTS_SECOND = 4


def _score(workspace: Workspace, runner: JobRunner) -> None:
    """Runs the scoring jobs for ever, and the chores between them."""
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
            teacher = threading.Thread(target=run_worker, args=["teaching"], daemon=True)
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
    if sys.platform != "win32" and role == "scoring":
        os.nice(5)  # Teaching inherits it.
    try:
        with JobRunner(workspace := Workspace.open(), is_background=True) as runner:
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
