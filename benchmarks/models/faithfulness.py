"""Whether the words that an explanation ranks first are those that the score depends on."""

from random import Random

import numpy as np
import pandas as pd

from sentiment_core import Analyzer, Prediction, Word

RANDOM_DRAWS = 3


def _polarity(prediction: Prediction) -> float:
    return prediction.probabilities["positive"] - prediction.probabilities["negative"]


def _without(text: str, words: list[Word]) -> str:
    for word in sorted(words, key=lambda word: -word.start):
        text = f"{text[: word.start]} {text[word.end :]}"
    return text


def _ratios(analyzer: Analyzer, texts: list[str]) -> dict[str, float]:
    chance, moves = Random(0), []
    for text in texts:
        explanation = analyzer.explain(text)
        words, score = explanation.words, _polarity(explanation.prediction)
        if len(words) < 5:
            continue
        fifth = round(len(words) / 5)
        ranks = (
            [w.effect * score for w in words],
            [abs(w.effect) for w in words],
            [w.attention for w in words],
        )
        deleted = [[words[at] for at in np.argsort(rank)[-fifth:]] for rank in ranks]
        deleted += [chance.sample(words, fifth) for _ in range(RANDOM_DRAWS)]
        after = analyzer.predict([_without(text, gone) for gone in deleted])
        moves.append([abs(_polarity(prediction) - score) for prediction in after])
    means = np.mean(moves, axis=0)
    names = ("by effect toward the label", "by size of effect", "by attention")
    return dict(zip(names, means / means[-RANDOM_DRAWS:].mean(), strict=False))


def faithfulness_table(analyzers: dict[str, Analyzer], texts: list[str]) -> pd.DataFrame:
    """How many times as far as a random fifth the top fifth moves the score when deleted."""
    return pd.DataFrame({name: _ratios(analyzer, texts) for name, analyzer in analyzers.items()})
