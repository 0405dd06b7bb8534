"""A second opinion on a complaint's issue, from a linear model of its words alone.

With hundreds of issues and few examples of many, this errs in other places than the network does.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import safe_open

from sentiment_core.models.runners import Floats
from sentiment_core.text.spelling import strip_accents

WORDING_FILE = "wording.safetensors"


def terms(words: Iterable[str]) -> list[str]:
    """Words with and without their accents, and pairs of words without."""
    typed = [word for word in words if word.isalnum()]
    plain = strip_accents(" ".join(typed)).split()
    return sorted({*typed, *plain, *map(" ".join, pairwise(plain))})


@cache
def _model(folder: Path) -> tuple[dict[str, int], Floats, Floats]:
    with safe_open(folder / WORDING_FILE, "np") as file:
        known = {term: at for at, term in enumerate(file.metadata()["terms"].split("|"))}
        bias, places, values = map(file.get_tensor, ("bias", "places", "weights"))
    weights = np.zeros((len(known), len(bias)), np.float16)
    weights.flat[places] = values
    return known, weights, bias


def margins(folder: Path, words: Iterable[str]) -> Floats:
    """One for each class of complaint: about 1 for its typical wording and -1 for any other."""
    known, weights, bias = _model(folder)
    rows = [known[term] for term in terms(words) if term in known]
    return np.asarray(weights[rows].sum(0, np.float32) / max(len(rows), 1) ** 0.5 + bias)
