"""How well predicted labels match true ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sentiment_core.results import LABELS, Label, Prediction


@dataclass(frozen=True)
class Figures:
    comments: int
    accuracy: float
    macro_f1: float
    """The mean over the labels that the true answers use."""
    f1: dict[Label, float]
    confusion: dict[Label, dict[Label, int]]
    """Counts by true label, then by predicted label."""


def measure(true: Sequence[Label], predicted: Sequence[Label]) -> Figures:
    pairs = Counter(zip(true, predicted, strict=True))
    f1 = {
        label: 2 * pairs[label, label] / (true.count(label) + predicted.count(label))
        for label in LABELS
        if label in true
    }
    return Figures(
        comments=len(true),
        accuracy=sum(pairs[label, label] for label in LABELS) / len(true),
        macro_f1=sum(f1.values()) / len(f1),
        f1=f1,
        confusion={row: {column: pairs[row, column] for column in LABELS} for row in LABELS},
    )


def polarity_accuracy(true: Sequence[Label], predictions: Sequence[Prediction]) -> float | None:
    """How often the likelier of positive and negative is right, on comments that are either."""
    right = [
        (p.probabilities["positive"] > p.probabilities["negative"]) == (label == "positive")
        for label, p in zip(true, predictions, strict=True)
        if label != "neutral"
    ]
    return sum(right) / len(right) if right else None
