"""Spreads work over one thread for each core."""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sentiment_core.models.device import core_count

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_SHARE = 30_000
"""The most characters that a thread takes at once, which bounds memory and the wait for Ctrl-C."""
SMALLEST_SHARE = 200


def on_all_cores(
    work: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result, None, None]:
    """In order. The cores work on while the caller deals with the first, until it closes this."""
    if len(items) < 2:
        yield from map(work, items)
        return
    # A pool for each call, so that a live question never queues behind a whole file.
    with ThreadPoolExecutor(core_count()) as pool:
        yield from pool.map(work, items)


def in_shares(
    work: Callable[[list[str]], Sequence[Result]], texts: Iterable[str]
) -> Generator[tuple[str, Result], None, None]:
    """Each distinct text with its result, the longest first so that the threads finish together."""
    shares = _shares(sorted(dict.fromkeys(texts), key=len, reverse=True))
    for share, results in zip(shares, on_all_cores(work, shares), strict=True):
        yield from zip(share, results, strict=True)


def _shares(texts: list[str]) -> list[list[str]]:
    """They shrink as the work runs out."""
    shares: list[list[str]] = []
    left, room = sum(map(len, texts)), 0.0
    cores = core_count() if len(texts) > 1 else 1  # Counting them needs a slow import.
    for text in texts:
        if room <= 0:
            shares.append([])
            room = min(LARGEST_SHARE, max(left / (2 * cores - 1), SMALLEST_SHARE))
        shares[-1].append(text)
        room, left = room - len(text), left - len(text)
    return shares
