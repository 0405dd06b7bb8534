"""What a model says about a text. Plain data: drawing it is someone else's job."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Label = Literal["negative", "neutral", "positive"]
LABELS: tuple[Label, ...] = ("negative", "neutral", "positive")
Kind = Literal["opinion", "question", "request", "advert", "filler"]
KINDS: tuple[Kind, ...] = ("opinion", "question", "request", "advert", "filler")
NOISE: tuple[Kind, ...] = ("advert", "filler")
"""These say nothing of the product, so they count as neutral."""
URGENT = 1.5
"""From this urgency, which rounds to 2, a customer is stuck, out of pocket or worse."""
Reason = Literal["harm", "fraud", "money", "threat"]
REASONS: tuple[Reason, ...] = ("harm", "fraud", "money", "threat")

Progress = Callable[[str, int, int], None]
"""Told (stage, done, total): "download" in bytes, then "convert". Raise to cancel."""


@dataclass(frozen=True, slots=True)
class Remark:
    """One thing that the writer complains of or praises, in their own words: `text[start:end]`."""

    text: str
    start: int
    end: int
    sentiment: Label
    topic: str
    issue: str | None
    """None for praise, and for a complaint that fits nothing in the catalogue."""


@dataclass(frozen=True, slots=True)
class Prediction:
    label: Label
    probabilities: dict[Label, float]
    model: str
    """The model that gave the sentiment: `compact` for a comment that a large model handed on."""
    kind: Kind = "opinion"
    urgency: float = 0.0
    """The expected level, from 0 (needs no answer) to 3 (harm, fraud, a large loss)."""
    reasons: tuple[Reason, ...] = ()
    """Why it is urgent, gravest first."""
    remarks: tuple[Remark, ...] = ()
    readable: bool = True
    """False for a language that the model cannot read. Its label, neutral, then means nothing."""
    search_words: str = field(default="", repr=False, compare=False)
    """The comment's syllables and numbers in standard spelling, for a search index."""


@dataclass(frozen=True, slots=True)
class Word:
    """A span of the text as it was given: `text[start:end]`."""

    text: str
    start: int
    end: int
    attention: float
    """This word's share of the model's attention, from 0 to 1."""
    effect: float
    """This word's share of p(positive) - p(negative): above 0 pushes toward positive."""


@dataclass(frozen=True, slots=True)
class Explanation:
    prediction: Prediction
    words: list[Word]
