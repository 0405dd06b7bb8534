"""The one door to every model."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from sentiment_core.errors import UserError
from sentiment_core.hybrid import SURE
from sentiment_core.results import NOISE, Explanation, Prediction, Progress

if TYPE_CHECKING:
    from sentiment_core.models.engine import Engine

_SCORED_AT_ONCE = 2_048
"""Enough to fill a GPU's batches. Meanwhile the cores prepare the next."""


class Analyzer:
    """Classifies and explains comments. One instance can be shared between threads."""

    def __init__(self, name: str, main: Engine, compact: Engine, is_hybrid: bool) -> None:
        from sentiment_core.first_pass import LargeModel

        self.name = name
        self.version = main.version
        """Changes whenever the same text could get another score."""
        self._main, self._compact, self._large = main, compact, None
        if main is not compact:
            self.version += f"+{compact.version[:6]}" + (f"@{SURE}" if is_hybrid else "")
            its = main.checkpoint
            self._large = LargeModel(its.preparation, its.needs_accents, is_hybrid)

    @classmethod
    def load(cls, name: str, progress: Progress | None = None) -> Analyzer:
        """Loads `phobert`, `compact`, `hybrid`, a hub id or a folder; it never falls back."""
        from sentiment_core.models.catalog import full_name, split_hybrid
        from sentiment_core.models.loading import compact_engine, load_engine

        name = full_name(str(name))
        is_hybrid, main = split_hybrid(name)
        engine = load_engine(main, progress or (lambda stage, done, total: None))
        return cls(name, engine, compact_engine(), is_hybrid)

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        from sentiment_core.first_pass import first_pass
        from sentiment_core.models.engine import as_they_come
        from sentiment_core.models.workers import SMALL_CALL, workers

        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts: write predict([text])")
        texts = list(texts)
        _refuse_blanks(texts)
        if is_large := (size := sum(map(len, texts))) > SMALL_CALL:
            workers().expect(size, partial(first_pass, ["giao hàng chậm"], self._large))

        def work(share: list[str]) -> list[tuple[Prediction, str | None]]:
            job = partial(first_pass, share, self._large)
            return workers().run(job) if is_large else job()

        done: dict[int, Prediction] = {}
        with closing(as_they_come(work, texts, len)) as passed:
            while batch := list(islice(passed, _SCORED_AT_ONCE)):
                asked = {at: words for at, (_, words) in batch if words is not None}
                answers = dict(zip(asked, self._main.score(list(asked.values())), strict=True))
                done |= {at: self._joined(found, answers.get(at)) for at, (found, _) in batch}
        return [done[at] for at in range(len(texts))]

    def explain(self, text: str) -> Explanation:
        """Explained by the model that answers it."""
        from sentiment_core.explanation import explain
        from sentiment_core.topics.understanding import understand

        _refuse_blanks([text])
        [found] = understand(self._compact, [text])
        if self._large and self._large.is_asked(text, found):
            explained = explain(self._main, text)
            return Explanation(self._joined(found, explained.prediction), explained.words)
        words = explain(self._compact, text).words if found.readable else []
        return Explanation(self._joined(found, None), words)

    @staticmethod
    def _joined(found: Prediction, answer: Prediction | None) -> Prediction:
        """The main model's sentiment, if it was asked, with all else that `compact` found."""
        if answer:
            found = replace(
                found,
                label=answer.label,
                probabilities=answer.probabilities,
                model=answer.model,
                readable=True,
            )
        if not found.readable:
            return _toward_neutral(found, 1.0)
        if found.kind in NOISE and found.label != "neutral":
            return _toward_neutral(found, 0.51)
        return found


def _refuse_blanks(texts: list[str]) -> None:
    if not all(text.strip() for text in texts):
        raise UserError("The comment is blank. Type or paste what the customer wrote.")


def _toward_neutral(found: Prediction, share: float) -> Prediction:
    """The label stays the likeliest, and positive and negative keep their proportion."""
    moved = {label: (1 - share) * chance for label, chance in found.probabilities.items()}
    moved["neutral"] += share
    return replace(found, label="neutral", probabilities=moved)
