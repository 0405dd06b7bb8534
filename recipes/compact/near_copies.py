"""Finds training sentences so like one in a test suite that passing it would show nothing."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer

from sentiment_core.text.preparation import cleaned
from sentiment_core.text.spelling import strip_accents
from sentiment_core.topics.issue_words import with_pairs

SUITES = Path(__file__).parents[2] / "benchmarks" / "behaviour"
ALIKE = 0.75
"""The cosine of two texts' words and pairs of words, accents aside."""


@cache
def _terms(text: str) -> list[str]:
    tokens = [strip_accents(token.text) for token in cleaned(text)]
    return with_pairs([token for token in tokens if token.isalnum()] or tokens)


def are_near(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.bool_]:
    """For each text, whether it nearly copies any of the others."""
    vectors = HashingVectorizer(analyzer=_terms, binary=True).transform
    return np.asarray((vectors(texts) @ vectors(others).T).max(axis=1).toarray().ravel() >= ALIKE)


def near_a_suite(texts: Sequence[str]) -> NDArray[np.bool_]:
    lines = [
        line.rpartition("\t")[2].replace("\\n", "\n")
        for path in SUITES.glob("*.tsv")
        for line in path.read_text(encoding="utf-8").splitlines()[1:]
    ]
    return are_near(texts, lines)
