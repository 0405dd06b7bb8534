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
from langnghe.asking.glossary import Concept
from langnghe.asking.meaning import Meaning, importance, is_turn_of_phrase
from langnghe.asking.question import Question
from langnghe.asking.weighing import Place, Term
from sentiment_core import LABELS

_ENOUGH = 0.68
"""Of the subject's weight, the share that a comment must cover to speak of it."""
_OPTIONAL = 0.35
"""The weight of a word that a comment need not have. A needed one has from 1 to 9."""
_EVERYWHERE, _FEWEST_EVERYWHERE = 0.12, 30
"""A thing that this share of the comments names is what all of them are about."""
_BY_CHANCE, _COMMENTS_A_CHANCE = 2, 150
"""Among so many comments, one seems to speak of almost anything, up to this many in all."""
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
    left_out: list[str]
    """Those that the evidence need not have, as no comment had all of the subject."""


def terms_of(connection: Connection, question: Question) -> list[Term]:
    """None if the subject is only what the whole workspace is about. The weights add up to 1."""
    total, is_whether = passages.count_comments(connection), question.kind == "whether"
    texts = {
        concept: passages.texts_with(connection, Meaning(concept, is_whether).wordings)
        for concept in question.subject
    }
    everywhere = max(_EVERYWHERE * total, _FEWEST_EVERYWHERE)
    telling = [
        concept
        for concept, own in texts.items()
        if not (_may_be_everywhere(concept) and len(own) >= everywhere)
        and (concept.is_listed or not concept.is_implied or (own and len(texts) == 1))
    ]
    if all(question.kind == "money" and concept.topic == "price" for concept in telling):
        return []
    # What is often left unsaid is needed only where the question has little else.
    needed = [concept for concept in telling if not concept.is_implied]
    if all(concept.is_thing for concept in needed):
        needed = telling
    terms = []
    for concept, own in texts.items():
        weight = _OPTIONAL if concept in telling else _OPTIONAL / 3
        if concept in needed:
            weight = math.log(1.5 + total / (len(own) + 2)) * importance(concept, bool(own))
            concept = concept._replace(is_implied=False)
        terms.append(Term(Meaning(concept, is_whether), weight, own))
    return _only(terms, terms)


def _may_be_everywhere(concept: Concept) -> bool:
    """A name of several words is a person's, a place's or a make's, and not the seller's own."""
    return concept.is_thing and (concept.is_listed or " " not in concept.name)


def _only(kept: Sequence[Term], terms: Sequence[Term]) -> list[Term]:
    """The other terms then do little more than order the comments."""
    weights = [term.weight * (1 if term in kept else 0.08) for term in terms]
    return [t._replace(weight=w / sum(weights)) for t, w in zip(terms, weights, strict=True)]


def retrieve(connection: Connection, question: Question, terms: list[Term]) -> Found:
    needed = [term for term in terms if not term.meaning.concept.is_implied]
    unspoken = [term.meaning.concept.name for term in needed if not term.texts]
    evidence, kept = _search(connection, question, terms, _ENOUGH), needed
    if _is_chance(connection, evidence, kept) and len(kept := _core(needed)) < len(needed):
        evidence = _search(connection, question, _only(kept, terms), _ENOUGH)
    if _is_chance(connection, evidence, kept):
        return Found([], _search(connection, question, terms, 0, _MOST_CLOSEST // 3), unspoken, [])
    known, closest = {each.text_id for each in evidence}, []
    if len(known) < _FEW and len(terms) > 1:
        is_whether = question.kind == "whether"
        if is_whether or len(core := _core(needed)) == len(kept):
            core = [max(needed, key=lambda term: _centrality(term, is_whether))]
        more = _search(connection, question, _only(core, terms), _ENOUGH, _MOST_CLOSEST)
        closest = [each for each in more if each.text_id not in known]
    left_out = [term.meaning.concept.name for term in needed if term not in kept]
    return Found(evidence, closest, unspoken, left_out)


def _is_chance(connection: Connection, evidence: Sequence[Evidence], terms: Sequence[Term]) -> bool:
    """A comment or two among hundreds answer only if one has the question's own rare words."""
    ids = {each.text_id for each in evidence[:_MOST_CLOSEST]}
    if len(ids) > min(passages.count_comments(connection) // _COMMENTS_A_CHANCE, _BY_CHANCE):
        return False
    for term in [term for term in terms if len(term.texts) < 2 * _FEW]:
        ids &= passages.texts_with(connection, term.meaning.concept.name.split(" / "))
    return not ids


def _core(terms: Sequence[Term]) -> list[Term]:
    """Without the verdicts and the unlisted words, which customers put in many other ways.

    A verdict that hardly anyone gives stays, as do several words that hardly anyone uses: they
    are likelier to be the very thing that the comments do not speak of.
    """
    loose = [term for term in terms if is_turn_of_phrase(term.meaning.concept)]
    rare = [term for term in loose if len(term.texts) < _FEW]
    core = [
        term
        for term in terms
        if (term not in loose or (term in rare and len(rare) > 1))
        and not (term.meaning.concept.side and len(term.texts) >= _FEW)
    ]
    others = [term for term in terms if term not in core]
    if others and all(term.meaning.concept.is_thing for term in core):
        core.append(max(others, key=_centrality))
    return core


def _centrality(term: Term, is_whether: bool = False) -> float:
    """A yes-or-no question turns on its verdict."""
    concept = term.meaning.concept
    sureness = 2 if is_whether and concept.side else 1 if concept.is_listed else 0.5
    return bool(term.texts) * term.weight * sureness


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
    skimmed = list(weighing.skim(terms, stored, least))
    promise = {id: covered for id, _, covered in sorted(skimmed, key=itemgetter(2))}
    order = sorted(hopeful, reverse=True)
    for merit in (defaultdict(float, promise), bounds):
        order.sort(key=merit.__getitem__, reverse=True)
    comments = passages.comments_of(connection, question.filters, promise)
    first: list[int] = []
    for start in range(0, len(order), 2 * _MOST_FETCHED):
        some = order[start : start + 2 * _MOST_FETCHED]
        comments |= passages.comments_of(connection, question.filters, set(some) - promise.keys())
        first += [id for id in some if id in comments]
        if len(first) >= _MOST_FETCHED:
            break
    share = 3 if len(promise) > 2 * _MOST_FETCHED else 1  # The remarks have filled the answer.
    chosen = dict(
        _to_read(
            connection, question, first[: _MOST_FETCHED // share or 1], _MOST_CHARACTERS // share
        )
    )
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
    connection: Connection, question: Question, ids: Sequence[int], left: int
) -> Iterator[tuple[int, tuple[str, str, list[amounts.Amount]]]]:
    """The first of these texts, each with its kind and the amounts that it states."""
    texts = passages.bodies(connection, ids)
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
    evidence.sort(key=itemgetter(0), reverse=True)
    return sorted(
        evidence, key=lambda e: -e.score - (bonus[e.place.issue.topic] if e.place.issue else 0)
    )
