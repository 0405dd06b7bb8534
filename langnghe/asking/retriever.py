"""Finds the comments that speak of a question's subject, and the place in each that does."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from db.analysis import passages
from db.analysis.issues import Issue
from db.engines.database import Connection
from langnghe.asking import amounts
from langnghe.asking.meaning import Meaning
from langnghe.asking.question import Question
from sentiment_core import LABELS
from sentiment_core.text.words import CONTRASTS, NEGATIONS, Word, parse

ENOUGH = 0.62
"""Of the subject's weight, the share that a comment must cover to speak of it."""
_BY_ISSUE, _ELSEWHERE = 0.85, 0.45
"""The credit for a concept that only a remark's issue gives, or that stands far from the rest."""
_NEAR, _FAR = 5, 16
_UNLISTED_WEIGHT, _MOST_WEIGHT = 0.7, 5.0
_EVERYWHERE, _FEWEST_EVERYWHERE = 0.12, 30
"""A thing that this share of the comments names is what all of them are about."""
_MOST_READ, _MOST_CHARACTERS = 1500, 90_000
"""Every matching remark is counted, but only so much text is read word by word."""
_DENIED = re.compile(rf" (?:{'|'.join(sorted(NEGATIONS))}|hết|ít|đỡ|khỏi)(?: \w+){{0,3}} $")


class Evidence(NamedTuple):
    """`body[start:end]` of one text."""

    text_id: int
    start: int
    end: int
    covered: float
    score: float
    issue: Issue | None
    """That of the remark there."""
    is_denied: bool = False
    amount: str | None = None


class Found(NamedTuple):
    evidence: list[Evidence]
    """The best first. A text may give several."""
    closest: list[Evidence]
    """Those that cover too little."""
    comments: dict[int, list[tuple[int, int, int]]]
    unspoken: list[str]
    """The concepts that no stored comment has."""


class _Remark(NamedTuple):
    start: int
    end: int
    wording: str
    issue: Issue


class _Term(NamedTuple):
    meaning: Meaning
    weight: float
    texts: set[int]
    """Those with one of its wordings."""


def is_general(connection: Connection, question: Question) -> bool:
    """Whether its subject is at most the thing that the whole workspace is about."""
    total = passages.count_texts(connection)
    return all(
        concept.is_thing and _is_everywhere(len(passages.texts_with(connection, concept.wordings)), total)
        for concept in question.subject
    )


def _is_everywhere(texts: int, total: int) -> bool:
    return texts >= max(_EVERYWHERE * total, _FEWEST_EVERYWHERE)


def _terms(connection: Connection, question: Question) -> Iterator[_Term]:
    total = passages.count_texts(connection)
    with_opposites = question.kind == "whether"
    for concept in question.subject:
        meaning = Meaning(concept, with_opposites)
        texts = passages.texts_with(connection, meaning.wordings)
        weight = min(math.log(1.5 + total / (len(texts) + 1)), _MOST_WEIGHT)
        if concept.is_thing and _is_everywhere(len(texts), total):
            weight /= 8
        yield _Term(meaning, weight * (1 if concept.is_listed else _UNLISTED_WEIGHT), texts)


