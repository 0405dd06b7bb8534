"""Finds the comments that speak of a question's subject, the best first."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from db.analysis import passages
from db.analysis.passages import Counted, Remark
from db.engines.database import Connection
from langnghe.asking import amounts, weighing
from langnghe.asking.meaning import Meaning, importance
from langnghe.asking.question import Question
from langnghe.asking.weighing import Place, Term
from sentiment_core import LABELS

_ENOUGH, _ENOUGH_IF_FAMILIAR = 0.68, 0.56
"""Of the subject's weight, the share that a comment must cover to speak of it. If none does,
though each part is often spoken of, the question is likelier to be wordy than unanswerable."""
_EVERYWHERE, _FEWEST_EVERYWHERE = 0.12, 30
"""A thing that this share of the comments names is what all of them are about."""
_FEW = 5
"""If fewer comments have all of the subject, those that have the core of it are shown too."""
_MOST_FETCHED, _MOST_CHARACTERS, _MOST_CLOSEST = 1500, 45_000, 300
"""Every matching remark is counted, but only so much text is read word by word."""


class Evidence(NamedTuple):
    text_id: int
    place: Place
    score: float
    comments: list[Counted]


class Found(NamedTuple):
    evidence: list[Evidence]
    """The best first. A text may give several."""
    closest: list[Evidence]
    """Where there is little evidence or none, places that cover a part of the subject."""
    unspoken: list[str]
    """The concepts that no stored comment has."""


def terms_of(connection: Connection, question: Question) -> list[Term]:
    """None if the subject is only what the whole workspace is about. The weights add up to 1."""
    total, terms, is_general = passages.count_comments(connection), [], True
    for concept in question.subject:
        meaning = Meaning(concept, with_opposites=question.kind == "whether")
        texts = passages.texts_with(connection, meaning.wordings)
        weight = math.log(1.5 + total / (len(texts) + 2)) * importance(concept, bool(texts))
        if concept.is_thing and len(texts) >= max(_EVERYWHERE * total, _FEWEST_EVERYWHERE):
            weight /= 8
        elif not (question.kind == "money" and concept.topic == "price"):
            is_general = False
        terms.append(Term(meaning, weight, texts))
    return [] if is_general else _shared_out(terms, [term.weight for term in terms])


def _shared_out(terms: Sequence[Term], weights: Sequence[float]) -> list[Term]:
    return [t._replace(weight=w / sum(weights)) for t, w in zip(terms, weights, strict=True)]


def retrieve(connection: Connection, question: Question, terms: list[Term]) -> Found:
    unspoken = [term.meaning.concept.name for term in terms if not term.texts]
    evidence = _search(connection, question, terms, _ENOUGH)
    is_familiar = len(terms) > 2 and all(len(term.texts) >= _FEW for term in terms)
    if not evidence and is_familiar and not amounts.is_asked_by(question.kind):
        evidence = _search(connection, question, terms, _ENOUGH_IF_FAMILIAR)
    if not evidence:
        return Found([], _search(connection, question, terms, 0, _MOST_CLOSEST // 3), unspoken)
    if len({each.text_id for each in evidence}) < _FEW and len(terms) > 1:
        core = max(terms, key=_centrality)
        eased = _shared_out(terms, [term.weight * (1 if term is core else 0.12) for term in terms])
        known = {each.text_id for each in evidence}
        more = _search(connection, question, eased, _ENOUGH, _MOST_CLOSEST)
        return Found(evidence, [each for each in more if each.text_id not in known], unspoken)
    return Found(evidence, [], unspoken)


def _centrality(term: Term) -> float:
    concept = term.meaning.concept
    return bool(term.texts) * term.weight * (1 if concept.is_listed else 0.5)


def _search(
    connection: Connection, question: Question, terms: list[Term], least: float, most: int = 0
) -> list[Evidence]:
    bounds: dict[int, float] = defaultdict(float)
    for meaning, weight, texts in terms:
        for id in texts | passages.texts_under(connection, meaning.issues):
            bounds[id] += weight
    hopeful: Collection[int] = [id for id, bound in bounds.items() if bound >= least]
    if not terms:
        hopeful = passages.latest_texts(connection, question.filters, _MOST_FETCHED)
    elif most:
        hopeful = sorted(hopeful, key=bounds.__getitem__)[-most:]
    wants_amounts, weights = amounts.is_asked_by(question.kind), [term.weight for term in terms]
    sides = [side for side in LABELS if question.wants(side)]
    wanted = weighing.sought(terms, least)
    stored = passages.remarks_of(connection, () if wants_amounts else hopeful, sides, wanted)
    skimmed = [
        (id, place, covered)
        for id, place in weighing.skim(terms, stored)
        if (covered := sum(map(mul, weights, place.credits))) >= least
    ]
    promise = {id: covered for id, _, covered in sorted(skimmed, key=itemgetter(2))}
    order = sorted(hopeful, key=lambda id: (bounds[id], promise.get(id, 0), id), reverse=True)
    comments = passages.comments_of(connection, question.filters, promise)
    first: list[int] = []
    for start in range(0, len(order), 2 * _MOST_FETCHED):
        some = order[start : start + 2 * _MOST_FETCHED]
        comments |= passages.comments_of(connection, question.filters, set(some) - promise.keys())
        first += [id for id in some if id in comments]
        if len(first) >= _MOST_FETCHED:
            break
    chosen = dict(_to_read(connection, question, first[:_MOST_FETCHED]))
    remarks: dict[int, list[Remark]] = defaultdict(list)
    for remark in passages.remarks_of(connection, chosen, LABELS, None):
        remarks[remark.text_id].append(remark)
    found = [
        Evidence(id, place, covered + place.merit, comments[id])
        for id, place, covered in skimmed
        if id in comments and id not in chosen and place.issue and place.issue.label in sides
    ]
    for id, (body, kind, stated) in chosen.items():
        sentiment = (*LABELS, None)[comments[id][0].sentiment]
        for place in weighing.read(terms, body, remarks[id], stated):
            covered = sum(map(mul, weights, place.credits)) if terms else 1
            side = place.issue.label if place.issue else sentiment
            if covered >= least and question.wants(side):
                score = covered + place.merit - 0.2 * (kind not in ("opinion", "request"))
                score += 0.12 * bool(place.issue) + 0.05 * (side == sentiment)
                score += 0.15 * question.has_unit_of(place.amount)
                found.append(Evidence(id, place, score, comments[id]))
    return _ranked(found)


def _to_read(
    connection: Connection, question: Question, ids: Sequence[int]
) -> Iterator[tuple[int, tuple[str, str, list[amounts.Amount]]]]:
    """The first of these texts, each with its kind and the amounts that it states."""
    texts, left = passages.bodies(connection, ids), _MOST_CHARACTERS
    for id in ids:
        body, kind = texts[id]
        stated = list(amounts.stated(question.kind, body))
        if stated or not amounts.is_asked_by(question.kind):
            yield id, (body, kind, stated)
            if (left := left - len(body)) < 0:
                return


def _ranked(evidence: list[Evidence]) -> list[Evidence]:
    """A remark on the topic that most of the others are on is seldom a false match."""
    topics = Counter(each.place.issue.topic for each in evidence if each.place.issue)
    bonus = {topic: 0.15 * count / topics.total() for topic, count in topics.items()}
    return sorted(
        evidence,
        key=lambda e: (-e.score - (bonus[e.place.issue.topic] if e.place.issue else 0), -e.text_id),
    )
