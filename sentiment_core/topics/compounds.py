"""Keeps a remark from beginning or ending inside a word of two syllables, as in "vận | chuyển"."""

from functools import cache
from pathlib import Path

from sentiment_core.text.cleaning import Token

PAIRS_FILE = Path(__file__).with_suffix(".txt")
"""Syllables that labelled remarks hardly ever part, as `recipes.compact.compounds` finds them."""


@cache
def _pairs() -> frozenset[str]:
    return frozenset(PAIRS_FILE.read_text(encoding="utf-8").splitlines())


def whole(spans: list[range], words: list[Token]) -> list[range]:
    """Each span with the other half of any word that it cuts, unless another span has that."""

    def joins(at: int) -> bool:
        return f"{words[at - 1].text} {words[at].text}" in _pairs()

    mended: list[range] = []
    limits = [span.start for span in spans[1:]] + [len(words)]
    for span, limit in zip(spans, limits, strict=False):
        start = span.start - (span.start > (mended[-1].stop if mended else 0) and joins(span.start))
        mended.append(range(start, span.stop + (span.stop < limit and joins(span.stop))))
    return mended
