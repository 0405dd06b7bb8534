"""Processes for the work that holds Python's lock, started only once there is plenty of it.

They are plain subprocesses, as `multiprocessing` would run a user's script again in each. One ends
when its pipe closes, which happens however its parent ends. Whatever a worker does not do, because
it is still starting or has died, the calling thread does itself, and so meets any error first hand.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from sentiment_core.models.device import core_count

Result = TypeVar("Result")
Process = subprocess.Popen[bytes]

SMALL_CALL = 10_000
"""In characters. A smaller call neither starts workers nor queues for one."""
WORTH_STARTING = 200_000
"""The characters, in one call or several in a row, that repay starting them."""
IDLE_SECONDS = 20.0
MOST_WORKERS = 32
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_SERVE = "from sentiment_core.models.workers import serve; serve()"

# Ctrl-C is for the parent alone.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    _APART = {"process_group": 0}


class Workers:
    def __init__(self) -> None:
        self._change = threading.Condition()
        self._idle: list[Process] = []
        self._busy = self._started = self._expected = 0
        self._last_used = 0.0
        atexit.register(self.stop)

    def expect(self, characters: int, warm_up: Callable[[], object]) -> None:
        """Returns at once. A new worker takes no work until it has run `warm_up`."""
        with self._change:
            if not self._expected:
                threading.Thread(target=self._stop_when_unused, daemon=True).start()
            self._expected += characters
            self._last_used = time.monotonic()
            while self._expected >= WORTH_STARTING and self._started < _wanted():
                self._started += 1
                threading.Thread(target=self._start, args=[warm_up], daemon=True).start()

    def run(self, work: Callable[[], Result]) -> Result:
        """`work` and its result must be such that they can be pickled."""
        with self._change:
            self._change.wait_for(lambda: self._idle or not self._busy)
            process = self._idle.pop() if self._idle else None
            self._busy += process is not None
        if process:
            is_alive = False
            try:
                with suppress(Exception):
                    result, is_alive = _ask(process, work), True
                    return result
            finally:
                with self._change:
                    self._busy -= 1
                    self._started -= not is_alive
                    self._take_back(process, is_alive)
        return work()

    def stop(self) -> None:
        """Gives the memory of the idle workers back."""
        with self._change:
            while self._idle:
                _end(self._idle.pop())
                self._started -= 1

    def _start(self, warm_up: Callable[[], object]) -> None:
        """One that fails stays counted, so where none can start, that is tried only once."""
        paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        with suppress(OSError):
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD | paths,
                **_APART,
            )
            is_alive = False
            with suppress(Exception):
                _ask(process, warm_up)
                is_alive = True
            with self._change:
                self._take_back(process, is_alive)
                if not self._expected:  # The work ended while it was starting.
                    self.stop()

    def _take_back(self, process: Process, is_alive: bool) -> None:
        if is_alive:
            self._idle.append(process)
        else:
            _end(process)
        self._last_used = time.monotonic()
        self._change.notify_all()

    def _stop_when_unused(self) -> None:
        while True:
            time.sleep(1)
            with self._change:
                if not self._busy and time.monotonic() - self._last_used > IDLE_SECONDS:
                    self._expected = 0
                    return self.stop()


def _wanted() -> int:
    from multiprocessing import parent_process

    # A worker of Dask or of a user's pool has others beside it, and a frozen program is no Python.
    if parent_process() or getattr(sys, "frozen", False) or not sys.executable:
        return 0
    return min(cores, MOST_WORKERS) if (cores := core_count()) > 1 else 0


def _ask(process: Process, work: Callable[[], Result]) -> Result:
    assert process.stdin and process.stdout
    process.stdin.write(pickle.dumps(work))
    process.stdin.flush()
    result: Result = pickle.load(process.stdout)
    return result


def _end(process: Process) -> None:
    with suppress(OSError), process:
        process.kill()


@cache
def _workers_of(process_id: int) -> Workers:
    return Workers()


def workers() -> Workers:
    """A forked child gets its own, or it would read its parent's answers."""
    return _workers_of(os.getpid())


def serve() -> None:
    """A worker's life, which any error ends."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.set_threshold(100_000)  # The work makes many tuples and no cycles.
    while True:
        answers.write(pickle.dumps(pickle.load(sys.stdin.buffer)()))
        answers.flush()
