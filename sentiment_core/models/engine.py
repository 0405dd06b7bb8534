"""One loaded classifier: any number of texts of any length in, three probabilities each out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.encoding import Encoded, Encoder, Pieces
from sentiment_core.models.runners import Floats, Runner, softmax
from sentiment_core.results import LABELS, Prediction

LAST_WINDOW_WEIGHT = 3
_SENTENCE_ENDS = frozenset(".!?")


def window_weights(scores: Floats) -> Floats:
    """A window of a long review counts by its opinion, and a verdict comes last."""
    weights = 1.01 - scores[:, LABELS.index("neutral")]
    weights[-1] *= LAST_WINDOW_WEIGHT
    return weights


@dataclass(frozen=True)
class Engine:
    name: str
    version: str
    checkpoint: Checkpoint
    encoder: Encoder
    runner: Runner

    def score(self, prepared: Sequence[str]) -> list[Prediction]:
        """Of texts as `spaced_words` gives them, in the model's own preparation."""
        inputs: list[list[Pieces]] = []
        edges = [0]
        for words in map(str.split, prepared):
            pieces = self.encoder.spell(words)
            inputs += [pieces[cut.start : cut.stop] for cut in self._cuts(words, pieces)]
            edges.append(len(inputs))
        return self.predictions(self.probabilities(inputs), edges)

    def predictions(self, scores: Floats, edges: Sequence[int]) -> list[Prediction]:
        """One for each text, whose windows are the rows from one edge to the next."""
        return [self._prediction(scores[start:end]) for start, end in pairwise(edges)]

    def _prediction(self, by_window: Floats) -> Prediction:
        scores = by_window[0]
        if len(by_window) > 1:
            weights = window_weights(by_window)
            scores = weights @ by_window / weights.sum()
        probabilities = dict(zip(LABELS, scores.tolist(), strict=True))
        return Prediction(max(LABELS, key=probabilities.__getitem__), probabilities, self.name)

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
        scores = np.zeros((len(windows), len(LABELS)))
        if not windows:
            return scores
        outputs = softmax(self.runner.logits([self.encoder.frame(window) for window in windows]))
        for column, label in enumerate(self.checkpoint.labels):
            scores[:, LABELS.index(label)] += outputs[:, column]
        return scores
