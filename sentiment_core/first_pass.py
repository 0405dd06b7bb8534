"""What `compact` finds in comments, and which of them it leaves to a large model."""

import os
from collections.abc import Generator, Sequence
from functools import partial
from typing import NamedTuple

from sentiment_core.models.loading import compact_engine
from sentiment_core.models.threads import in_shares
from sentiment_core.models.workers import workers_of
from sentiment_core.results import Prediction
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.preparation import spaced_words
from sentiment_core.topics.understanding import understand, understand_share

SURE = 0.8
"""From this probability, `hybrid` lets `compact` settle a comment on its own."""
SMALL_CALL = 10_000
"""In characters. A smaller call neither starts workers nor queues for one."""


class LargeModel(NamedTuple):
    """All that a worker process must know of it."""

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


class Passed(NamedTuple):
    found: Prediction
    prepared: str | None
    """The comment as the large model takes it, if that is to be asked."""


def first_pass(
    texts: Sequence[str], large: LargeModel | None
) -> Generator[tuple[str, Passed], None, None]:
    """Each distinct text, as soon as its share is done."""
    work = partial(_pass_share, large)
    if (size := sum(map(len, texts))) <= SMALL_CALL:
        return in_shares(work, texts)
    workers = workers_of(os.getpid())
    workers.expect(size, warm_up=partial(work, ["giao hàng chậm"]))
    return in_shares(lambda share: workers.run(partial(work, share)), texts)


def _pass_share(large: LargeModel | None, texts: list[str]) -> list[Passed]:
    passed = []
    for text, found in zip(texts, understand_share(compact_engine(), texts), strict=True):
        if large and large.is_asked(text, found):
            passed.append(Passed(found, spaced_words(text, large.preparation)))
        else:
            passed.append(Passed(found, None))
    return passed


def is_sure(prediction: Prediction) -> bool:
    return prediction.probabilities[prediction.label] >= SURE


def deferred_share(texts: Sequence[str]) -> float:
    """The share of PhoBERT's work on these texts, by length, that `hybrid` still gives it."""
    its_own = [text for text in texts if not lacks_accents(text)]
    predictions = understand(compact_engine(), its_own)
    deferred = (text for text, p in zip(its_own, predictions, strict=True) if not is_sure(p))
    return sum(map(len, deferred)) / max(1, sum(map(len, its_own)))
