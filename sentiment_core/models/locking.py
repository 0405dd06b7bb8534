"""Lets one process at a time download or convert a model."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path


def in_turn(path: Path, still_waiting: Callable[[], None]) -> AbstractContextManager[object]:
    """`still_waiting` is called twice a second, and can raise to give up."""
    from filelock import FileLock  # Late, as it brings asyncio.

    def gives_up() -> bool:
        still_waiting()
        return False

    return FileLock(path).acquire(poll_interval=0.5, cancel_check=gives_up)
