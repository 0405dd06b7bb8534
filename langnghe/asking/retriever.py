"""BM25 over the search index, with accents optional on both sides."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean

from db.analysis import passages
from db.analysis.filters import Filters
from db.reviews import comments
from db.reviews.comments import Comment
from langnghe.asking.question import Term
from langnghe.workspace import Workspace
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words

_CANDIDATES = 400
# BM25's usual constants.
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
# A comment that shares less of the question's weight than this shares only its small words.
_LEAST_COVERED = 0.25
_ENOUGH_ADDED = 6
_bare = lru_cache(50_000)(strip_accents)
_SENTENCE = re.compile(r"\S(?:[^.!?\n]|[.!?](?=\d))*[.!?]*")


@dataclass(frozen=True)
class Passage:
    comment: Comment
    copies: int
    """How many comments under the filters have this very text."""
    score: float
    weights: dict[Term, float]

    @cached_property
    def sentence(self) -> tuple[int, int]:
        """The start and end of the one that matches best."""

        def weight(sentence: re.Match[str]) -> float:
            found = _matches(search_words(sentence[0]), self.weights)
            return sum(self.weights[term] for term in found)

        best = max(_SENTENCE.finditer(self.comment.text), key=weight)
        return best.start(), best.start() + len(best[0].rstrip())


def _matches(words: list[str], weights: dict[Term, float]) -> Counter[Term]:
    """A word without accents, asked or written, is any word; "hỏng" is never "hồng"."""
    bare = list(map(_bare, words))
    present = set(bare)
    return Counter(
        term
        for term in weights
        if _bare(term[0]) in present and _bare(term[-1]) in present
        for at in _places(_bare(term[0]), bare)
        if len(found := words[at : at + len(term)]) == len(term)
        and all(map(_is_alike, term, found))
    )


def _places(word: str, words: list[str]) -> list[int]:
    return [at for at, other in enumerate(words) if other == word]


def _is_alike(asked: str, written: str) -> bool:
    return written in (asked, _bare(asked)) or asked == _bare(written)


def _score(words: list[str], weights: dict[Term, float], usual_length: float) -> float:
    found = _matches(words, weights)
    asked = sum(weight for term, weight in weights.items() if len(term) == 1)
    if sum(weights[term] for term in found) < _LEAST_COVERED * asked:
        return 0.0
    # Plain BM25 likes best a comment that only repeats the question, which cannot answer it.
    length = max(len(words) / usual_length, 1)
    added = len(words) - sum(times for term, times in found.items() if len(term) == 1)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
    bm25 = sum(weights[t] * n * (_SATURATION + 1) / (n + damping) for t, n in found.items())
    return bm25 * min((added + 1) / _ENOUGH_ADDED, 1)


def retrieve(
    workspace: Workspace, filters: Filters, terms: list[Term], limit: int
) -> list[Passage]:
    with workspace.db.read() as connection:
        total, counts = passages.frequencies(connection, terms)
        weights = {
            term: math.log(1 + (total - count + 0.5) / (count + 0.5)) / len(term)
            for term, count in zip(terms, counts, strict=True)
        }
        candidates = passages.candidates(connection, filters, weights, _CANDIDATES)
        usual = fmean(map(len, candidates.values())) if candidates else 1
        scores = {id: _score(words, weights, usual) for id, words in candidates.items()}
        best = sorted(filter(scores.get, scores), key=lambda text_id: (-scores[text_id], text_id))[
            :limit
        ]
        said_by = passages.comments_with(connection, filters, best)
        latest = comments.load(connection, [said_by[text_id].last for text_id in best])
    return [
        Passage(comment, said_by[id].copies, scores[id], weights)
        for id, comment in zip(best, latest, strict=True)
    ]
