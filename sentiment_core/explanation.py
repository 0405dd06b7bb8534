"""Why a model said what it did: where it looked, and each word's share of the score."""

from bisect import bisect_right
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models.encoding import Encoded, Pieces
from sentiment_core.models.engine import Engine, window_weights
from sentiment_core.models.runners import Floats
from sentiment_core.results import Prediction, Word
from sentiment_core.text.phrases import phrases


def explained_words(engine: Engine, text: str, prediction: Prediction) -> list[Word]:
    """`prediction` is the engine's own for this text."""
    encoded = engine.encoder.encode(text)
    if not (groups := _groups(text, encoded)):
        return []
    cuts = engine.windows(encoded)
    windows = [encoded.pieces[cut.start : cut.stop] for cut in cuts]
    if len(windows) == 1:
        wholes = np.array([list(prediction.probabilities.values())])
    else:  # A long review's score is a weighted mean of its windows', so each is explained alone.
        wholes = engine.probabilities(windows)
    weights = window_weights(wholes) / window_weights(wholes).sum()
    # Each word's group. Punctuation comes and goes with the group before it.
    owners = np.searchsorted([g.start for g in groups[1:]], range(len(encoded.words)), "right")
    effects = np.zeros(len(groups))
    for cut, window, whole, weight in zip(cuts, windows, wholes, weights, strict=True):
        members, places = np.unique(owners[cut], return_inverse=True)
        kept = _trials(len(members))
        inputs = [list(compress(window, row[places])) for row in kept]
        effects[members] += weight * _shares(whole, kept, engine.probabilities(inputs))

    by_word = np.concatenate([_attention(engine, window) for window in windows])
    attention = np.array([by_word[group].sum() for group in groups])
    attention /= attention.sum() or 1.0
    words = []
    for group, share, effect in zip(groups, attention.tolist(), effects.tolist(), strict=True):
        start, end = encoded.words[group[0]].start, encoded.words[group[-1]].end
        words.append(Word(text[start:end], start, end, share, effect))
    return words


def _trials(count: int) -> NDArray[np.bool_]:
    """Which groups each trial keeps: random handfuls of 1, 2, 4… groups, alone and left out.

    Leaving out one word is not enough: where several say the same, that changes nothing.
    """
    rows, chance, size = [], np.random.default_rng(0), 1
    while size < count and 2 * size <= count + 1:
        handfuls = chance.permutation(count).argsort() // size
        for handful in range(handfuls.max() + 1):
            rows += [handfuls == handful, handfuls != handful]
        size *= 2
    return np.array(rows, bool).reshape(-1, count)


def _shares(whole: Floats, kept: NDArray[np.bool_], scores: Floats) -> Floats:
    """One number for each group, such that the kept groups' sum best fits each trial's score.

    As in Kernel SHAP, they are bound to add up to the whole's p(positive) - p(negative).
    """
    negative, _, positive = whole
    # Each side counts as far as the model believes it of the whole. Otherwise a word that sounds
    # bad only out of its context, like "khác" in "rẻ hơn shop khác", outweighs the praise.
    values = scores @ [-negative, 0, positive] / (positive + negative or 1)
    total, fractions = positive - negative, kept.mean(1)
    beyond_even = np.linalg.lstsq(kept - fractions[:, None], values - fractions * total, 1e-8)[0]
    return np.asarray(total / kept.shape[1] + beyond_even)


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


def _attention(engine: Engine, window: list[Pieces]) -> Floats:
    """The attention that each word receives from all tokens, in the upper layers but the last.

    Deleting words by this ranking moves a base-size model's score about twice as far as by the
    last layer's first token or by attention rollout.
    """
    by_layer = engine.runner.attention(engine.encoder.frame(window)).mean(0)
    last = len(by_layer) - 1
    by_token = by_layer[last // 2 : max(last, 1)].mean(0)
    edges = np.cumsum([len(engine.encoder.prefix), *map(len, window)])
    return np.array([by_token[start:end].sum() for start, end in pairwise(edges)], np.float64)
