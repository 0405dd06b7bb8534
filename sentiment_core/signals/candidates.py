"""The phrases of one comment that could stand in a list by themselves."""

from collections.abc import Iterator
from itertools import islice

from sentiment_core.signals.compounds import join_compounds
from sentiment_core.signals.grammar import (
    ABLE,
    ALTERNATIVES,
    ASIDES,
    BRIDGES,
    CONNECTIVES,
    LINKS,
    NEGATIONS,
    OPENERS,
)
from sentiment_core.signals.words import Clause

MOST_PHRASES = 60
_MOST_WORDS = 5
_MOST_CONTENT_WORDS = 3
_NEGATION_REACH = 3
"""How many content words a negation governs, unless a connective ends it sooner."""

_STOPS = CONNECTIVES | ASIDES
_NOT_CONTENT = _STOPS | LINKS | NEGATIONS | OPENERS | ABLE
_NOT_FIRST = _STOPS | LINKS | ABLE


def _governed(words: list[str]) -> list[bool]:
    """For each word, whether an earlier negation applies to it."""
    governed: list[bool] = []
    reach = 0
    for word in words:
        governed.append(reach > 0 and word not in NEGATIONS)
        if word in NEGATIONS or (reach and word in ALTERNATIVES):
            reach = _NEGATION_REACH
        elif reach == _NEGATION_REACH and word in BRIDGES:
            continue
        elif word in CONNECTIVES:
            reach = 0
        elif reach and word not in _NOT_CONTENT:
            reach -= 1
    return governed


def _phrases(words: list[str]) -> Iterator[str]:
    for start, is_governed in enumerate(_governed(words)):
        if is_governed or words[start] in _NOT_FIRST:
            continue
        content, negated, awaits_word = 0, False, False
        for end in range(start, min(start + _MOST_WORDS, len(words))):
            word = words[end]
            if word in NEGATIONS:
                if negated:
                    break
                negated = awaits_word = True
                continue
            if awaits_word and word in BRIDGES and word not in ABLE:
                continue
            if word in _STOPS or not word.replace(" ", "").isalpha():
                break
            if word not in _NOT_CONTENT:
                content, awaits_word = content + 1, False
                if content > _MOST_CONTENT_WORDS:
                    break
            elif not (negated and content and word in ABLE):
                continue
            # Vietnamese also negates from behind: "đăng nhập không được".
            after = words[end + 1 : end + 3]
            if len(after) == 2 and after[0] in NEGATIONS and after[1] in ABLE:
                continue
            if end > start or " " in word:
                yield " ".join(words[start : end + 1])


def candidate_phrases(clauses: list[Clause]) -> tuple[str, ...]:
    found = (phrase for clause in clauses for phrase in _phrases(join_compounds(clause)))
    return tuple(islice(dict.fromkeys(found), MOST_PHRASES))
