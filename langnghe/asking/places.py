"""The parts of a comment that may answer a question: remarks, other clauses and amounts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from db.analysis.issues import Issue
from db.analysis.passages import Remark
from langnghe.asking import amounts
from langnghe.asking.vocabulary import vocabulary
from sentiment_core import Label
from sentiment_core.text.words import search_words

_CLAUSE = re.compile(r"\w[^\s,.;!?]*(?: +[^\s,.;!?]+){0,13}")
"""Many customers use no punctuation, so a clause also ends after 14 words."""
_BEFORE, _AFTER = 6, 5
"""The syllables around an amount that tell what it is an amount of."""
_REACH = 70
"""In characters, enough to hold them."""


class Place(NamedTuple):
    text_id: int
    sentiment: Label | None
    """The whole text's."""
    start: int
    end: int
    wording: str
    """In standard spelling."""
    issue: Issue | None = None
    """A remark's."""
    amount: amounts.Amount | None = None

    @property
    def side(self) -> Label | None:
        return self.issue.label if self.issue else self.sentiment


def places_in(
    id: int, sentiment: Label | None, body: str, remarks: Sequence[Remark]
) -> Iterator[Place]:
    """In order. With no body, only the remarks."""
    start = 0
    for remark in [*remarks, None]:
        for clause in _CLAUSE.finditer(body, start, remark.start if remark else len(body)):
            yield Place(id, sentiment, *clause.span(), " ".join(search_words(clause[0])))
        if remark:
            yield Place(id, sentiment, *remark)
            start = remark.end


def amounts_in(id: int, sentiment: Label | None, body: str, kind: str) -> Iterator[Place]:
    cut = vocabulary().cut
    for amount in amounts.stated(kind, body):
        before = search_words(body[max(amount.start - _REACH, 0) : amount.start])
        after = search_words(body[amount.end : amount.end + _REACH])
        # Words stay whole, or "hoàn hảo" (perfect) could end as "hoàn" (refund).
        first = min((at for at, end, _ in cut(before) if end > len(before) - _BEFORE), default=0)
        last = max((end for at, end, _ in cut(after) if at < _AFTER), default=0)
        around = [*before[first:], *search_words(body[amount.start : amount.end]), *after[:last]]
        yield Place(id, sentiment, amount.start, amount.end, " ".join(around), amount=amount)
