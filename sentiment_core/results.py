"""What a model says about a text. Plain data: drawing it is someone else's job."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Label = Literal["negative", "neutral", "positive"]
LABELS: tuple[Label, ...] = ("negative", "neutral", "positive")

Progress = Callable[[str, int, int], None]
"""Told (stage, done, total): "download" in bytes, then "convert". Raise to cancel."""


@dataclass(frozen=True, slots=True)
class Prediction:
    label: Label
    probabilities: dict[Label, float]
    model: str
    """The model that answered, which is `compact` for a comment that a large model handed on."""


@dataclass(frozen=True, slots=True)
class Word:
    """A span of the text as it was given: `text[start:end]`."""

    text: str
    start: int
    end: int
    attention: float
    """This word's share of the model's attention, from 0 to 1."""
    effect: float
    """How far the word moves the score: above 0 pushes toward positive."""


@dataclass(frozen=True, slots=True)
class Explanation:
    prediction: Prediction
    words: list[Word]
