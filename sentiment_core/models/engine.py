"""One loaded classifier: any number of texts of any length in, three probabilities each out."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.device import core_count
from sentiment_core.models.encoding import Encoded, Encoder, Pieces
from sentiment_core.models.runners import Floats, Runner, softmax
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
    """Shares out items of like size, the largest first so that the threads finish together."""
    if len(items) < 2:
        return list(work(list(items))) if items else []
    left, cores = sum(map(size, items)), core_count()
    shares: list[list[int]] = []
    room = 0.0
    for at in sorted(range(len(items)), key=lambda at: -size(items[at])):
        if room <= 0:
            shares.append([])
            room = min(SHARE_SIZE, max(left / (2 * cores), 200))
        shares[-1].append(at)
        room, left = room - size(items[at]), left - size(items[at])
    if len(shares) == 1:
        return list(work(list(items)))
    # A pool for each call, so that a live question never queues behind a whole file.
    with ThreadPoolExecutor(cores) as pool:
        done = pool.map(work, ([items[at] for at in share] for share in shares))
        results = {
            at: r
            for share, rs in zip(shares, done, strict=True)
            for at, r in zip(share, rs, strict=True)
        }
    return [results[at] for at in range(len(items))]


def combine(scores: Floats) -> Floats:
    """A long review's probabilities: a window counts by its opinion, and a verdict comes last."""
    if len(scores) == 1:
        return np.asarray(scores[0])
    weights = 1.01 - scores[:, LABELS.index("neutral")]
    weights[-1] *= LAST_WINDOW_WEIGHT
    return np.asarray(weights @ scores / weights.sum())


@dataclass(frozen=True)
class Engine:
    name: str
    version: str
    checkpoint: Checkpoint
    encoder: Encoder
    runner: Runner

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        return on_all_cores(self._predict, texts, len)

    def _predict(self, texts: list[str]) -> list[Prediction]:
        inputs: list[list[Pieces]] = []
        edges = [0]
        for encoded in map(self.encoder.encode, texts):
            inputs += [encoded.pieces[words.start : words.stop] for words in self.windows(encoded)]
            edges.append(len(inputs))
        scores = self.probabilities(inputs)
        return [self.prediction(combine(scores[start:end])) for start, end in pairwise(edges)]

    def windows(self, encoded: Encoded) -> list[range]:
        """Runs of words that each fit the model, about equally long and cut between sentences."""
        left = sum(map(len, encoded.pieces))
        windows, start = [], 0
        while left > self.encoder.room:
            even = left / math.ceil(left / self.encoder.room)
            cuts, used = [], 0
            for at in range(start, len(encoded.pieces)):
                used += len(encoded.pieces[at])
                if used > self.encoder.room:
                    break
                mid_sentence = encoded.words[at].text[-1] not in _SENTENCE_ENDS
                cuts.append((abs(used - even) + mid_sentence * even / 4, at + 1, used))
            _, end, used = min(cuts)
            windows.append(range(start, end))
            start, left = end, left - used
        return [*windows, range(start, len(encoded.pieces))]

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
