"""Labelled text, and splitting it so that no text is on both sides."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sentiment_core.errors import UserError
from sentiment_core.results import LABELS, Label
from sentiment_core.text.cleaning import clean
from sentiment_core.text.spelling import strip_accents

FEWEST_PER_LABEL = 10
VALIDATION_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    target: tuple[float, ...]
    """The wanted probability of each of LABELS, so that a teacher's doubt can be taught too."""

    @classmethod
    def labelled(cls, text: str, label: Label) -> Self:
        return cls(text, tuple(float(label == other) for other in LABELS))

    @property
    def label(self) -> Label:
        return LABELS[self.target.index(max(self.target))]

    @property
    def true_label(self) -> Label | None:
        """None for a model's own answer, which can be taught but can judge no model."""
        return self.label if max(self.target) == 1 else None


def duplicate_key(text: str) -> str:
    """Equal for texts that differ only in case, accents, chat spelling or punctuation."""
    words = strip_accents("".join(token.text for token in clean(text)).lower())
    return re.sub(r"\W", "", words) or words


def fingerprint(text: str) -> str:
    """Lets a model recognise a text that it was trained on, without keeping the text."""
    return f"{zlib.crc32(duplicate_key(text).encode()):08x}"


def lot(key: str) -> int:
    """From 0 to 99, and the same for a text in any file. The lowest lots are held out."""
    return (zlib.crc32(key.encode()) - 5) % 100


def _copies(examples: Sequence[Example]) -> dict[str, list[Example]]:
    copies = defaultdict(list)
    for example in examples:
        copies[duplicate_key(example.text)].append(example)
    return copies


def check_enough(examples: Sequence[Example]) -> None:
    counts = Counter(group[0].true_label for group in _copies(examples).values())
    if sum(counts[label] >= FEWEST_PER_LABEL for label in LABELS) < 2:
        raise UserError(
            "Training needs at least {fewest} different comments for each of two labels, but "
            "there are {negative} negative, {neutral} neutral and {positive} positive. "
            "Label more comments and try again.",
            fewest=FEWEST_PER_LABEL,
            **{label: counts[label] for label in LABELS},
        )


def split(
    examples: Sequence[Example], share: float = VALIDATION_SHARE
) -> tuple[list[Example], list[Example]]:
    """The rest, and `share` of each label's distinct texts.

    By lot and not by chance, so that what one training held out, the next holds out too.
    """
    copies, by_label = _copies(examples), defaultdict(list)
    for key in sorted(copies, key=lambda key: (lot(key), key)):
        by_label[copies[key][0].label].append(copies[key])
    rest: list[Example] = []
    held: list[Example] = []
    for groups in by_label.values():
        edge = round(len(groups) * share)
        held += [example for group in groups[:edge] for example in group]
        rest += [example for group in groups[edge:] for example in group]
    return rest, held
