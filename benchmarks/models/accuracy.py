"""Accuracy on text that no model here was trained or tuned on."""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.models.rivals import Predict
from langnghe.models.labelled import read_labelled
from recipes.compact.corpus import examples, tab_separated
from recipes.compact.near_copies import SUITES
from sentiment_core import Analyzer
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.conversion import agreement
from sentiment_core.models.encoding import Encoder
from sentiment_core.models.runners import TorchRunner, softmax
from sentiment_core.text.spelling import strip_accents
from sentiment_core.training.examples import Example
from sentiment_core.training.metrics import measure, polarity_accuracy

ECE_BINS = 10


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    bins = np.minimum((confidence * ECE_BINS).astype(int), ECE_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def _aivivn(predict: Predict, held: list[Example]) -> dict[str, float | None]:
    true, said = [e.label for e in held], predict([e.text for e in held])
    stripped = predict([strip_accents(e.text) for e in held])
    scores = pd.DataFrame([p.probabilities for p in said])
    positive = (scores.positive / (scores.positive + scores.negative)).to_numpy()
    right = (scores.idxmax(axis=1) == true).to_numpy()
    return {
        f"AIVIVN, positive against negative ({len(held)})": polarity_accuracy(true, said),
        "the same, accents stripped": polarity_accuracy(true, stripped),
        "the same, neutral counted wrong": right.mean(),
        "ECE, positive against negative": calibration_error(
            np.maximum(positive, 1 - positive), (positive > 0.5) == (np.array(true) == "positive")
        ),
        "ECE, three classes": calibration_error(scores.max(axis=1).to_numpy(), right),
    }


def accuracy_table(models: dict[str, Predict], reviews: pd.DataFrame, data: Path) -> pd.DataFrame:
    held = reviews[reviews.part == "report"]
    visfd = read_labelled(data / "measure/visfd_dev.csv", "comment", "n_star").examples
    by_stars = {
        "Google Play": examples(held[(held.source == "google-play") & (held.stars != 3)]),
        "Tiki": examples(held[(held.source == "tiki") & (held.stars != 3)]),
        "UIT-ViSFD": [example for example in visfd if example.label != "neutral"],
    }
    vsfc = read_labelled(data / "measure/vsfc_dev.csv").examples
    table = {}
    for name, predict in models.items():
        column = table[name] = _aivivn(predict, examples(held[held.source == "aivivn"]))
        for source, rows in by_stars.items():
            column[f"{source}, 1-2 stars against 4-5 ({len(rows)})"] = polarity_accuracy(
                [e.label for e in rows], predict([e.text for e in rows])
            )
        said = [p.label for p in predict([e.text for e in vsfc])]
        column[f"UIT-VSFC, three classes ({len(vsfc)})"] = measure(
            [e.label for e in vsfc], said
        ).accuracy
    return pd.DataFrame(table)


def behaviour_table(models: dict[str, Predict], file: str = "test") -> pd.DataFrame:
    suite = tab_separated(SUITES / f"{file}.tsv")
    right = pd.DataFrame(
        {
            name: suite.label
            == [p.label if p.readable else "unreadable" for p in predict(list(suite.text))]
            for name, predict in models.items()
        }
    )
    table = right.groupby(suite.kind).mean().assign(sentences=suite.kind.value_counts())
    table.loc["all"] = [*right.mean(), len(suite)]
    return table.astype({"sentences": int})


def precision_table(large: Analyzer, texts: list[str]) -> pd.DataFrame:
    """What conversion checks on made-up comments, checked again on real ones."""
    checkpoint = Checkpoint.open(Path(large.name))
    encoder, original = Encoder(checkpoint), TorchRunner(checkpoint.load_trained(), "cpu")
    own = [
        (t, p) for t, p in zip(texts, large.predict(texts), strict=True) if p.model == large.name
    ]
    before = softmax(original.logits([encoder.both_ends(text) for text, _ in own]))
    after = np.array([[p.probabilities[label] for label in checkpoint.labels] for _, p in own])
    figures = {
        f"labels kept ({len(own)})": (before.argmax(1) == after.argmax(1)).mean(),
        "the same, near-ties aside": agreement(before, after),
        "mean change of a probability": np.abs(before - after).mean(),
    }
    return pd.DataFrame({large.version: figures})
