"""Whole comments that tell an incident's story, which often runs across several issues."""

from collections import Counter
from itertools import pairwise

from db.analysis.filters import Filters
from db.reviews import comments
from db.reviews.spacing import single_spaced
from langnghe.workspace import Workspace
from sentiment_core.text.words import search_words

LONGEST = 170
_CANDIDATES = 80
# A long comment shares more by its length alone, but a short one tells less.
_LENGTH_PENALTY, _SHORT_PAIRS = 0.3, 8


def choose(workspace: Workspace, filters: Filters, most: int) -> list[str]:
    """Each has most of the word pairs that the others repeat and no earlier one has said."""
    with workspace.db.read() as connection:
        found = comments.page(connection, filters, "newest", _CANDIDATES)
    pairs = {single_spaced(c.text): set(pairwise(search_words(c.text))) for c in found}
    uses = Counter(pair for its_own in pairs.values() for pair in its_own)

    def worth(text: str) -> tuple[bool, float]:
        shared = sum(max(uses[pair] - 1, 0) for pair in pairs[text])
        return len(text) <= LONGEST, shared / max(len(pairs[text]), _SHORT_PAIRS) ** _LENGTH_PENALTY

    chosen: list[str] = []
    while pairs and len(chosen) < most:
        best = max(pairs, key=worth)
        if chosen and not worth(best)[1]:
            break
        chosen.append(best)
        for pair in pairs.pop(best):
            uses[pair] = 0
    return chosen
