"""One loaded classifier: any number of texts of any length in, three probabilities each out."""

import math
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.device import core_count
from sentiment_core.models.encoding import Encoded, Encoder, Pieces
from sentiment_core.models.runners import Floats, OnnxRunner, Runner, softmax
from sentiment_core.results import LABELS, Prediction

Item = TypeVar("Item")
Result = TypeVar("Result")

SHARE_SIZE = 30_000
"""The most characters that a thread takes at once, which bounds memory and the wait for Ctrl-C."""
LAST_WINDOW_WEIGHT = 3
_SENTENCE_ENDS = frozenset(".!?")


def on_all_cores(
    work: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    size: Callable[[Item], int],
) -> list[Result]:
    results = dict(as_they_come(work, items, size))
    return [results[at] for at in range(len(items))]


def as_they_come(
    work: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    size: Callable[[Item], int],
) -> Generator[tuple[int, Result], None, None]:
    """Each item's place and result. The other cores work on while the caller deals with these."""
    shares = _shares(list(map(size, items)))
    if len(shares) < 2:
        yield from enumerate(work(list(items)) if items else [])
        return
    # A pool for each call, so that a live question never queues behind a whole file.
    pool = ThreadPoolExecutor(core_count())
    try:
        done = pool.map(work, ([items[at] for at in share] for share in shares))
        for share, results in zip(shares, done, strict=True):
            yield from zip(share, results, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _shares(sizes: list[int]) -> list[list[int]]:
    """Places of items of like size, the largest first so that the threads finish together."""
    shares: list[list[int]] = []
    left, room = sum(sizes), 0.0
    cores = core_count() if len(sizes) > 1 else 1
    for at in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
        if room <= 0:
            shares.append([])
            room = min(SHARE_SIZE, max(left / (2 * cores - 1), 200))
        shares[-1].append(at)
        room, left = room - sizes[at], left - sizes[at]
    return shares


def window_weights(scores: Floats) -> Floats:
    """A window of a long review counts by its opinion, and a verdict comes last."""
    weights = 1.01 - scores[:, LABELS.index("neutral")]
    weights[-1] *= LAST_WINDOW_WEIGHT
    return weights


def combine(scores: Floats) -> Floats:
    """A review's probabilities, from those of its windows."""
    if len(scores) == 1:
        return np.asarray(scores[0])
    weights = window_weights(scores)
    return np.asarray(weights @ scores / weights.sum())


@dataclass(frozen=True)
class Engine:
    name: str
    version: str
    checkpoint: Checkpoint
    encoder: Encoder
    runner: Runner

    def score(self, prepared: Sequence[str]) -> list[Prediction]:
        """Of texts as `spaced_words` gives them, in the model's own preparation."""
        if isinstance(self.runner, OnnxRunner):
            return on_all_cores(self._score, prepared, len)
        return self._score(prepared) if prepared else []  # PyTorch spreads its own work.

    def _score(self, prepared: Sequence[str]) -> list[Prediction]:
        inputs: list[list[Pieces]] = []
        edges = [0]
        for words in map(str.split, prepared):
            pieces = self.encoder.spell(words)
            inputs += [pieces[cut.start : cut.stop] for cut in self._cuts(words, pieces)]
            edges.append(len(inputs))
        return self.predictions(self.probabilities(inputs), edges)

    def predictions(self, scores: Floats, edges: Sequence[int]) -> list[Prediction]:
        """One for each text, whose windows are the rows from one edge to the next."""
        return [self.prediction(combine(scores[start:end])) for start, end in pairwise(edges)]

    def windows(self, encoded: Encoded) -> list[range]:
        return self._cuts([word.text for word in encoded.words], encoded.pieces)

    def _cuts(self, words: list[str], pieces: list[Pieces]) -> list[range]:
        """Runs of words that each fit the model, about equally long and cut between sentences."""
        left = sum(map(len, pieces))
        windows, start = [], 0
        while left > self.encoder.room:
            even = left / math.ceil(left / self.encoder.room)
            cuts, used = [], 0
            for at in range(start, len(pieces)):
                used += len(pieces[at])
                if used > self.encoder.room:
                    break
                mid_sentence = words[at][-1] not in _SENTENCE_ENDS
                cuts.append((abs(used - even) + mid_sentence * even / 4, at + 1, used))
            _, end, used = min(cuts)
            windows.append(range(start, end))
            start, left = end, left - used
        return [*windows, range(start, len(pieces))]

    def probabilities(self, windows: list[list[Pieces]]) -> Floats:
        """A row for each window and a column for each of LABELS, whatever the model's own order."""
        outputs = softmax(self.runner.logits([self.encoder.frame(window) for window in windows]))
        scores = np.zeros((len(windows), len(LABELS)))
        for column, label in enumerate(self.checkpoint.labels):
            scores[:, LABELS.index(label)] += outputs[:, column]
        return scores

    def prediction(self, scores: Floats) -> Prediction:
        probabilities = dict(zip(LABELS, scores.tolist(), strict=True))
        return Prediction(max(LABELS, key=probabilities.__getitem__), probabilities, self.name)
