"""All that is done to comments before a large model sees them. A worker process can do it."""

from typing import NamedTuple

from sentiment_core.hybrid import is_sure
from sentiment_core.models.loading import compact_engine
from sentiment_core.results import Prediction
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.preparation import spaced_words
from sentiment_core.topics.understanding import understand_share


class LargeModel(NamedTuple):
    """What decides which comments it is asked about, and in what form."""

    preparation: str
    needs_accents: bool
    is_hybrid: bool

    def is_asked(self, text: str, found: Prediction) -> bool:
        if not found.readable:  # Someone else's model may know the language.
            return self.preparation == "as-written"
        if self.is_hybrid and is_sure(found):
            return False
        # A model that was taught only accented text misreads one such comment in five.
        return not (self.needs_accents and lacks_accents(text))


def first_pass(texts: list[str], large: LargeModel | None) -> list[tuple[Prediction, str | None]]:
    """What `compact` finds in each, and the large model's words if it is to be asked."""
    passed: list[tuple[Prediction, str | None]] = []
    for text, found in zip(texts, understand_share(compact_engine(), texts), strict=True):
        if large and large.is_asked(text, found):
            passed.append((found, spaced_words(text, large.preparation)))
        else:
            passed.append((found, None))
    return passed
