"""The spans that an explanation is told in: words, with their negation, or clauses."""

import math
import unicodedata
from itertools import groupby

from sentiment_core.text.cleaning import Token, clean
from sentiment_core.text.preparation import segment
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import CONTRASTS, NEGATIONS

MOST_PHRASES = 60
"""Past this, one word hardly moves the score and a reader could not take them all in."""
LONGEST_CLAUSE = 12

# These mean nothing until the word after them: "không được đẹp", "không hề rẻ".
_BRIDGES = frozenset(
    {"duoc", "he", "co", "bi", "phai", "the", "thay", "qua", "may", "nen", "bao_gio"}
)


def _is_punctuation(word: Token) -> bool:
    return unicodedata.category(word.text[0])[0] == "P"


def _join(words: list[Token]) -> Token:
    return Token(" ".join(word.text for word in words), words[0].start, words[-1].end)


def _with_negations(words: list[Token]) -> list[Token]:
    groups: list[list[Token]] = []
    is_open = False  # Whether the last group is a negation that still lacks its word.
    for word in words:
        if is_open and word.text[0].isalpha() and len(groups[-1]) < 4:
            groups[-1].append(word)
        else:
            groups.append([word])
            is_open = False
        first, _, rest = word.text.lower().partition("_")
        if first in NEGATIONS:
            is_open = not rest or strip_accents(rest) in _BRIDGES
        elif strip_accents(word.text.lower()) not in _BRIDGES:
            is_open = False
    return [_join(group) for group in groups]


def _clauses(runs: list[list[Token]]) -> list[Token]:
    clauses: list[list[Token]] = []
    for run in runs:
        for at, phrase in enumerate(run):
            turns = phrase.text.lower() in CONTRASTS
            if at == 0 or turns or len(clauses[-1]) == LONGEST_CLAUSE:
                clauses.append([])
            clauses[-1].append(phrase)
    joined = [_join(clause) for clause in clauses]
    size = math.ceil(len(joined) / MOST_PHRASES)
    return [_join(joined[start : start + size]) for start in range(0, len(joined), size)]


def phrases(text: str) -> list[Token]:
    """In text order, without the punctuation between them."""
    runs = [
        _with_negations(list(run))
        for is_punctuation, run in groupby(segment(clean(text)), key=_is_punctuation)
        if not is_punctuation
    ]
    words = [phrase for run in runs for phrase in run]
    return words if len(words) <= MOST_PHRASES else _clauses(runs)
