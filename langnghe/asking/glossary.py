"""What a question can be about, with the words that customers use for it."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sentiment_core import Label
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import search_words
from sentiment_core.topics import TOPICS
from sentiment_core.topics.issue_words import issue_words

FILE = Path(__file__).with_suffix(".txt")
COMPOUNDS_FILE = FILE.with_name("compounds.txt")
"""Other words of two syllables, the commonest first."""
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
    issues: tuple[str, ...] = ()
    """A remark under one of these speaks of it, in whatever words."""


class Entry(NamedTuple):
    english: list[str]
    concept: Concept


def _listed(wordings: str) -> list[str]:
    return [" ".join(search_words(each)) for each in wordings.split(",") if each.strip()]


def _entry(written: str) -> Entry:
    written, *codes = written.split(" @")
    english, _, vietnamese = written.partition("=")
    alike, _, narrower = map(_listed, vietnamese.partition(">"))
    signs, topic = written.split()[0], next((code for code in codes if code in TOPICS), None)
    marks = _SIDES.get(signs[-1]), topic, "*" in signs, "~" in signs, True, (*{*codes} - {topic},)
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
                whole = entry.concept._replace(opposites=(*others,), issues=ends[-1].concept.issues)
                found.append(entry._replace(concept=whole))
    return found


@cache
def everyday(is_english: bool) -> list[str]:
    """Words that a question may be put in, whatever it asks about."""
    paragraphs = FILE.with_name("everyday.txt").read_text(encoding="utf-8").split("\n\n")
    return [said.strip() for said in paragraphs[1 + is_english].split(",")]


@cache
def look_alikes() -> list[list[str]]:
    """Words of two syllables in which neither means what it does alone, as "đánh giá"."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return [pair.split() for line in lines if line[:1] == "!" for pair in _listed(line)]


def _stems(words: Sequence[str]) -> str:
    stems = (_ENDING.sub("", word) for word in words if word not in ("the", "a", "an"))
    return "en:" + " ".join(re.sub(r"(.)\1$", r"\1", stem) for stem in stems)


def unlisted(said: str, is_thing: bool = False) -> Concept:
    return Concept(said, (said,), is_thing=is_thing, is_listed=False)


@cache
def _index() -> dict[str, Concept]:
    """Where two entries claim a wording, the earlier has it; without accents, the commoner."""
    index = {}
    for pair in reversed(COMPOUNDS_FILE.read_text(encoding="utf-8").splitlines()):
        index[pair] = index["bare:" + strip_accents(pair)] = unlisted(pair)
    for said in reversed(everyday(False)):
        index[said] = index["bare:" + strip_accents(said)] = unlisted(said)._replace(
            is_implied=True
        )
    for said in everyday(True):
        index[_stems(said.split())] = unlisted(said)._replace(is_implied=True)
    for english, concept in reversed(entries()):
        index |= {_stems(wording.split()): concept for wording in english}
        for wording in concept.wordings:
            bare, named = "bare:" + strip_accents(wording), concept._replace(name=wording)
            rival = index.get(bare)
            if " " in wording or not rival or _share(wording) >= _share(rival.name):
                index[bare] = named
            index[wording] = named
    return index


def _share(syllable: str) -> float:
    return issue_words().usage(syllable).share


def _look_up(words: Sequence[str], is_english: bool, is_bare: bool) -> Concept | None:
    index, typed = _index(), " ".join(words)
    if is_english:
        return None if {words[0], words[-1]} & {"the", "a", "an"} else index.get(_stems(words))
    may_lack_accents = is_bare and (len(words) > 1 or typed.isascii())
    return (
        index.get(typed)
        or (index.get("bare:" + strip_accents(typed)) if may_lack_accents else None)
        or (None if all(map(is_syllable, words)) else index.get(_stems(words)))
    )


def find(
    words: Sequence[str], is_english: bool, is_bare: bool = False
) -> list[tuple[range, Concept]]:
    """The longest first, and of two as long, a listed one. `is_bare` words may lack accents."""
    found = [
        (range(start, stop), concept)
        for start in range(len(words))
        for stop in range(start + 1, min(start + _LONGEST, len(words)) + 1)
        if (concept := _look_up(words[start:stop], is_english, is_bare))
    ]
    chosen: list[tuple[range, Concept]] = []
    for span, concept in sorted(found, key=lambda each: (-len(each[0]), not each[1].is_listed)):
        if all(span.stop <= other.start or other.stop <= span.start for other, _ in chosen):
            chosen.append((span, concept))
    return sorted(chosen, key=lambda each: each[0].start)
