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
    LESSENERS,
    LINKS,
    NEGATIONS,
    OPENERS,
    UNFINISHED,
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
    """For each word, whether a negation applies to it."""
    governed: list[bool] = []
    reach, is_lessened = 0, False
    for at, word in enumerate(words):
        governed.append((reach > 0 or is_lessened) and word not in NEGATIONS)
        is_lessened = word in LESSENERS or (is_lessened and word in BRIDGES)
        # "có giống hình đâu" denies as much as "không giống hình".
        is_denial = word == "có" and "đâu" in words[at + 2 : at + _MOST_WORDS]
        if word in NEGATIONS or is_denial or (reach and word in ALTERNATIVES):
            reach = _NEGATION_REACH
        elif reach == _NEGATION_REACH and (word in BRIDGES or word == "để"):
            continue
        elif word in CONNECTIVES:
            reach = 0
        elif reach and word not in _NOT_CONTENT:
            reach -= 1
    return governed


def _can_end(words: list[str], end: int, negated: bool) -> bool:
    following, then = [*words[end + 1 : end + 3], "", ""][:2]
    if words[end] in ABLE and words[end - 1] in NEGATIONS:
        # "sách không được" is only the start of "sách không được bọc".
        return not following or following in _NOT_CONTENT
    # "được" closes a negation, which can also come from behind: "đăng nhập không được".
    awaits_able = following in ABLE if negated else following in NEGATIONS and then in ABLE
    return not awaits_able and words[end] not in UNFINISHED


def _phrases(clause: Clause) -> Iterator[str]:
    typed = join_compounds(clause)
    # Where nothing has accents, "chua" is far more often "not yet" than "sour".
    is_plain = "chua" in typed and all(map(str.isascii, typed))
    words = ["chưa" if is_plain and word == "chua" else word for word in typed]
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
            if (end > start or " " in word) and _can_end(words, end, negated):
                yield " ".join(typed[start : end + 1])


def candidate_phrases(clauses: list[Clause]) -> tuple[str, ...]:
    found = (phrase for clause in clauses for phrase in _phrases(clause))
    return tuple(islice(dict.fromkeys(found), MOST_PHRASES))
