"""The words in which training's complaints put each issue.

The network must choose among the issues it knows, and is often sure of the nearest: "mã QR trên
hộp dẫn sai trang" looks like a payment code that will not scan. Its words give it away.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sentiment_core.models.catalog import COMPACT_FOLDER
from sentiment_core.text.spelling import plain_word
from sentiment_core.text.words import search_words

FILE = "issue_words.txt"
"""A line with the number of complaints and their issues, then each term's `issue:count` pairs."""
_LETTERS = re.compile(r"\b[^\W\d_][^\W_]*")
_HALF_KNOWN = 2
"""A term that this many of an issue's complaints used is half known to it."""


def with_pairs(words: list[str]) -> list[str]:
    """Each word, and each pair of neighbours, which needs no accents to be unambiguous."""
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(map(plain_word, words)))]))


def terms_in(words: Iterable[str]) -> list[str]:
    """Of cleaned words, leaving numbers out."""
    return with_pairs(_LETTERS.findall(" ".join(words)))


def terms_of(quote: str) -> list[str]:
    return terms_in(search_words(quote))


class Usage(NamedTuple):
    share: float
    """Of all complaints; a little above zero for a term that none used."""
    by_issue: dict[str, int]


class IssueWords:
    def __init__(self, folder: Path) -> None:
        first, *lines = (folder / FILE).read_text(encoding="utf-8").splitlines()
        complaints, *self._issues = first.split("\t")
        self._complaints = int(complaints)
        self._lines = dict(line.split("\t") for line in lines)
        self.usage = lru_cache(maxsize=50_000)(self._usage)

    def _usage(self, term: str) -> Usage:
        pairs = (pair.partition(":") for pair in self._lines.get(term, "").split())
        counts = {self._issues[int(issue)]: int(count or 1) for issue, _, count in pairs}
        return Usage((sum(counts.values()) + 3) / self._complaints, counts)

    def fit(self, terms: Iterable[str], issue: str) -> float:
        """From 0 to 1, how much of a complaint is known to this issue. Rare terms weigh most."""
        known = total = 0.0
        for share, by_issue in map(self.usage, terms):
            weight, count = math.log(share) ** 2, by_issue.get(issue, 0)
            known += weight * count / (count + _HALF_KNOWN)
            total += weight
        return known / total if total else 0.0


@cache
def issue_words(folder: Path = COMPACT_FOLDER) -> IssueWords:
    return IssueWords(folder)


def save(complaints: Iterable[tuple[str, str]], folder: Path) -> None:
    """From pairs of a quote and its issue. A term that only one of them has is left out."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    complaints = list(complaints)
    issues = {issue: at for at, issue in enumerate(sorted({issue for _, issue in complaints}))}
    for quote, issue in complaints:
        for term in terms_of(quote):
            counts[term][issues[issue]] += 1
    lines = ["\t".join([str(len(complaints)), *issues])]
    for term, own in sorted(counts.items()):
        if own.total() > 1:
            pairs = (f"{at}:{count}".removesuffix(":1") for at, count in sorted(own.items()))
            lines.append(f"{term}\t{' '.join(pairs)}")
    (folder / FILE).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
