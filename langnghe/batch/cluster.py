"""Keeps a Dask cluster fed. Only texts go to its workers, so they need no shared disk."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from db.analysis.scores import Model
from langnghe.batch.file_scoring import Scores, scores_of
from langnghe.models import model_choice
from sentiment_core import Analyzer, UserError

Part = TypeVar("Part", bound="HasTexts")

_ANSWER_SECONDS = 15
# One part running and one waiting on each thread; more would only fill this machine's memory.
_PARTS_PER_THREAD = 2


class HasTexts(Protocol):
    @property
    def texts(self) -> list[str]: ...


def score_on_worker(name: str, version: str, texts: list[str]) -> Scores:
    analyzer = model_choice.loaded(Model(0, name, version))
    if analyzer.version != version:
        raise UserError(
            "A worker has another version of {name}. Give every machine the same release, the "
            "same model and the same kind of processor.",
            name=name,
        )
    return scores_of(analyzer, texts)


def scored_on_cluster(
    address: str, analyzer: Analyzer, parts: Iterator[Part]
) -> Iterator[tuple[Part, Scores]]:
    """Each part's scores, as they finish. Dask gives a dead worker's parts to the others."""
    try:
        import distributed
    except ImportError:
        raise UserError('A cluster needs an extra: pip install ".[dask]"') from None
    dask: Any = distributed
    work = partial(score_on_worker, analyzer.name, analyzer.version)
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
