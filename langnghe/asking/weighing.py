"""How much of a question's subject each place in one comment covers."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from db.analysis.issues import Issue
from db.analysis.passages import Remark, Sought
from langnghe.asking.amounts import Amount
from langnghe.asking.meaning import Meaning
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import CONTRASTS, Word, parse

_BY_ISSUE, _ELSEWHERE = 0.85, 0.45
"""The credit for a concept that only a remark's issue gives, or that stands far from the rest."""
_PAUSE, _NEAR, _FADING = 3, 5, 8
"""In words: what a pause counts for, what is still beside a mention, and how credit fades."""
_LONGEST_CLAUSE = 10


class Term(NamedTuple):
    meaning: Meaning
    weight: float
    texts: set[int]
    """Those with one of its wordings."""


class Place(NamedTuple):
    """`body[start:end]`: a remark, a stated amount, or a clause that mentions the subject."""

    start: int
    end: int
    credits: list[float]
    """From 0 to 1, for each term."""
    merit: float
    """Tells apart the places that cover as much."""
    issue: Issue | None
    is_denied: bool
    amount: Amount | None = None


class _Hit(NamedTuple):
    first: int
    last: int
    """These two count words."""
    is_denied: bool
    exactness: float


def sought(terms: Sequence[Term], least: float) -> Sought | None:
    """What a remark must have to cover this much; None if the rest of its comment could do."""
    telling = [term for term in terms if not term.meaning.concept.is_thing]
    without = 1 - (1 - _ELSEWHERE) * sum(term.weight for term in telling)
    if without >= least or any(term.meaning.is_loose for term in telling):
        return None
    forms = {form for t in telling for w in t.meaning.wordings for form in (w, strip_accents(w))}
    return Sought(
        [form for form in forms if not any(other in form for other in forms - {form})],
        [issue for term in telling for issue in term.meaning.issues],
        [topic for term in telling if (topic := term.meaning.concept.topic)],
    )


def skim(
    terms: Sequence[Term], remarks: Iterable[Remark], least: float
) -> Iterator[tuple[int, Place, float]]:
    """From the stored remarks alone, which is quick. With the share that each covers."""

    @cache
    def weigh(wording: str, issue: Issue, *are_there: bool) -> tuple[list[float], bool, float]:
        credits, line, is_denied = [], f" {wording} ", False
        for (meaning, *_), is_there in zip(terms, are_there, strict=True):
            if is_there and (hit := next(meaning.find(line), None)):
                credits.append(1.0)
                is_denied |= meaning.is_denied(line[: hit.start() + 1], hit[1])
            elif meaning.covers(issue):
                credits.append(_BY_ISSUE)
            else:
                credits.append(is_there * (1 if meaning.concept.is_thing else _ELSEWHERE))
        return credits, is_denied, sum(map(mul, weights, credits))

    having, weights = [term.texts for term in terms], [term.weight for term in terms]
    for id, start, end, wording, issue in remarks:
        credits, is_denied, covered = weigh(wording, issue, *[id in texts for texts in having])
        if covered >= least:
            yield id, Place(start, end, credits, -0.3, issue, is_denied), covered


def read(
    terms: Sequence[Term], body: str, remarks: Sequence[Remark], stated: Sequence[Amount]
) -> Iterator[Place]:
    """Word by word. Where amounts are stated, only they are weighed."""
    if not (words := parse(body)):
        return
    starts = [word.start for word in words]
    places = [*accumulate(1 + _PAUSE * (w.follows_pause or w.text in CONTRASTS) for w in words)]
    line = " ".join(["", *(word.text for word in words), ""])
    hits = [list(_hits(term.meaning, words, line)) for term in terms]

    def span(start: int, end: int) -> tuple[int, int]:
        last = max(bisect_left(starts, end) - 1, 0)
        return min(bisect_left(starts, start), last), last

    def weigh(first: int, last: int, issue: Issue | None, amount: Amount | None) -> Place:
        credits, is_denied = [], False
        merit = 0.04 * min(len(words) / 12, 1) - len(words) / 3000 - max(last - first - 9, 0) / 100
        for (meaning, weight, _), own in zip(terms, hits, strict=True):
            gaps = [
                max(places[h.first] - places[last], places[first] - places[h.last]) for h in own
            ]
            credit, is_covered = 0.0, issue is not None and meaning.covers(issue)
            if own:
                gap, hit = min(zip(gaps, own, strict=True), key=lambda near: max(near[0], 0))
                fading = max(gap - (0 if issue else _NEAR), 0) / (_NEAR if issue else _FADING)
                credit = 1 - (1 - _ELSEWHERE) * min(fading, 1)
                merit += weight * (0.25 * hit.exactness + 0.2 * is_covered + 0.2 / max(gap, 1))
                is_denied |= hit.is_denied and gap <= _NEAR
                credit = 1 if meaning.concept.is_thing else credit
            credits.append(max(credit, _BY_ISSUE * is_covered))
        if not issue and not amount:
            first, last = _clause(words, first, last)
        start, end = amount[:2] if amount else (words[first].start, words[last].end)
        return Place(start, end, credits, merit, issue, is_denied, amount)

    if stated:
        yield from (weigh(*span(*amount[:2]), None, amount) for amount in stated)
        return
    spans = [span(remark.start, remark.end) for remark in remarks]
    yield from (weigh(*at, each.issue, None) for at, each in zip(spans, remarks, strict=True))
    for own in hits:
        for hit in own:
            if not any(first <= hit.last and hit.first <= last for first, last in spans):
                yield weigh(hit.first, hit.last, None, None)


def _hits(meaning: Meaning, words: Sequence[Word], line: str) -> Iterator[_Hit]:
    for hit in meaning.find(line):
        first, said = line.count(" ", 0, hit.start()), hit[1]
        before = " ".join(
            ["", *(w.text for w in words[_clause(words, first, first)[0] : first]), ""]
        )
        last = first + said.count(" ")
        yield _Hit(first, last, meaning.is_denied(before, said), meaning.exactness(said))


def _clause(words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    earliest, latest = max(first - _LONGEST_CLAUSE, 0), min(last + _LONGEST_CLAUSE, len(words) - 1)
    while first > earliest and not words[first].follows_pause:
        first -= 1
    while last < latest and not words[last + 1].follows_pause:
        last += 1
    return first, last
