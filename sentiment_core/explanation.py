"""Why a model said what it did: where it looked, and what removing each word does to the score."""

from bisect import bisect_right
from itertools import chain, pairwise

import numpy as np

from sentiment_core.models.encoding import Encoded, Pieces
from sentiment_core.models.engine import Engine, combine, on_all_cores
from sentiment_core.models.runners import Floats
from sentiment_core.results import LABELS, Explanation, Word
from sentiment_core.text.phrases import phrases

_TELLING, _NEIGHBOURS, _NEARBY_SHARE = 0.3, 1, 0.25


def explain(engine: Engine, text: str) -> Explanation:
    encoded = engine.encoder.encode(text)
    windows = engine.windows(encoded)
    groups = _groups(text, encoded)
    # Removing a group changes only the windows that hold it, so only those are run again.
    runs = [(at, range(0)) for at in range(len(windows))] + [
        (at, group)
        for group in groups
        for at, window in enumerate(windows)
        if group.start < window.stop and window.start < group.stop
    ]
    inputs = [[encoded.pieces[i] for i in windows[at] if i not in group] for at, group in runs]
    scores = _scores(engine, inputs)
    whole = scores[: len(windows)]
    without = {group: whole.copy() for group in groups}
    for (at, group), score in zip(runs[len(windows) :], scores[len(windows) :], strict=True):
        without[group][at] = score

    attention = np.concatenate([_attention(engine, encoded, window) for window in windows])
    total = sum(attention[group.start : group.stop].sum() for group in groups) or 1.0
    effects = np.array([_polarity(whole) - _polarity(without[g]) for g in groups])
    if len(groups) > 2 * _NEIGHBOURS + 1 and np.abs(effects).max() < _TELLING:
        # Where many words say the same, removing one changes nothing, and the rest is noise.
        effects += _NEARBY_SHARE * _effects_nearby(engine, encoded, groups)
    words = []
    for group, effect in zip(groups, effects.tolist(), strict=True):
        start, end = encoded.words[group[0]].start, encoded.words[group[-1]].end
        share = float(attention[group.start : group.stop].sum() / total)
        words.append(Word(text[start:end], start, end, min(share, 1.0), effect))
    return Explanation(engine.prediction(combine(whole)), words)


def _effects_nearby(engine: Engine, encoded: Encoded, groups: list[range]) -> Floats:
    """What removing each group does to the score of itself and its neighbours alone."""
    inputs = []
    for at, group in enumerate(groups):
        near = groups[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
        for gone in (range(0), group):
            pieces = [encoded.pieces[i] for each in near for i in each if i not in gone]
            inputs.append([tuple(chain(*pieces))[: engine.encoder.room]])
    scores = _scores(engine, inputs)
    polarities = scores[:, LABELS.index("positive")] - scores[:, LABELS.index("negative")]
    return np.asarray(polarities[::2] - polarities[1::2])


def _scores(engine: Engine, inputs: list[list[Pieces]]) -> Floats:
    def size(window: list[Pieces]) -> int:
        return 5 * sum(map(len, window)) + 1

    return np.array(on_all_cores(lambda share: list(engine.probabilities(share)), inputs, size))


def _polarity(scores: Floats) -> float:
    negative, _, positive = combine(scores)
    return float(positive - negative)


def _groups(text: str, encoded: Encoded) -> list[range]:
    """The model's words, gathered by phrase. Words that share any of the text stay together."""
    spans = phrases(text)
    ends = [span.end for span in spans]
    groups: list[range] = []
    reach = 0
    for at, word in enumerate(encoded.words):
        touched = spans[bisect_right(ends, word.start) : bisect_right(ends, word.end - 1) + 1]
        touched = [span for span in touched if span.start < word.end]
        if word.start < reach:
            groups[-1] = range(groups[-1].start, at + 1)
        elif touched:
            groups.append(range(at, at + 1))
        else:
            continue
        reach = max(reach, word.end, *(span.end for span in touched))
    return groups


def _attention(engine: Engine, encoded: Encoded, window: range) -> Floats:
    """The attention that each word receives from all tokens, in the upper layers but the last.

    Deleting words by this ranking moves a base-size model's score about twice as far as by the
    last layer's first token or by attention rollout.
    """
    pieces = encoded.pieces[window.start : window.stop]
    by_layer = engine.runner.attention(engine.encoder.frame(pieces)).mean(0)
    last = len(by_layer) - 1
    by_token = by_layer[last // 2 : max(last, 1)].mean(0)
    edges = np.cumsum([len(engine.encoder.prefix), *map(len, pieces)])
    return np.array([by_token[start:end].sum() for start, end in pairwise(edges)], np.float64)
