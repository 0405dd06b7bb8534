"""Finds phrases as whole words, with or without their accents."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from sentiment_core.topics.words import Word, typed_without_accents

Meaning = TypeVar("Meaning")


class Match(NamedTuple, Generic[Meaning]):
    """`words[start:end]` and what they mean."""

    start: int
    end: int
    meaning: Meaning


class Accents(Enum):
    NEEDED = auto()
    """Only as written, since "rat" is nearly always "rất" and not "rát"."""
    OPTIONAL = auto()
    ANY = auto()
    """For a phrase that was typed without them."""


@dataclass(slots=True)
class _Node(Generic[Meaning]):
    children: dict[str, "_Node[Meaning]"] = field(default_factory=dict)
    phrases: list[tuple[list[Word], Meaning, Accents]] = field(default_factory=list)


class PhraseIndex(Generic[Meaning]):
    """A trie of plain words, so that the time taken does not grow with the number of phrases."""

    def __init__(self) -> None:
        self._root = _Node[Meaning]()

    def add(self, phrase: list[Word], meaning: Meaning, accents: Accents) -> None:
        node = self._root
        for word in phrase:
            node = node.children.setdefault(word.plain, _Node())
        node.phrases.append((phrase, meaning, accents))

    def find(self, text: str, words: list[Word]) -> Iterator[Match[Meaning]]:
        """Every match, overlapping or not: from left to right, and the shortest first."""
        for start, word in enumerate(words):
            node, end = self._root.children.get(word.plain), start + 1
            while node:
                for phrase, meaning, accents in node.phrases:
                    if _fits(phrase, accents, text, words, start):
                        yield Match(start, end, meaning)
                node = node.children.get(words[end].plain) if end < len(words) else None
                end += 1


def _fits(phrase: list[Word], accents: Accents, text: str, words: list[Word], start: int) -> bool:
    for at, wanted in enumerate(phrase):
        found = words[start + at]
        if at and found.pause and not wanted.pause:
            return False
        if found.text == wanted.text or accents is Accents.ANY:
            continue
        if found.text != found.plain or accents is Accents.NEEDED:
            return False
        # Among accented words a lone "gia" is not "giá", though "gia re" is still "giá rẻ".
        if len(phrase) == 1 and not typed_without_accents(text, words, start):
            return False
    return True


def longest(matches: list[Match[Meaning]]) -> list[Match[Meaning]]:
    """From left to right without overlaps: the longest at each place, then the first listed."""
    kept: list[Match[Meaning]] = []
    for match in matches:
        if not kept or match.start >= kept[-1].end:
            kept.append(match)
        elif match.start == kept[-1].start and match.end > kept[-1].end:
            kept[-1] = match
    return kept
