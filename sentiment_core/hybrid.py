"""Which comments `compact` settles on its own when it works in front of a large model."""

from collections.abc import Sequence

from sentiment_core.results import Prediction
from sentiment_core.text.cleaning import lacks_accents

SURE = 0.8


def is_sure(prediction: Prediction) -> bool:
    return prediction.probabilities[prediction.label] >= SURE


def deferred_share(texts: Sequence[str]) -> float:
    """The share of PhoBERT's work on these texts, by length, that `hybrid` still gives it."""
    from sentiment_core.models.loading import compact_engine
    from sentiment_core.topics.understanding import understand

    its_own = [text for text in texts if not lacks_accents(text)]
    predictions = understand(compact_engine(), its_own)
    deferred = (text for text, p in zip(its_own, predictions, strict=True) if not is_sure(p))
    return sum(map(len, deferred)) / max(1, sum(map(len, its_own)))
