"""Keeps a Dask cluster fed. Only texts go to its workers, so they need no shared disk."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any, Protocol, TypeVar

from sentiment_core import UserError

Part = TypeVar("Part", bound="HasTexts")
Result = TypeVar("Result")

_ANSWER_SECONDS = 15
# One part running and one waiting on each thread; more would only fill this machine's memory.
_PARTS_PER_THREAD = 2


class HasTexts(Protocol):
    @property
    def texts(self) -> list[str]: ...


def mapped(
    address: str, work: Callable[[list[str]], Result], parts: Iterator[Part]
) -> Iterator[tuple[Part, Result]]:
    """In the order that they finish. Dask gives a dead worker's parts to the others."""
    try:
        import distributed
    except ImportError:
        raise UserError('A cluster needs an extra: pip install ".[dask]"') from None
    dask: Any = distributed
    try:
        with dask.Client(address, timeout=_ANSWER_SECONDS) as client:
            client.wait_for_workers(1, timeout=_ANSWER_SECONDS)
            running: dict[Any, Part] = {}
            finished = dask.as_completed()
            while True:
                room = _PARTS_PER_THREAD * max(sum(client.nthreads().values()), 1) - len(running)
                for part in islice(parts, max(room, 0)):
                    future = client.submit(work, part.texts, pure=False)
                    running[future] = part
                    finished.add(future)
                if not running:
                    return
                future = next(finished)
                yield running.pop(future), future.result()
    except (OSError, ValueError, ImportError, CancelledError, dask.KilledWorker) as error:
        raise UserError(
            "The cluster at {address} failed ({reason}). Check that its scheduler and workers run "
            "and have Lắng Nghe installed. The same command goes on from the finished parts.",
            address=address,
            reason=str(error).partition("\n")[0][:200] or type(error).__name__,
        ) from None
