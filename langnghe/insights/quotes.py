"""A few customers' words that stand for an issue: whole, typical and unlike each other."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from db.analysis import issue_figures, issues, remarks
from db.analysis.facts import NEUTRAL, UNSCORED
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.engines.database import Connection
from langnghe.workspace import Workspace
from sentiment_core import LABELS
from sentiment_core.topics import catalogue

_CANDIDATES = 60
_LONGEST = 170
_NAME_WEIGHT = 2
_BEST_WORDS = range(9, 30)
_SENTENCE_END = re.compile(r"[.!?…]+(?:\s|$)|\n")
_CLAUSE_END = re.compile(r"[.!?…,;]+(?:\s|$)|\n")


class Quote(NamedTuple):
    text: str
    """The sentence that holds the remark, which is `text[start:end]`."""
    start: int
    end: int
    comment_id: int
    copies: int = 1
    """More than 1 for a text that many accounts posted word for word."""


class _Candidate(NamedTuple):
    quote: Quote
    text_id: int
    is_copied: bool
    words: frozenset[str]
    """The remark's."""


def choose(
    connection: Connection, filters: Filters, issue: Issue, known: Mapping[int, Issue], most: int
) -> list[Quote]:
    """A copied text is quoted only after those that customers wrote themselves."""
    left = list(_candidates(connection, filters, issue, known, most))
    uses = Counter(word for each in left for word in each.words)
    listed = catalogue.issues().get(issue.code)
    name = _words(issue.name or issue.quote or (listed.vi if listed else ""))
    # A quote that has the words of the issue's name shows why it is there.
    merits = {
        each: _merit(each, uses, len(left)) * (1 + _NAME_WEIGHT * _part_of(name, each.words))
        for each in left
    }
    chosen: list[_Candidate] = []

    def worth(each: _Candidate) -> tuple[bool, float]:
        repeated = max((_likeness(each.quote, other.quote) for other in chosen), default=0)
        return not each.is_copied, merits[each] * (1 - repeated)

    while left and len(chosen) < most:
        chosen.append(best := max(left, key=worth))
        left = [each for each in left if _words(each.quote.text) != _words(best.quote.text)]
    return [
        each.quote._replace(copies=issue_figures.copies_of(connection, filters, each.text_id))
        if each.is_copied
        else each.quote
        for each in chosen
    ]


def typical(workspace: Workspace, filters: Filters, issue: Issue) -> Quote | None:
    with workspace.db.read() as connection:
        found = choose(connection, filters.shared(), issue, issues.every(connection), 1)
    return found[0] if found else None


def _candidates(
    connection: Connection, filters: Filters, issue: Issue, known: Mapping[int, Issue], most: int
) -> Iterator[_Candidate]:
    """First from the comments that agree with the remark, where it is least often misread."""
    agreeing = LABELS.index(issue.label)
    found: dict[int, tuple[int, str, bool]] = {}
    for copied, sentiment in product((0, 1), (agreeing, NEUTRAL, 2 - agreeing, UNSCORED)):
        if len(found) < 3 * most:
            for comment_id, text_id, body in issue_figures.latest_texts(
                connection, filters, issue.id, copied, sentiment, _CANDIDATES
            ):
                found.setdefault(text_id, (comment_id, body, bool(copied)))
    said = remarks.of_texts(connection, list(found), known)
    for text_id, (comment_id, body, is_copied) in found.items():
        for start, end, under, *_ in said[text_id]:
            if under.id == issue.id:
                quote = quote_of(body, start, end, comment_id)
                yield _Candidate(quote, text_id, is_copied, _words(body[start:end]))
                break


def quote_of(body: str, start: int, end: int, comment_id: int) -> Quote:
    first, last = _around(body, start, end)
    return Quote(body[first:last], start - first, end - first, comment_id)


def _around(body: str, start: int, end: int) -> tuple[int, int]:
    """The remark's sentence; if that is long, its clause; if that is too, the remark alone."""
    for ending in (_SENTENCE_END, _CLAUSE_END):
        first = max((m.end() for m in ending.finditer(body) if m.end() <= start), default=0)
        after = ending.search(body, end)
        last = after.start() if after else len(body)
        if last - first <= _LONGEST:
            return start - len(body[first:start].lstrip()), end + len(body[end:last].rstrip())
    return start, end


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold()))


def _merit(each: _Candidate, uses: Counter[str], among: int) -> float:
    """Its remark has the words that the others use, and it reads well alone."""
    shared = sum(uses[word] for word in each.words) / among / max(len(each.words), 1) ** 0.5
    text = each.quote.text
    reads_well = len(text.split()) in _BEST_WORDS and not text.isascii() and not text.isupper()
    return float(shared if reads_well else shared / 2)


def _part_of(name: frozenset[str], words: frozenset[str]) -> float:
    return len(name & words) / max(len(name), 1)


def _likeness(one: Quote, other: Quote) -> float:
    here, there = _words(one.text), _words(other.text)
    return len(here & there) / max(min(len(here), len(there)), 1)
