"""The one door to every model."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from sentiment_core.errors import UserError
from sentiment_core.hybrid import SURE, is_sure
from sentiment_core.results import NOISE, Explanation, Prediction, Progress
from sentiment_core.text.cleaning import lacks_accents

if TYPE_CHECKING:
    from sentiment_core.models.engine import Engine


class Analyzer:
    """Classifies and explains comments. One instance can be shared between threads."""

    def __init__(self, name: str, main: Engine, compact: Engine, is_hybrid: bool) -> None:
        self.name = name
        self.version = main.version
        """Changes whenever the same text could get another score."""
        if main is not compact:
            self.version += f"+{compact.version[:6]}" + (f"@{SURE}" if is_hybrid else "")
        self._main, self._compact, self._is_hybrid = main, compact, is_hybrid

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
        if isinstance(texts, str):
            raise TypeError("predict takes a list of texts: write predict([text])")
        texts = list(texts)
        found = self._understood(texts)
        asked = [at for at, text in enumerate(texts) if self._asks_main(text, found[at])]
        answers = dict(zip(asked, self._main.predict([texts[at] for at in asked]), strict=True))
        return [self._joined(each, answers.get(at)) for at, each in enumerate(found)]

    def explain(self, text: str) -> Explanation:
        """Explained by the model that answers it."""
        from sentiment_core.explanation import explain

        [found] = self._understood([text])
        asks_main = self._asks_main(text, found)
        explained = explain(self._main if asks_main else self._compact, text)
        prediction = self._joined(found, explained.prediction if asks_main else None)
        return Explanation(prediction, explained.words if prediction.readable else [])

    def _understood(self, texts: list[str]) -> list[Prediction]:
        from sentiment_core.topics.understanding import understand

        if not all(text.strip() for text in texts):
            raise UserError("The comment is blank. Type or paste what the customer wrote.")
        return understand(self._compact, texts)

    def _asks_main(self, text: str, found: Prediction) -> bool:
        if self._main is self._compact:
            return False
        if not found.readable:  # Someone else's model may know the language.
            return self._main.checkpoint.preparation == "as-written"
        # A model that was taught only accented text misreads one such comment in five.
        if self._main.checkpoint.needs_accents and lacks_accents(text):
            return False
        return not (self._is_hybrid and is_sure(found))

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


def _toward_neutral(found: Prediction, share: float) -> Prediction:
    """The label stays the likeliest, and positive and negative keep their proportion."""
    moved = {label: (1 - share) * chance for label, chance in found.probabilities.items()}
    moved["neutral"] += share
    return replace(found, label="neutral", probabilities=moved)
