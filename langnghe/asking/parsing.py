"""Linear models of how questions are put, fitted by `recipes.questions`.

They tell a question's language, which of its words are its subject, and what it asks for.
"""

import gzip
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from langnghe.asking.vocabulary import VocabularyWord
from sentiment_core.text.spelling import strip_accents

WEIGHTS_FILE = Path(__file__).with_suffix(".json.gz")
NAME = "<name>"
"""Stands in a question for the brand or product that it names."""


def roles(words: Iterable[VocabularyWord]) -> list[str]:
    """One for each syllable, so that a model can ignore which word it is."""
    return [f"<{word.role}>" for word in words for _ in word.span]


def word_clues(words: Sequence[str], its_roles: Sequence[str], is_english: bool) -> list[list[str]]:
    bare = ["^", *(strip_accents(word) + "'" * is_english for word in words), "$", "$"]
    around = ["^", *its_roles, "$"]
    return [
        [
            *(f"={word}" + "'" * is_english, bare[at], around[at], f"{around[at]}={bare[at]}"),
            *(f"{bare[at - 1]} [{bare[at]}]", f"[{bare[at]}] {bare[at + 1]}"),
            *(f"{around[at - 1]} [{bare[at]}]", f"[{bare[at]}] {around[at + 1]}"),
            f"[{bare[at]}] _ {bare[at + 2]}",
        ]
        for at, word in enumerate(words, 1)
    ]


def question_clues(
    words: Sequence[str], its_roles: Sequence[str], in_subject: Sequence[bool]
) -> list[str]:
    shape = ["^"]
    for word, role, is_subject in zip(words, its_roles, in_subject, strict=True):
        part = role if is_subject else strip_accents(word)
        if shape[-1] in ("khong", "chua", "not", "t"):  # "không thích" is no "thích".
            shape[-1] += f"_{part}"
        elif part != shape[-1]:
            shape.append(part)
    return list({*shape, *map(" ".join, pairwise([*shape, "$"]))})


@cache
def _weights() -> dict[str, dict[str, dict[str, float]]]:
    """By model, clue and outcome. The empty clue holds the intercepts."""
    return dict(json.loads(gzip.decompress(WEIGHTS_FILE.read_bytes())))


def _odds(model: str, clues: Iterable[str]) -> dict[str, float]:
    odds: dict[str, float] = defaultdict(float)
    for clue in ("", *sorted(clues)):  # In a set's order, a tie would fall differently each run.
        for outcome, weight in _weights()[model].get(clue, {}).items():
            odds[outcome] += weight
    return odds


def chance(model: str, clues: Iterable[str]) -> float:
    """For `english` and `subject`, which say yes or no."""
    return (1 + math.tanh(_odds(model, clues)["True"] / 2)) / 2


def likeliest(model: str, clues: Iterable[str]) -> str:
    """For `kind` and `side`."""
    return max(_odds(model, clues).items(), key=lambda outcome: outcome[1])[0]


def is_framing(word: str) -> bool:
    """Whether questions use this word for something other than their subject."""
    clues = (_weights()["subject"].get(clue, {}) for clue in (f"={word}", f"={word}'"))
    return any(clue.get("True", 0) < 0 for clue in clues)
