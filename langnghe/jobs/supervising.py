"""Starts the worker behind the dashboard. It imports little, so that the server starts quickly."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Literal

from sentiment_core import home

_RETRY_SECONDS = 2

# Ctrl-C reaches only the server, whose end ends the worker. A low priority keeps the pages
# responsive while every core works; outside Windows, the worker lowers its own.
_WINDOWS_FLAGS = 0
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS


def keep_running() -> None:
    """Starts a worker, and another whenever it dies, for as long as this process lives."""

    def supervise() -> None:
        while True:
            run_worker("scoring")
            time.sleep(_RETRY_SECONDS)

    threading.Thread(target=supervise, daemon=True).start()


def run_worker(role: Literal["scoring", "teaching"]) -> None:
    with subprocess.Popen(
        [sys.executable, "-m", "langnghe.jobs.worker", role],
        # Started from the folder that holds the packages, a clone works without being installed.
        cwd=Path(__file__).parents[2],
        env=os.environ | {"LANGNGHE_HOME": str(home.data_folder())},
        stdin=subprocess.PIPE,
        process_group=0,
        creationflags=_WINDOWS_FLAGS,
    ) as process:
        process.wait()
