"""Measures a reader on a file in SQuAD's format."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sentiment_core.answering.answerer import Answerer
from sentiment_core.errors import UserError
from sentiment_core.results import Progress

_ASKED_AT_ONCE = 32
_MOST_BYTES = 200_000_000
_OPENING = re.compile(rb'[^\w"]*\{.*?"paragraphs"\s*:', re.DOTALL)


class Question(NamedTuple):
    text: str
    context: str
    answers: list[tuple[int, str]]
    """Each with its start; none if the context does not hold the answer."""


@dataclass(frozen=True)
class Figures:
    questions: int
    exact_match: float
    f1: float


def read_questions(path: Path) -> list[Question] | None:
    """None if the file is of another kind."""
    with path.open("rb") as file:
        start = file.read(100_000)
    is_squad = _OPENING.match(start.replace(b"\0", b""))  # UTF-16 pads its letters with zeros.
    if not is_squad or path.stat().st_size > _MOST_BYTES:
        return None
    try:
        # Adding "" raises TypeError for a value that is not text.
        questions = [
            Question(
                asked["question"] + "",
                paragraph["context"] + "",
                [
                    (answer.get("answer_start", 0), answer["text"] + "")
                    for answer in ([] if asked.get("is_impossible") else asked["answers"])
                ],
            )
            for article in json.loads(path.read_bytes())["data"]
            for paragraph in article["paragraphs"]
            for asked in paragraph["qas"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        questions = []
    if not questions:
        raise UserError(
            "{name} is not a whole SQuAD file: it should hold data, paragraphs, a context, and "
            "questions with their answers.",
            name=path.name,
        )
    return questions


def _words(answer: str) -> list[str]:
    """As SQuAD compares them: without case, punctuation or English articles."""
    bare = re.sub(r"[^\w\s]", "", unicodedata.normalize("NFC", answer).lower())
    return [word for word in bare.split() if word not in ("a", "an", "the")]


def _f1(said: list[str], true: list[str]) -> float:
    if not said or not true:
        return float(said == true)
    return 2 * (Counter(said) & Counter(true)).total() / (len(said) + len(true))


def measure(questions: list[Question], said: list[str]) -> dict[str, Figures]:
    """For `all`, `answerable` and `unanswerable`, where there are any. "" is an abstention."""
    scores: dict[str, list[tuple[bool, float]]] = {"all": [], "answerable": [], "unanswerable": []}
    for question, answer in zip(questions, said, strict=True):
        truths = [_words(text) for _, text in question.answers] or [[]]
        score = _words(answer) in truths, max(_f1(_words(answer), truth) for truth in truths)
        for kind in ("all", "answerable" if question.answers else "unanswerable"):
            scores[kind].append(score)
    return {
        kind: Figures(len(rows), *map(fmean, zip(*rows, strict=True)))
        for kind, rows in scores.items()
        if rows
    }


def evaluate(
    answerer: Answerer, questions: list[Question], progress: Progress
) -> dict[str, Figures]:
    said: list[str] = []
    for start in range(0, len(questions), _ASKED_AT_ONCE):
        progress("measure", start, len(questions))
        batch = questions[start : start + _ASKED_AT_ONCE]
        part = [(asked.text, asked.context) for asked in batch]
        said += [answer.text if answer else "" for answer in answerer.answer_each(part)]
    return measure(questions, said)
