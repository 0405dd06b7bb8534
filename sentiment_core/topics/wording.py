"""A second opinion on a complaint's issue, from a linear model of its words alone.

With hundreds of issues and few examples of many, this errs in other places than the network does.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from sentiment_core.models.runners import Floats
from sentiment_core.text.spelling import plain_word
from sentiment_core.topics.issue_words import with_pairs

FILE = "wording.safetensors"


def terms(words: Iterable[str]) -> list[str]:
    """Numbers count here, and each word counts without its accents too."""
    typed = [word for word in words if word.isalnum()]
    return sorted({*with_pairs(typed), *map(plain_word, typed)})


@cache
def _model(folder: Path) -> tuple[dict[str, slice], NDArray[np.int32], Floats, Floats]:
    """Each term's stretch of the classes and weights. As a matrix it would be nearly all zeros."""
    with safe_open(folder / FILE, "np") as file:
        known = file.metadata()["terms"].split("|")
        bias, places, weights = map(file.get_tensor, ("bias", "places", "weights"))
    edges = np.searchsorted(places, np.arange(len(known) + 1) * len(bias)).tolist()
    stretches = dict(zip(known, map(slice, edges, edges[1:]), strict=True))
    return stretches, places % len(bias), weights.astype(np.float64), bias


def margins(folder: Path, words: Iterable[str]) -> Floats:
    """One for each class of complaint: about 1 for its typical wording and -1 for any other."""
    known, classes, weights, bias = _model(folder)
    if not (found := [known[term] for term in terms(words) if term in known]):
        return bias
    its_classes, its_weights = (np.concatenate([a[at] for at in found]) for a in (classes, weights))
    return np.asarray(np.bincount(its_classes, its_weights, len(bias)) / len(found) ** 0.5 + bias)
