"""Lets one process at a time download or convert a model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def in_turn(path: Path, still_waiting: Callable[[], None]) -> Iterator[None]:
    """`still_waiting` is called twice a second, and can raise to give up."""
    from filelock import FileLock, Timeout  # Late, as it brings asyncio.

    lock = FileLock(path, timeout=0.5)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout:
            still_waiting()
    try:
        yield
    finally:
        lock.release()
