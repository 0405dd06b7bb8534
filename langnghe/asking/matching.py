"""How likely each place is to be on a question's point."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from db.analysis.issues import Issue
from langnghe.asking.places import Place
from langnghe.asking.question import Question
from langnghe.asking.subject import Term
from langnghe.asking.vocabulary import UNKNOWN, Floats, unit, vocabulary
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words
from sentiment_core.topics import catalogue

WEIGHTS = {
    "base": -4.6,
    "meaning": 2.47,
    "terms near": 1.83,
    "terms in text": 2.66,
    "agrees": 0.59,
    "issue": 1.41,
    "text length": -0.19,
    "unit": 1.4,
}
"""Of a logistic regression on judged answers. `benchmarks.asking.fitting` fits them anew."""
_UNRELATED = 0.1


class Sought(NamedTuple):
    """A term, with what the stored comments say of it."""

    term: Term
    weight: float
    """Its share of the subject."""
    in_texts: Floats
    """By text id, from 0 to 1: how like it the text's nearest word is."""


def _has(term: Term, lines: Sequence[str]) -> NDArray[np.bool_]:
    """Accents are optional, but never exchanged: "hỏng" is found as "hong", and not as "hồng"."""
    found = np.zeros(len(lines), bool)
    for said in vocabulary().spellings(term.words):
        own, bare = f" {said} ", f" {strip_accents(said)} "
        found |= [own in line or (line.isascii() and bare in line) for line in lines]
    return found


def _compared(terms: Sequence[Term], lines: Sequence[str]) -> tuple[Floats, Floats]:
    """Each line's direction, and from 0 to 1 how well it has each term."""
    known = vocabulary()
    ids = [[UNKNOWN, *known.ids(line)] for line in lines]
    words, starts = np.fromiter(chain(*ids), int), np.cumsum([0, *map(len, ids)])
    shape = len(lines), len(known.words)
    bags = sparse.csr_array((np.ones(len(words), np.float32), words, starts), shape)
    likeness = np.array([known.likeness(term.words) for term in terms]).T
    nearest = np.maximum.reduceat(likeness[words], starts[:-1]) ** 2
    literal = np.array([_has(term, lines) for term in terms]).T
    # Where nothing near it was found, a known word is only part of another: "giá" in "đánh giá".
    is_accented = np.array([not line.isascii() for line in lines])[:, None]
    literal &= ~(is_accented & likeness.any(axis=0) & (nearest < _UNRELATED))
    return unit(bags @ known.vectors), np.maximum(nearest, literal)


def signs(
    question: Question, sought: Sequence[Sought], places: Sequence[Place]
) -> dict[str, NDArray[Any]]:
    """What `WEIGHTS` weigh. The places of one text must stand together, in their order."""
    known, terms = vocabulary(), [each.term for each in sought]
    weights = np.array([each.weight for each in sought], np.float32)
    directions = [known.directions[[word.id for word in term.words]].mean(0) for term in terms]
    subject = unit(weights @ directions)
    names = weights * ~np.any(directions, axis=1)  # With no vector, only the word itself will do.

    @cache
    def likeness_of(issue: Issue | None) -> float:
        """By its own name or its topic's, as a wrong colour is a fault of delivery."""
        if not issue:
            return 0.0
        listed = catalogue.issues().get(issue.code)
        own = known.ids(" ".join(search_words(listed.vi if listed else "")))
        topic = [word.id for word in known.split(issue.topic.split("_"), is_english=True)]
        return max(float(unit(known.vectors[ids].sum(0)) @ subject) for ids in (own, topic))

    lines: dict[str, int] = {}
    rows = [lines.setdefault(f" {place.wording} ", len(lines)) for place in places]
    vectors, here = _compared(terms, list(lines))
    here, texts = here[rows], np.array([place.text_id for place in places])
    beside = [np.roll(here, by, 0) * (np.roll(texts, by) == texts)[:, None] for by in (1, -1)]
    near = np.max([here, *beside], axis=0)
    in_text = np.maximum(near, np.array([each.in_texts[texts] for each in sought]).T)
    ends = {place.text_id: place.end for place in places}
    return {
        "base": np.ones(len(places)),
        "meaning": (vectors @ subject)[rows] * (1 - names.sum()) + here @ names,
        "terms near": near @ weights,
        "terms in text": in_text @ weights,
        # A remark is least often misread where its side is the whole comment's.
        "agrees": np.array([bool(p.issue) and p.side == p.sentiment for p in places]),
        "issue": np.array([likeness_of(place.issue) for place in places]),
        "text length": np.log([ends[place.text_id] + 50 for place in places]) - 5,
        "unit": np.array([bool(p.amount and p.amount.unit in question.units) for p in places]),
    }


def chances(question: Question, sought: Sequence[Sought], places: Sequence[Place]) -> list[float]:
    if not (sought and places):  # Any stated amount answers a question with no subject.
        return [1.0] * len(places)
    found = signs(question, sought, places)
    return list(special.expit(sum(WEIGHTS[name] * found[name] for name in WEIGHTS)).tolist())