def retrieve(connection: Connection, question: Question) -> Found:
    terms = list(_terms(connection, question))
    whole = sum(term.weight for term in terms)
    terms = [term._replace(weight=term.weight / whole) for term in terms]
    bounds: dict[int, float] = defaultdict(float)
    for meaning, weight, texts in terms:
        for id in texts | passages.texts_under(connection, meaning.issues):
            bounds[id] += weight
    hopeful = [id for id, bound in bounds.items() if bound >= ENOUGH]
    if not (comments := passages.comments_of(connection, question.filters, hopeful)):
        nearest = sorted(bounds, key=bounds.__getitem__)[-_MOST_READ // 10 :]
        comments = passages.comments_of(connection, question.filters, nearest)
    remarks: dict[int, list[_Remark]] = defaultdict(list)
    for id, *remark in passages.remarks_of(connection, comments):
        remarks[id].append(_Remark(*remark))
    found = {id: list(_skim(question, terms, id, remarks[id])) for id in comments}

    def promise(id: int) -> tuple[float, float, int]:
        return round(bounds[id], 1), max((each.score for each in found[id]), default=0), id

    first = sorted(comments, key=promise, reverse=True)[:_MOST_READ]
    texts, left = passages.bodies(connection, first), _MOST_CHARACTERS
    for id in first:
        stated = list(amounts.stated(question.kind, texts[id].body))
        if left > 0 and (stated or not amounts.is_asked_by(question.kind)):
            left -= len(texts[id].body)
            found[id] = _read(question, terms, id, texts[id], remarks[id], stated, comments[id][0][2])
    ranked = sorted(
        (each for some in found.values() for each in some), key=lambda e: (-e.score, e.text_id)
    )
    return Found(
        [each for each in ranked if each.covered >= ENOUGH],
        [each for each in ranked if each.covered < ENOUGH],
        comments,
        [term.meaning.concept.name for term in terms if not term.texts],
    )


def _is_unwanted(question: Question, side: str) -> bool:
    return question.kind != "whether" and question.side not in ("either", side)


def _skim(
    question: Question, terms: Sequence[_Term], id: int, remarks: Sequence[_Remark]
) -> Iterator[Evidence]:
    """From the stored remarks alone, which is quick."""
    for start, end, wording, issue in () if amounts.is_asked_by(question.kind) else remarks:
        if _is_unwanted(question, issue.label):
            continue
        covered, line, is_denied = 0.0, f" {wording} ", False
        for meaning, weight, texts in terms:
            if hit := next(meaning.find(line), None):
                covered += weight
                is_denied = _is_denied(meaning, hit)
            elif meaning.covers(issue):
                covered += weight * _BY_ISSUE
            elif id in texts:
                covered += weight * (1 if meaning.concept.is_thing else _ELSEWHERE)
        if covered >= ENOUGH:
            yield Evidence(id, start, end, covered, covered / 2, issue, is_denied)


def _is_denied(meaning: Meaning, hit: re.Match[str]) -> bool:
    before = hit.string[max(hit.start() - 30, 0) : hit.start() + 1]
    return bool(_DENIED.search(before)) != meaning.is_opposite(hit[1])


class _Hit(NamedTuple):
    first: int
    last: int
    """These two count words."""
    is_denied: bool


def _hits(meaning: Meaning, words: Sequence[Word], line: str) -> list[_Hit]:
    hits = []
    for hit in meaning.find(line):
        first = line.count(" ", 0, hit.start())
        clause = next(at for at in range(first, -1, -1) if not at or words[at].follows_pause)
        before = " ".join(["", *(word.text for word in words[clause:first]), ""])
        is_denied = bool(_DENIED.search(before)) != meaning.is_opposite(hit[1])
        hits.append(_Hit(first, first + hit[1].count(" "), is_denied))
    return hits


def _read(
    question: Question,
    terms: Sequence[_Term],
    id: int,
    text: passages.Text,
    remarks: Sequence[_Remark],
    stated: Sequence[amounts.Amount],
    sentiment: int,
) -> list[Evidence]:
    """Weighs each remark, stated amount and mention by how much of the subject is close to it."""
    words = parse(text.body)
    if not words:
        return []
    line = " ".join(["", *(word.text for word in words), ""])
    starts = [word.start for word in words]
    # A pause between two words sets them as far apart as three words would.
    places = [0]
    for word in words[1:]:
        places.append(places[-1] + 1 + 3 * (word.follows_pause or word.text in CONTRASTS))
    hits = [_hits(term.meaning, words, line) for term in terms]

    def span(start: int, end: int) -> tuple[int, int]:
        last = max(bisect_left(starts, end) - 1, 0)
        return min(bisect_left(starts, start), last), last

    spots: list[tuple[int, int, Issue | None, str | None]]
    if stated:
        spots = [(*span(start, end), None, name) for start, end, name in stated]
    else:
        spots = [(*span(r.start, r.end), r.issue, None) for r in remarks]
        spots += [
            (hit.first, hit.last, None, None)
            for own in hits
            for hit in own
            if not any(first <= hit.last and hit.first <= last for first, last, *_ in spots)
        ]
    found = []
    for first, last, issue, amount in spots:
        side = issue.label if issue else LABELS[sentiment] if sentiment < len(LABELS) else ""
        if not amount and _is_unwanted(question, side):
            continue
        covered, bonus, is_denied = 0.0, 0.0, False
        for (meaning, weight, _), own in zip(terms, hits, strict=True):
            gaps = {
                max(places[hit.first] - places[last], places[first] - places[hit.last], 0): hit
                for hit in own
            }
            gap = min(gaps, default=None)
            credit = 0.0 if gap is None else _closeness(gap, 0 if issue else _NEAR)
            bonus += 0.1 * weight * credit
            if issue and meaning.covers(issue):
                bonus += 0.2 * weight * credit
                credit = max(credit, _BY_ISSUE)
            if gap is not None and meaning.concept.is_thing:
                credit = 1
            elif gap is not None and gap <= _NEAR:
                is_denied = gaps[gap].is_denied
            covered += weight * credit
        bonus += 0.15 * bool(issue) + 0.05 * min(len(words) / 12, 1) - len(words) / 3000
        bonus -= 0.2 * (text.kind not in ("opinion", "request"))
        if not issue and not amount:
            first, last = _clause(words, first, last)
        start, end = words[first].start, words[last].end
        found.append(Evidence(id, start, end, covered, covered + bonus, issue, is_denied, amount))
    return found


def _closeness(gap: int, free: int) -> float:
    return max(1 - (1 - _ELSEWHERE) * max(gap - free, 0) / (_FAR - _NEAR if free else 5), _ELSEWHERE)


def _clause(words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    earliest, latest = max(first - 2 * _NEAR, 0), min(last + 2 * _NEAR, len(words) - 1)
    while first > earliest and not words[first].follows_pause:
        first -= 1
    while last < latest and not words[last + 1].follows_pause:
        last += 1
    return first, last
