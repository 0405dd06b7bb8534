"""Whether an explanation agrees with its label, and ranks first the words that the score needs."""

from random import Random

import numpy as np
import pandas as pd

from sentiment_core import Analyzer, Explanation, Prediction, Word

COMMENTS, RANDOM_DRAWS, CONFIDENT = 600, 3, 0.8


def _polarity(prediction: Prediction) -> float:
    return prediction.probabilities["positive"] - prediction.probabilities["negative"]


def _without(text: str, words: list[Word]) -> str:
    for word in sorted(words, key=lambda word: -word.start):
        text = f"{text[: word.start]} {text[word.end :]}"
    return text


def contradictions(explanations: list[Explanation]) -> dict[str, float]:
    """Of the confidently positive or negative comments, the share drawn the other way."""
    against = []
    for explanation in explanations:
        said = explanation.prediction
        effects = [word.effect * _polarity(said) for word in explanation.words]
        if effects and said.label != "neutral" and said.probabilities[said.label] >= CONFIDENT:
            against.append((sum(effects) < 0, max(effects, key=abs) < 0))
    by_sum, by_strongest = np.mean(against, axis=0)
    return {
        "confident comments": len(against),
        "contradicted by the sum of effects": by_sum,
        "contradicted by the strongest word": by_strongest,
        "contradicted by either": np.any(against, axis=1).mean(),
    }


def _figures(analyzer: Analyzer, texts: list[str]) -> dict[str, float]:
    explanations = [analyzer.explain(text) for text in texts]
    chance, moves = Random(0), []
    for text, explanation in zip(texts, explanations, strict=True):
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
    ratios = dict(zip(names, means / means[-RANDOM_DRAWS:].mean(), strict=False))
    return ratios | contradictions(explanations)


def faithfulness_table(analyzers: dict[str, Analyzer], reviews: pd.DataFrame) -> pd.DataFrame:
    """How many times as far as a random fifth the top fifth moves the score when deleted."""
    texts = list(reviews.text[reviews.part == "report"].sample(COMMENTS, random_state=0))
    return pd.DataFrame({name: _figures(analyzer, texts) for name, analyzer in analyzers.items()})
