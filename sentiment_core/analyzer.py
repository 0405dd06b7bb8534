"""The one door to every model. What needs NumPy is imported late, to keep commands quick."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from sentiment_core.errors import UserError
from sentiment_core.results import NOISE, Explanation, Prediction, Progress

if TYPE_CHECKING:
    from sentiment_core.first_pass import Passed
    from sentiment_core.models.engine import Engine

_SCORED_AT_ONCE = 2_048
"""Enough to fill a GPU's batches. Meanwhile the cores prepare the next."""


class Analyzer:
    """Classifies and explains comments. One instance can be shared between threads."""

    def __init__(self, name: str, engine: Engine, is_hybrid: bool = False) -> None:
        from sentiment_core.first_pass import SURE, LargeModel
        from sentiment_core.models.loading import compact_engine

        self.name = name
        self.version = engine.version
        """Changes whenever the same text could get another score."""
        self._engine, self._compact = engine, compact_engine()
        self._large = None
        if engine is not self._compact:
            self.version += f"+{self._compact.version[:6]}" + (f"@{SURE}" if is_hybrid else "")
            checkpoint = engine.checkpoint
            self._large = LargeModel(checkpoint.preparation, checkpoint.needs_accents, is_hybrid)

    @classmethod
    def load(cls, name: str, progress: Progress | None = None) -> Analyzer:
        """Loads `phobert`, `compact`, `hybrid`, a hub id or a folder; it never falls back."""
        from sentiment_core.models.catalog import full_name, split_hybrid
        from sentiment_core.models.loading import load_engine

        name = full_name(str(name))
        is_hybrid, model = split_hybrid(name)
        return cls(name, load_engine(model, progress or (lambda *_: None)), is_hybrid)

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        from sentiment_core.first_pass import first_pass

        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts: write predict([text])")
        texts = list(texts)
        _refuse_blanks(texts)
        done: dict[str, Prediction] = {}
        with closing(first_pass(texts, self._large)) as passed:
            while batch := dict(islice(passed, _SCORED_AT_ONCE)):
                done.update(zip(batch, self._second_pass(batch.values()), strict=True))
        return [_neutral_if_no_opinion(done[text]) for text in texts]

    def explain(self, text: str) -> Explanation:
        """Explained by the model that answers it."""
        from sentiment_core.explanation import explained_words
        from sentiment_core.first_pass import first_pass

        _refuse_blanks([text])
        [(_, passed)] = first_pass([text], self._large)
        [prediction] = self._second_pass([passed])
        engine = self._compact if passed.prepared is None else self._engine
        words = explained_words(engine, text, prediction) if prediction.readable else []
        return Explanation(_neutral_if_no_opinion(prediction), words)

    def _second_pass(self, batch: Collection[Passed]) -> list[Prediction]:
        """The large model's sentiment, where it is asked, with all else that `compact` found."""
        asked = [prepared for _, prepared in batch if prepared is not None]
        answers = iter(self._engine.score(asked))
        return [
            found if prepared is None else _with_sentiment(found, next(answers))
            for found, prepared in batch
        ]


def _refuse_blanks(texts: list[str]) -> None:
    if not all(text.strip() for text in texts):
        raise UserError("The comment is blank. Type or paste what the customer wrote.")


def _with_sentiment(found: Prediction, answer: Prediction) -> Prediction:
    label, probabilities = answer.label, answer.probabilities
    return replace(
        found, label=label, probabilities=probabilities, model=answer.model, readable=True
    )


def _neutral_if_no_opinion(found: Prediction) -> Prediction:
    """Neutral is made the likeliest, and positive and negative keep their proportion."""
    if not found.readable:
        share = 1.0
    elif found.kind in NOISE and found.label != "neutral":
        share = 0.51
    else:
        return found
    moved = {label: (1 - share) * chance for label, chance in found.probabilities.items()}
    moved["neutral"] += share
    return replace(found, label="neutral", probabilities=moved)
