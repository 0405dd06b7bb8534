"""What a model says of texts. It imports no database, so that `predict` starts quickly."""

from dataclasses import asdict

from pydantic import BaseModel, Field

from sentiment_core import Analyzer, Label, Remark, Word
from sentiment_core.results import Kind, Reason


class Classified(BaseModel):
    text: str
    label: Label
    probabilities: dict[Label, float]
    model: str
    kind: Kind
    urgency: float
    reasons: list[Reason]
    remarks: list[Remark]
    readable: bool
    words: list[Word] | None = Field(None, exclude_if=lambda words: words is None)


def classify(analyzer: Analyzer, texts: list[str], explain: bool) -> list[Classified]:
    if explain:
        return [
            Classified(text=text, words=found.words, **asdict(found.prediction))
            for text, found in zip(texts, map(analyzer.explain, texts), strict=True)
        ]
    predictions = zip(texts, analyzer.predict(texts), strict=True)
    return [Classified(text=text, **asdict(prediction)) for text, prediction in predictions]
