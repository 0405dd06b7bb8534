"""Processes for the work that holds Python's lock, started only once there is plenty of it.

They are plain subprocesses, as `multiprocessing` would run a user's script again in each. One ends
when it is left idle, or when its pipe closes, which happens however its parent ends. Whatever a
worker does not do, because it is still starting or has died, the calling thread does itself, and so
meets any error first hand.
"""

import gc
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from sentiment_core.models.device import core_count

Result = TypeVar("Result")

WORTH_STARTING = 200_000
"""The characters, in one call or several in a row, that repay starting them."""
IDLE_SECONDS = 20.0
MOST_WORKERS = 32
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")

_WINDOWS_FLAGS = 0
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW


class Workers:
    def __init__(self) -> None:
        count = min(core_count(), MOST_WORKERS)
        self._vacancies = threading.Semaphore(count if _may_start() else 0)
        self._turns = threading.Semaphore(count)
        self._idle: list[subprocess.Popen[bytes]] = []
        self._expected, self._last_call = 0, 0.0

    def expect(self, characters: int, warm_up: Callable[[], object]) -> None:
        """Returns at once. A new worker takes no work until it has run `warm_up`."""
        if time.monotonic() - self._last_call > IDLE_SECONDS:
            self._expected = 0
        self._expected += characters
        self._last_call = time.monotonic()
        while self._expected >= WORTH_STARTING and self._vacancies.acquire(blocking=False):
            threading.Thread(target=self._keep_one, args=[warm_up], daemon=True).start()

    def run(self, work: Callable[[], Result]) -> Result:
        """`work` and its result must be such that they can be pickled."""
        with self._turns:
            with suppress(Exception):  # None is idle, or it has died.
                return self._ask(self._idle.pop(), work)
            return work()

    def _keep_one(self, warm_up: Callable[[], object]) -> None:
        """One that fails to start leaves no vacancy, so that is not tried again and again."""
        with suppress(Exception), _start() as process:
            self._ask(process, warm_up)
            process.wait()
            self._vacancies.release()

    def _ask(self, process: subprocess.Popen[bytes], work: Callable[[], Result]) -> Result:
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(work))
            process.stdin.flush()
            result: Result = pickle.load(process.stdout)
        except BaseException:
            process.kill()
            raise
        self._idle.append(process)
        return result


def _may_start() -> bool:
    # A worker of Dask or of a user's pool has others beside it, and a frozen program is no Python.
    return core_count() > 1 and not multiprocessing.parent_process() and not hasattr(sys, "frozen")


def _start() -> subprocess.Popen[bytes]:
    paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(IDLE_SECONDS)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _ONE_THREAD | paths,
        # Ctrl-C is for the parent alone.
        process_group=0,
        creationflags=_WINDOWS_FLAGS,
    )


@cache
def workers_of(process_id: int) -> Workers:
    """A forked child needs its own, or it would read its parent's answers."""
    return Workers()


def _serve(idle_seconds: float) -> None:
    """A worker's life, which any error ends."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.set_threshold(100_000)  # The work makes many tuples and no cycles.
    while True:
        ending = threading.Timer(idle_seconds, os._exit, [0])
        ending.daemon = True
        ending.start()
        work = pickle.load(sys.stdin.buffer)
        ending.cancel()
        answers.write(pickle.dumps(work()))
        answers.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
