"""What a question can be about, with the words that customers use for it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sentiment_core import Label
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import search_words

FILE = Path(__file__).with_suffix(".txt")
_LONGEST = 5
_SIDES: dict[str, Label] = {"+": "positive", "-": "negative"}
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ily|ed|es|ly|e|y|(?<!s)s)$")


class Concept(NamedTuple):
    name: str
    wordings: tuple[str, ...]
    narrower: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    side: Label | None = None
    """Whether it is praise or a complaint in itself, as "bền" and "kích ứng" are."""
    topic: str | None = None
    is_thing: bool = False
    """Something on sale, which a comment names once and then speaks of throughout."""
    is_implied: bool = False
    """Often left unsaid, as "da" is by someone who writes "bị khô"."""
    is_listed: bool = True
    """False for a word of the question that the glossary lacks."""


class Entry(NamedTuple):
    english: list[str]
    concept: Concept


def _listed(wordings: str) -> list[str]:
    return [" ".join(search_words(each)) for each in wordings.split(",") if each.strip()]


def _entry(written: str) -> Entry:
    written, _, topic = written.partition(" @")
    english, _, vietnamese = written.partition("=")
    alike, _, narrower = map(_listed, vietnamese.partition(">"))
    sign = written[0]
    marks = _SIDES.get(sign), topic or None, sign == "*", sign == "~"
    return Entry(_listed(english), Concept(alike[0], (*alike,), (*narrower,), (), *marks))


@cache
def entries() -> list[Entry]:
    found = []
    for line in FILE.read_text(encoding="utf-8").splitlines():
        if "=" in line and line[0] != "#":
            ends = list(map(_entry, line.split(" / ")))
            for entry in ends:
                other = [end.concept for end in ends if end is not entry]
                others = [w for each in other for w in (*each.wordings, *each.narrower)]
                found.append(entry._replace(concept=entry.concept._replace(opposites=(*others,))))
    return found


@cache
def look_alikes() -> list[list[str]]:
    """Words of two syllables in which neither means what it does alone, as "đánh giá"."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return [pair.split() for line in lines if line[:1] == "!" for pair in _listed(line)]


def _stems(words: Sequence[str]) -> str:
    stems = (_ENDING.sub("", word) for word in words if word not in ("the", "a", "an"))
    return "en:" + " ".join(re.sub(r"(.)\1$", r"\1", stem) for stem in stems)


@cache
def _index() -> dict[str, Concept]:
    """Where two entries claim a wording, the earlier has it."""
    index = {}
    for english, concept in reversed(entries()):
        index |= {_stems(wording.split()): concept for wording in english}
        for wording in concept.wordings:
            index[wording] = index["bare:" + strip_accents(wording)] = concept._replace(
                name=wording
            )
    return index


def _look_up(words: Sequence[str], is_english: bool, is_bare: bool) -> Concept | None:
    index, typed = _index(), " ".join(words)
    if is_english:
        return None if {words[0], words[-1]} & {"the", "a", "an"} else index.get(_stems(words))
    return (
        index.get(typed)
        or (index.get("bare:" + strip_accents(typed)) if is_bare else None)
        or (None if all(map(is_syllable, words)) else index.get(_stems(words)))
    )


def find(
    words: Sequence[str], is_english: bool, is_bare: bool = False
) -> Iterator[tuple[range, Concept]]:
    """From left to right, the longest first. In `is_bare` words, accents may be missing."""
    start = 0
    while start < len(words):
        for stop in range(min(start + _LONGEST, len(words)), start, -1):
            some = words[start:stop]
            if concept := _look_up(some, is_english, is_bare and any(map(str.isascii, some))):
                yield range(start, stop), concept
                break
        start = stop
