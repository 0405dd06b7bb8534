"""Keeps one comment that breaks the segmenter or a model from costing the others."""

import logging
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[list[str]], list[T]]

log = logging.getLogger(__name__)


def attempt(work: Work[T], texts: list[str]) -> list[T]:
    """Empty if some text in the batch is at fault; raises if the work itself is."""
    try:
        return work(texts)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the segmenter's Rust code is no Exception.
        log.info("%d comment(s) failed with %s", len(texts), type(error).__name__)
        work(["giao hàng nhanh"])
        return []


def all_that_work(work: Work[T], texts: list[str]) -> dict[str, T]:
    """Halves a batch that fails, until only the texts that cause it are left out."""
    results = attempt(work, texts)
    if results or len(texts) <= 1:
        return dict(zip(texts, results, strict=False))
    half = len(texts) // 2
    return all_that_work(work, texts[:half]) | all_that_work(work, texts[half:])
