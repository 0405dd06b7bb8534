"""The comments whose label is most worth a person's look."""

import heapq
from collections.abc import Collection
from typing import NamedTuple

from db.team import labels
from db.team.labels import Judged
from langnghe.models.stored_labels import doubt
from langnghe.workspace import Workspace
from sentiment_core.text.spelling import strip_accents

_RECENT, _SHORTLIST = 20_000, 300


class Doubtful(NamedTuple):
    comment: Judged
    against_stars: bool


def _uncertainty(comment: Judged) -> float:
    _, second, first = sorted((comment.negative, comment.neutral, comment.positive))
    return 1 - (first - second)


def _words(text: str) -> frozenset[str]:
    return frozenset(strip_accents(text.lower()).split())


def next_to_review(
    workspace: Workspace, count: int, passed: Collection[int] = ()
) -> list[Doubtful]:
    """In turn one that the model is unsure of and one at odds with its stars, each unlike the
    others and unlike those checked before."""
    with workspace.db.read() as connection:
        recent = labels.latest(connection, _RECENT)
    settled = {c.text for c in recent if c.correction or c.comment_id in passed}
    # A word or two gives a person nothing to go on, and a model little to learn from.
    open_ones = {c.text: c for c in recent if c.text not in settled and len(c.text.split()) > 2}
    at_odds = [comment for comment in open_ones.values() if doubt(comment) > 0.5]
    pools = [
        {c: worth(c) for c in heapq.nlargest(_SHORTLIST, comments, worth)}
        for comments, worth in ((list(open_ones.values()), _uncertainty), (at_odds, doubt))
    ]
    words = {comment: _words(comment.text) for pool in pools for comment in pool}
    likeness = dict.fromkeys(words, 0.0)

    def note(text: str) -> None:
        taken = _words(text)
        for comment, own in words.items():
            likeness[comment] = max(likeness[comment], len(own & taken) / len(own | taken))

    for text in [comment.text for comment in recent if comment.correction][:_SHORTLIST]:
        note(text)
    chosen: list[Doubtful] = []
    while len(chosen) < count and any(pools):
        pool = pools[len(chosen) % 2] or pools[0] or pools[1]
        comment = max(pool, key=lambda c: pool[c] * (1 - likeness[c]) ** 2)
        chosen.append(Doubtful(comment, doubt(comment) > 0.5))
        for each in pools:
            each.pop(comment, None)
        note(comment.text)
    return chosen
