"""The built-in topics and opinion words, read from the files beside this one."""

import hashlib
import tomllib
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sentiment_core.topics.matching import Accents, PhraseIndex
from sentiment_core.topics.words import Word, read_words

REVISION = 1
"""Raise it with any change to this package's code that could change a result."""

_FILES = [
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("phrases").glob("*.toml"))
]
_SECTIONS = {name: lists for file in _FILES for name, lists in tomllib.loads(file).items()}
_AMBIGUOUS = _SECTIONS.pop("accents")["needed"]
_GRAMMAR = {name: frozenset(words.split()) for name, words in _SECTIONS.pop("grammar").items()}
NEGATIONS, RELIEFS = _GRAMMAR["negations"], _GRAMMAR["reliefs"]
BRIDGES, LINKS = _GRAMMAR["bridges"], _GRAMMAR["links"]
LEAD_INS = _GRAMMAR["lead_ins"] | NEGATIONS | RELIEFS
ANY_TOPIC = "any"

BUILT_IN: tuple[str, ...] = tuple(name for name in _SECTIONS if name != ANY_TOPIC)
VERSION = f"{REVISION}-{hashlib.sha256(''.join(_FILES).encode()).hexdigest()[:8]}"


class Role(Enum):
    NAME = auto()
    VAGUE_NAME = auto()
    FALSE_FRIEND = auto()
    LABEL = auto()
    OPINION = auto()
    DOUBT = auto()
    CONTRAST = auto()
    FILLER = auto()


class Sense(NamedTuple):
    role: Role
    topic: str
    polarity: int | None = None
    """Of an opinion: 1, 0 or -1, or None for words that only look like one."""


_LISTS: dict[str, list[tuple[Role, int | None]]] = {
    "false_friends": [(Role.FALSE_FRIEND, None)],
    "names": [(Role.NAME, None)],
    "vague_names": [(Role.VAGUE_NAME, None)],
    "labels": [(Role.LABEL, None)],
    "praise": [(Role.NAME, None), (Role.OPINION, 1)],
    "complaints": [(Role.NAME, None), (Role.OPINION, -1)],
    "good": [(Role.OPINION, 1)],
    "bad": [(Role.OPINION, -1)],
    "middling": [(Role.OPINION, 0)],
    "no_opinion": [(Role.OPINION, None)],
    "doubts": [(Role.DOUBT, None)],
    "contrasts": [(Role.CONTRAST, None)],
    "filler": [(Role.FILLER, None)],
}


def _spell_out(patterns: str) -> Iterator[str]:
    """The list "giao (hàng|) nhanh, ship" is "giao hàng nhanh", "giao nhanh" and "ship"."""
    for pattern in patterns.replace("\n", " ").split(","):
        parts = pattern.replace(")", "(").split("(")
        yield from map(" ".join, product(*(part.split("|") for part in parts)))


def _spelling(phrase: list[Word]) -> str:
    return " ".join(word.text for word in phrase)


@cache
def built_in_phrases() -> PhraseIndex[Sense]:
    index = PhraseIndex[Sense]()
    ambiguous = {_spelling(read_words(phrase)) for phrase in _spell_out(_AMBIGUOUS)}
    for topic, lists in _SECTIONS.items():
        for kind, patterns in lists.items():
            for phrase in map(read_words, _spell_out(patterns)):
                accents = Accents.NEEDED if _spelling(phrase) in ambiguous else Accents.OPTIONAL
                for role, polarity in _LISTS[kind]:
                    index.add(phrase, Sense(role, topic, polarity), accents)
    return index
