"""Labelled text, and splitting it so that no text is on both sides."""

import random
import re
from collections import defaultdict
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


def duplicate_key(text: str) -> str:
    """Equal for texts that differ only in case, accents, chat spelling or punctuation."""
    words = strip_accents("".join(token.text for token in clean(text)).lower())
    return re.sub(r"\W", "", words) or words


def split(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Nine tenths of each label's distinct texts for training, and the rest for validation."""
    copies = defaultdict(list)
    for example in examples:
        copies[duplicate_key(example.text)].append(example)
    by_label = defaultdict(list)
    for group in copies.values():
        by_label[group[0].label].append(group)
    if sum(len(groups) >= FEWEST_PER_LABEL for groups in by_label.values()) < 2:
        raise UserError(
            "Training needs at least {fewest} different comments for each of two labels, but "
            "there are {negative} negative, {neutral} neutral and {positive} positive. "
            "Label more comments and try again.",
            fewest=FEWEST_PER_LABEL,
            **{label: len(by_label[label]) for label in LABELS},
        )
    training: list[Example] = []
    validation: list[Example] = []
    for groups in by_label.values():
        random.Random(seed).shuffle(groups)
        held = round(len(groups) * VALIDATION_SHARE)
        validation += [example for group in groups[:held] for example in group]
        training += [example for group in groups[held:] for example in group]
    return training, validation
