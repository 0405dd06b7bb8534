"""The one door to every model."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sentiment_core.errors import UserError
from sentiment_core.hybrid import SURE, is_sure
from sentiment_core.results import Explanation, Prediction, Progress
from sentiment_core.text.cleaning import lacks_accents

if TYPE_CHECKING:
    from sentiment_core.models.engine import Engine


class Analyzer:
    """Classifies and explains comments. One instance can be shared between threads."""

    def __init__(self, name: str, main: Engine, compact: Engine, is_hybrid: bool) -> None:
        self.name = name
        self.version = main.version
        """Changes whenever the same text could get another score."""
        if is_hybrid or main.checkpoint.needs_accents:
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
        settled = self._settled_by_compact(texts)
        rest = iter(self._main.predict([t for at, t in enumerate(texts) if at not in settled]))
        return [settled.get(at) or next(rest) for at in range(len(texts))]

    def explain(self, text: str) -> Explanation:
        """Explained by the model that answers it."""
        from sentiment_core.explanation import explain

        return explain(self._compact if self._settled_by_compact([text]) else self._main, text)

    def _settled_by_compact(self, texts: list[str]) -> dict[int, Prediction]:
        if not all(text.strip() for text in texts):
            raise UserError("The comment is blank. Type or paste what the customer wrote.")
        # A model that was taught only accented text misreads one such comment in five.
        needs_accents = self._main.checkpoint.needs_accents
        unaccented = {at for at, text in enumerate(texts) if needs_accents and lacks_accents(text)}
        asked = range(len(texts)) if self._is_hybrid else sorted(unaccented)
        answers = zip(asked, self._compact.predict([texts[at] for at in asked]), strict=True)
        return {at: answer for at, answer in answers if at in unaccented or is_sure(answer)}
