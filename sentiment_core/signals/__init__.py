"""What a comment's wording tells without a model: its phrases, its urgency, any filler."""

from dataclasses import dataclass

from sentiment_core.signals.candidates import candidate_phrases
from sentiment_core.signals.cues import Reason
from sentiment_core.signals.filler import is_filler, without_padding
from sentiment_core.signals.masking import mask_contacts
from sentiment_core.signals.ranking import Phrase, distinctive
from sentiment_core.signals.severity import assess
from sentiment_core.signals.words import search_words, split_clauses
from sentiment_core.text.preparation import REVISION

VERSION = f"2.{REVISION}"
"""Raise the first number with any change to what `read_signals` returns, word lists included."""


@dataclass(frozen=True, slots=True)
class Signals:
    words: list[str]
    phrases: tuple[str, ...]
    """Distinct, and each a contiguous run of `words`."""
    severity: float
    """From 0 to 1: how urgent the comment is, if it is a complaint."""
    reasons: tuple[Reason, ...]
    """Gravest first."""
    is_filler: bool


def read_signals(text: str) -> Signals:
    words, clauses = split_clauses(text)
    said = without_padding(clauses)
    if is_filler(text, clauses, said):
        return Signals(words, (), 0.0, (), is_filler=True)
    return Signals(words, candidate_phrases(said), *assess(said), is_filler=False)


__all__ = [
    "VERSION",
    "Phrase",
    "Reason",
    "Signals",
    "distinctive",
    "mask_contacts",
    "read_signals",
    "search_words",
]
