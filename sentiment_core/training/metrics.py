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


def measure(true: Sequence[Label | None], predicted: Sequence[Label]) -> Figures:
    """A comment with no true label is left out."""
    pairs = Counter(pair for pair in zip(true, predicted, strict=True) if pair[0])
    uses = Counter(label for pair in pairs.elements() for label in pair)
    f1 = {label: 2 * pairs[label, label] / uses[label] for label in LABELS if label in true}
    return Figures(
        comments=pairs.total(),
        accuracy=sum(pairs[label, label] for label in LABELS) / pairs.total(),
        macro_f1=sum(f1.values()) / len(f1),
        f1=f1,
        confusion={row: {column: pairs[row, column] for column in LABELS} for row in LABELS},
    )


def polarity_accuracy(true: Sequence[Label | None], said: Sequence[Prediction]) -> float | None:
    """How often the likelier of positive and negative is right, on comments that are either."""
    right = [
        (p.probabilities["positive"] > p.probabilities["negative"]) == (label == "positive")
        for label, p in zip(true, said, strict=True)
        if label in ("negative", "positive")
    ]
    return sum(right) / len(right) if right else None
