"""Why a model said what it did: where it looked, and each word's share of the score."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models.encoding import Encoded, Pieces
from sentiment_core.models.engine import Engine, combine, on_all_cores, window_weights
from sentiment_core.models.runners import Floats
from sentiment_core.results import Explanation, Word
from sentiment_core.text.phrases import phrases


def explain(engine: Engine, text: str) -> Explanation:
    encoded = engine.encoder.encode(text)
    windows, groups = engine.windows(encoded), _groups(text, encoded)
    # Punctuation comes and goes with the group before it.
    owners = np.searchsorted([g.start for g in groups[1:]], range(len(encoded.words)), "right")
    # A long review's score is a weighted mean of its windows', so each is explained alone.
    readings = [_read_in_parts(engine, encoded, window, owners) for window in windows]
    wholes = np.array([scores[0] for _, _, scores in readings])
    effects, weights = np.zeros(len(groups) or 1), window_weights(wholes)
    for weight, (members, kept, scores) in zip(weights / weights.sum(), readings, strict=True):
        effects[members] += weight * _shares(kept, scores)

    attention = np.concatenate([_attention(engine, encoded, window) for window in windows])
    total = sum(attention[group.start : group.stop].sum() for group in groups) or 1.0
    words = []
    for group, effect in zip(groups, effects.tolist(), strict=False):
        start, end = encoded.words[group[0]].start, encoded.words[group[-1]].end
        share = float(attention[group.start : group.stop].sum() / total)
        words.append(Word(text[start:end], start, end, min(share, 1.0), effect))
    return Explanation(engine.prediction(combine(wholes)), words)


def _read_in_parts(
    engine: Engine, encoded: Encoded, window: range, owners: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.bool_], Floats]:
    """The groups in a window, which of them each reading keeps, and each reading's scores."""
    members, places = np.unique(owners[window.start : window.stop], return_inverse=True)
    kept = _selections(len(members))
    inputs = [[encoded.pieces[window[at]] for at in np.flatnonzero(row[places])] for row in kept]

    def size(words: list[Pieces]) -> int:
        return 5 * sum(map(len, words)) + 1

    return members, kept, np.array(on_all_cores(lambda s: [*engine.probabilities(s)], inputs, size))


def _selections(count: int) -> NDArray[np.bool_]:
    """All of the groups; then random handfuls of 1, 2, 4… groups, each alone and each left out.

    Leaving out one word is not enough: where several say the same, that changes nothing.
    """
    rows, chance, size = [np.ones(count, bool)], np.random.default_rng(0), 1
    while size < count and 2 * size <= count + 1:
        handfuls = chance.permutation(count).argsort() // size
        for handful in range(handfuls.max() + 1):
            rows += [handfuls == handful, handfuls != handful]
        size *= 2
    return np.array(rows)


def _shares(kept: NDArray[np.bool_], scores: Floats) -> Floats:
    """One number for each group, such that the kept groups' sum best fits each reading.

    As in Kernel SHAP, they are bound to add up to the whole's p(positive) - p(negative).
    """
    negative, _, positive = scores.T
    # Each side counts as far as the model believes it of the whole. Otherwise a word that sounds
    # bad only out of its context, like "khác" in "rẻ hơn shop khác", outweighs the praise.
    values = (positive[0] * positive - negative[0] * negative) / (positive[0] + negative[0] or 1)
    count = max(kept.shape[1], 1)
    fractions = kept.sum(1) / count
    beyond_even = np.linalg.lstsq(kept - fractions[:, None], values - fractions * values[0], 1e-8)
    return np.asarray(values[0] / count + beyond_even[0])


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
