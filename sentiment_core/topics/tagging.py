"""From each word's odds of its tags to the likeliest remarks that are whole."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from sentiment_core.models.runners import Floats
from sentiment_core.results import Label
from sentiment_core.text.cleaning import Token
from sentiment_core.topics.heads import TAGS

COMPOUNDS_FILE = Path(__file__).with_name("compounds.txt")
"""Pairs of syllables that labelled remarks hardly ever part, as the recipe finds them."""
EAGERNESS = {"outside": 0.0, "negative": 0.8, "positive": 0.0}
"""Added to a word's log-odds. Doubt about a remark's ends should not lose the remark."""

_SIDES = [tag.partition("-")[0] for tag in TAGS]
_OPENS = np.array([tag[-1] not in "IE" for tag in TAGS])
_CLOSES = np.array([tag[-1] not in "BI" for tag in TAGS])
_MAY_FOLLOW = np.outer(_CLOSES, _OPENS) | (
    np.outer(~_CLOSES, ~_OPENS) & np.equal.outer(_SIDES, _SIDES)
)
_STEP, _LAST = (np.where(may, 0.0, -np.inf) for may in (_MAY_FOLLOW, _CLOSES))


def best_tags(odds: Sequence[Floats]) -> list[list[int]]:
    """Viterbi's algorithm, for all the comments at once: one by one it would outlast the model."""
    lengths = np.array([len(rows) for rows in odds])
    padded = np.zeros((len(odds), lengths.max(initial=0), len(TAGS)))
    for at, rows in enumerate(odds):
        padded[at, : len(rows)] = rows
    padded += [EAGERNESS[side] for side in _SIDES]
    # Padding is outside any remark, which makes the last real word close its own.
    padded[np.arange(padded.shape[1]) >= lengths[:, None], 1:] = -np.inf
    best, came_from = np.where(np.arange(len(TAGS)) == 0, 0, -np.inf)[None], []
    for step in padded.swapaxes(0, 1):
        ways = best[:, :, None] + _STEP
        came_from.append(np.broadcast_to(ways.argmax(1), step.shape))
        best = ways.max(1) + step
    tags, tag = np.zeros(padded.shape[:2], int), (best + _LAST).argmax(1)
    for at in reversed(range(len(came_from))):
        tags[:, at], tag = tag, came_from[at][np.arange(len(odds)), tag]
    return [row[:length] for row, length in zip(tags.tolist(), lengths, strict=True)]


@cache
def _compounds() -> frozenset[str]:
    return frozenset(COMPOUNDS_FILE.read_text(encoding="utf-8").splitlines())


def spans(tags: list[int], words: list[Token]) -> list[tuple[range, Label]]:
    """A remark that cuts a word in two, as in "vận | chuyển", takes a free other half."""

    def is_mid_word(at: int) -> bool:
        return f"{words[at - 1].text} {words[at].text}" in _compounds()

    found: list[tuple[range, Label]] = []
    start = free_from = 0
    for at, tag in enumerate(tags):
        if tag and TAGS[tag][-1] in "BS":
            start = at - 1 if at > free_from and is_mid_word(at) else at
        if tag and TAGS[tag][-1] in "ES":
            stop = at + 1
            if stop < len(tags) and not tags[stop] and is_mid_word(stop):
                stop += 1
            found.append(
                (range(start, stop), "negative" if _SIDES[tag] == "negative" else "positive")
            )
            free_from = stop
    return found
