"""Finds the span of a text that answers a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sentiment_core.answering.pairs import Pairs, Window
from sentiment_core.errors import UserError
from sentiment_core.models import catalog
from sentiment_core.models.hub import HubUnavailable
from sentiment_core.models.loading import open_runner
from sentiment_core.models.runners import Floats, Runner, softmax
from sentiment_core.results import Progress

LONGEST_ANSWER = 50
"""In tokens."""
LEAST_SCORE = 0.05
"""A model that was never taught to abstain spreads its guess thin when there is no answer."""

_WORD = re.compile(r"[\w\u0300-\u036f]+")
_PROBE_QUESTIONS = ("Sản phẩm thế nào?", "Khách phàn nàn điều gì?", "Cái gì tốt?", "Vì sao?")


@dataclass(frozen=True, slots=True)
class Answer:
    """A span of the text as it was given: `text[start:end]`."""

    text: str
    start: int
    end: int
    score: float
    """From 0 to 1."""


class Answerer:
    """One instance can be shared between threads."""

    def __init__(self, name: str, pairs: Pairs, runner: Runner) -> None:
        self.name, self.pairs, self._runner = name, pairs, runner

    @classmethod
    def load(cls, name: str, progress: Progress | None = None) -> Self:
        """Loads any extractive question-answering checkpoint, by hub id or folder."""
        name, progress = catalog.full_name(str(name)), progress or (lambda *_: None)
        try:
            checkpoint = replace(catalog.fetch(name, progress), task="answer")
        except HubUnavailable as error:
            raise UserError(
                "The reading model {name} could not be downloaded from Hugging Face. Try again "
                "later or on another network. Ask works without it.",
                name=name,
            ) from error
        pairs = Pairs(checkpoint)

        def probe(text: str) -> list[int]:
            return pairs.windows(_PROBE_QUESTIONS[len(text) % len(_PROBE_QUESTIONS)], text)[0].ids

        runner, _ = open_runner(replace(checkpoint, separator=pairs.separator), probe, progress)
        return cls(name, pairs, runner)

    def answer(self, question: str, texts: Sequence[str]) -> list[Answer | None]:
        """One for each text; None where the text does not hold the answer."""
        if isinstance(texts, str):
            raise TypeError("answer takes a list of texts: write answer(question, [text])")
        return self.answer_each([(question, text) for text in texts])

    def answer_each(self, asked: Sequence[tuple[str, str]]) -> list[Answer | None]:
        if not all(question.strip() for question, _ in asked):
            raise UserError("The question is blank. Type what you want to know.")
        windows = [self.pairs.windows(question, text) for question, text in asked]
        logits = iter(self._runner.logits([window.ids for some in windows for window in some]))
        return [
            _best(text, [(window, next(logits)) for window in some])
            for (_, text), some in zip(asked, windows, strict=True)
        ]


def _best(text: str, windows: list[tuple[Window, Floats]]) -> Answer | None:
    """A model abstains by pointing at the first token, so a span must beat that."""
    found = []
    for window, logits in windows:
        places = [0, *range(window.first, window.first + len(window.pieces))]
        starts, ends = softmax(logits[places].T)
        spans = np.tril(np.triu(np.outer(starts[1:], ends[1:])), LONGEST_ANSWER - 1)
        first, last = np.unravel_index(spans.argmax(), spans.shape)
        score, none = float(spans[first, last]), float(starts[0] * ends[0])
        if score > max(none, LEAST_SCORE):
            margin = score / max(none, 1e-300)
            found.append((margin, score, window.pieces[first].start, window.pieces[last].end))
    if not found:
        return None
    _, score, start, end = max(found)
    words = [word for word in _WORD.finditer(text) if word.end() > start and word.start() < end]
    if not words:
        return None
    # Whole words, without the punctuation around them, but with a "%" or a closing bracket.
    start = words[0].start()
    end = max(words[-1].end(), len(text[:end].rstrip(" \n.,;:!?…")))
    return Answer(text[start:end], start, end, score)
