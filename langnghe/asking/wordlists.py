"""The notation of this package's word lists, and finding their entries in a clause.

Entries are separated by commas. "bị (rát|ngứa) (da|)" stands for its four combinations. An entry
of two syllables or more is also found without accents, unless it ends in "!" because it then reads
as something else: "có gián!" (a cockroach) is not "co gian" (stretchy).
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from sentiment_core.text.spelling import strip_accents

Value = TypeVar("Value")


def entries(notation: str) -> frozenset[str]:
    found: set[str] = set()
    for entry in notation.split(","):
        choices = [part.split("|") for part in re.split(r"[()]", entry)]
        for parts in product(*choices):
            words = " ".join(parts).replace("!", "").split()
            found.add(" ".join(words))
            if len(words) > 1 and not any("!" in part for part in parts):
                found.add(strip_accents(" ".join(words)))
    return frozenset(found - {""})


class Finder(Generic[Value]):
    """Finds entries from left to right, the longest first, each with the value of its list."""

    def __init__(self, lists: Mapping[str, Value]) -> None:
        self._lists = lists

    @cached_property
    def _values(self) -> dict[str, Value]:
        """Spelt out on first use, which most commands never come to."""
        lists = self._lists.items()
        return {entry: value for notation, value in lists for entry in entries(notation)}

    @cached_property
    def _beginnings(self) -> set[str]:
        return {
            entry[: word.end()] for entry in self._values for word in re.finditer(r"\S+", entry)
        }

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, Value]]:
        taken = 0
        for start, text in enumerate(words):
            if text not in self._beginnings or start < taken:
                continue
            end, longest = start + 1, None
            while text in self._beginnings:
                if text in self._values:
                    taken, longest = end, text
                if end == len(words):
                    break
                text, end = f"{text} {words[end]}", end + 1
            if longest:
                yield start, taken, self._values[longest]
