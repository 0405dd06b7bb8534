"""Finds the comments that speak of a question's subject, the best first."""

import math
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from db.analysis import passages, topics
from db.analysis.filters import Filters
from db.analysis.passages import Counted
from db.engines.database import Connection
from db.reviews.comments import count
from langnghe.asking import amounts, matching
from langnghe.asking.matching import Sought
from langnghe.asking.places import Place, amounts_in, places_in
from langnghe.asking.question import Question
from langnghe.asking.subject import Term
from langnghe.asking.vocabulary import UNKNOWN, Floats, vocabulary
from sentiment_core import LABELS

_COUNTED, _CLOSE = 0.48, 0.15
"""The chance of being on the point that a place needs to be counted, and to be shown as close."""
_BESIDE = 0.2
"""A place that is this far below its text's best only stands beside the subject."""
_ALIKE, _RELATED, _MOST_RELATED = 0.78, 0.6, 20
"""How like a term the other words must be that are looked for in the index."""
_ALIKE_CREDIT, _RELATED_CREDIT = 0.75, 0.375
_VERDICT = 0.75
"""A verdict weighs less than what it is passed on, as it is put in more ways."""
_HOPEFUL = 0.55
"""A text is looked at if it covers this share of what the best one covers."""
_EVERYWHERE, _FEWEST_EVERYWHERE = 0.12, 30
"""A thing that this share of the comments names is what all of them are about."""
_MOST_FETCHED, _MOST_CHARACTERS = 1500, 45_000
"""Every matching remark is counted, but only so much other text is read."""


class Evidence(NamedTuple):
    place: Place
    score: float
    comments: list[Counted]


class Found(NamedTuple):
    evidence: list[Evidence]
    """The best first. A text may give several."""
    closest: list[Evidence]
    """Too unlikely to be counted."""
    lacking: list[str]
    """The terms that none of the evidence has; if there is none, those that no comment has."""


def sought_in(connection: Connection, subject: Sequence[Term]) -> list[Sought]:
    """None if the subject is only what the whole workspace is about. Rare terms weigh most."""
    total, found = count(connection, Filters()), []
    is_telling = False
    for term in subject:
        in_texts = _in_texts(connection, term)
        uses = int((in_texts > _RELATED_CREDIT).sum())
        is_everywhere = uses >= max(_EVERYWHERE * total, _FEWEST_EVERYWHERE)
        is_telling |= not (is_everywhere and (term.role == "thing" or term.words[0].id == UNKNOWN))
        rarity = math.log(1.5 + total / (uses + 2))
        found.append(
            Sought(
                term,
                rarity
                * term.sureness
                * (_VERDICT if term.words[0].side else 1)
                * vocabulary().loudness(term.words[0]),
                in_texts,
            )
        )
    whole = sum(each.weight for each in found)
    return [each._replace(weight=each.weight / whole) for each in found] if is_telling else []


def _in_texts(connection: Connection, term: Term) -> Floats:
    nearest = dict(islice(vocabulary().nearest(term.words, _RELATED).items(), _MOST_RELATED))
    own = vocabulary().spellings(term.words)
    alike = [word for word in nearest if nearest[word] >= _ALIKE and word not in own]
    related = [word for word in nearest if nearest[word] < _ALIKE]
    found = np.zeros(topics.last_text_id(connection) + 1, np.float32)
    for wordings, credit in ((related, _RELATED_CREDIT), (alike, _ALIKE_CREDIT), (own, 1)):
        found[list(passages.texts_with(connection, wordings))] = credit
    return found


def candidates(
    connection: Connection, question: Question, sought: Sequence[Sought]
) -> tuple[list[Place], dict[int, list[Counted]]]:
    """The places of the texts that have enough of the subject, and those texts' comments."""
    if sought:
        covered = np.sum([each.weight * each.in_texts for each in sought], axis=0)
        ids = np.lexsort([np.arange(len(covered)), covered])[::-1][: np.count_nonzero(covered)]
        order = ids.tolist()
    else:
        order = passages.latest_texts(connection, question.filters, _MOST_FETCHED)
    comments = passages.comments_of(connection, question.filters, order)
    order = [id for id in order if id in comments]
    bodies = passages.bodies(connection, order[:_MOST_FETCHED])
    sentiments = {id: (*LABELS, None)[own[0].sentiment] for id, own in comments.items()}
    if amounts.is_asked_by(question.kind):
        stated = (amounts_in(id, sentiments[id], bodies[id], question.kind) for id in bodies)
        return list(chain(*stated)), comments
    lengths = np.cumsum([len(bodies[id]) for id in order[:_MOST_FETCHED]])
    read = {id: bodies[id] for id in order[: np.count_nonzero(lengths < _MOST_CHARACTERS) or 1]}
    hopeful = [id for id in order if id in read or covered[id] >= _HOPEFUL * covered[order[0]]]
    remarks = passages.remarks_of(connection, hopeful)
    places = (places_in(id, sentiments[id], read.get(id, ""), remarks[id]) for id in hopeful)
    return list(chain(*places)), comments


def retrieve(connection: Connection, question: Question, sought: Sequence[Sought]) -> Found:
    places, comments = candidates(connection, question, sought)
    scored = list(zip(places, matching.chances(question, sought, places), strict=True))
    best = {place.text_id: chance for place, chance in sorted(scored, key=lambda pair: pair[1])}
    found = [
        Evidence(place, chance, comments[place.text_id])
        for place, chance in scored
        if chance >= max(_CLOSE, best[place.text_id] - _BESIDE) and question.wants(place.side)
    ]
    found.sort(key=lambda each: (each.score, each.place.text_id), reverse=True)
    counted = sum(each.score >= _COUNTED for each in found)
    # With no answer, what no comment at all has is the likeliest reason.
    texts = [each.place.text_id for each in found[:counted]] or slice(None)
    lacking = [
        term.name
        for term, _, in_texts in sought
        if in_texts[texts].max() <= _RELATED_CREDIT and not (counted and term.role == "everyday")
    ]
    return Found(found[:counted], found[counted:], lacking)
