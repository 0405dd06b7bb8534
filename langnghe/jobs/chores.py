"""Work that follows the jobs, such as sending alerts, and whose failure must stop nothing else."""

import logging
import time
from collections.abc import Callable

from sentiment_core import UserError

log = logging.getLogger(__name__)


def log_failure(what: str, error: Exception) -> None:
    """Only a fault that we did not foresee needs its traceback."""
    log.error("%s: %s", what, error, exc_info=None if isinstance(error, UserError) else error)


class Chore:
    def __init__(self, name: str, work: Callable[[], object], rest_seconds: float = 0) -> None:
        """After a failure, it is left alone for `rest_seconds`."""
        self._name, self._work, self._rest_seconds = name, work, rest_seconds
        self._not_before = 0.0

    def attempt(self) -> bool:
        """Whether it ran and says that it changed something."""
        if time.monotonic() < self._not_before:
            return False
        try:
            return bool(self._work())
        except Exception as error:
            log_failure(f"{self._name} failed", error)
            self._not_before = time.monotonic() + self._rest_seconds
            return False
