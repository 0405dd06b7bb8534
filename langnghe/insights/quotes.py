"""A few customers' words that stand for an issue: whole, typical and unlike each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from db.analysis import quotable, remarks
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.analysis.remarks import Placed
from db.engines.bulk import collecting_rarely, in_parts
from db.engines.database import Connection
from langnghe.workspace import Workspace
from sentiment_core.topics import catalogue

_LONGEST = 170
_NAME_WEIGHT, _TERSE_WEIGHT = 2, 0.25
_FEWEST_WORDS, _LEAST_REMARK = 4, 2 / 3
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

    @property
    def remark(self) -> str:
        return self.text[self.start : self.end]


class _Candidate(NamedTuple):
    quote: Quote
    text_id: int
    is_copied: bool
    words: frozenset[str]


@collecting_rarely()
def of_issues(
    connection: Connection,
    filters: Filters,
    issues: Sequence[Issue],
    most: int,
    known: Mapping[int, Issue] | None = None,
) -> list[list[Quote]]:
    """For each in turn. A copied text is quoted only after those that customers wrote."""
    is_lone = most == 1
    texts = quotable.latest(connection, filters, issues, 3 * most)
    said: dict[int, list[Placed]] = defaultdict(list)
    for part in in_parts(list({text_id for its_own in texts.values() for text_id in its_own})):
        said |= remarks.of_texts(connection, part, known)

    def candidates(issue: Issue) -> Iterator[_Candidate]:
        for text_id, (comment_id, body, is_copied) in texts[issue.id].items():
            if remark := next((each for each in said[text_id] if each.issue.id == issue.id), None):
                quote = quote_of(body, remark.start, remark.end, comment_id)
                quote = _to_the_point(quote) if is_lone else quote
                yield _Candidate(quote, text_id, is_copied, _words(quote.text))

    def with_copies(each: _Candidate) -> Quote:
        copies = quotable.copies_of(connection, filters, each.text_id) if each.is_copied else 1
        return each.quote._replace(copies=copies)

    chosen = (_varied(_merits(list(candidates(issue)), issue, is_lone), most) for issue in issues)
    return [[with_copies(each) for each in its_own] for its_own in chosen]


def typical(workspace: Workspace, filters: Filters, issue: Issue) -> Quote | None:
    with workspace.db.read() as connection:
        [found] = of_issues(connection, filters, [issue], 1)
    return found[0] if found else None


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


def _to_the_point(quote: Quote) -> Quote:
    """A lone quote heads a page or goes to the boss, and abuse is mostly outside the remark."""
    if len(quote.remark) >= _LEAST_REMARK * len(quote.text):
        return quote
    return quote._replace(text=quote.remark, start=0, end=len(quote.remark))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold()))


def _merits(candidates: list[_Candidate], issue: Issue, is_lone: bool) -> dict[_Candidate, float]:
    remarked = {each: _words(each.quote.remark) for each in candidates}
    uses = Counter(chain.from_iterable(remarked.values()))
    listed = catalogue.issues().get(issue.code)
    name = _words(issue.name or issue.quote or (listed.vi if listed else ""))
    merits = {}
    for each, words in remarked.items():
        text = each.quote.text
        typicality = sum(uses[word] for word in words) / len(candidates) / max(len(words), 1) ** 0.5
        reads_well = len(text.split()) in _BEST_WORDS and not text.isascii() and not text.isupper()
        # A quote that has the words of the issue's name shows why it is there.
        fit = 1 + _NAME_WEIGHT * (len(name & words) / max(len(name), 1))
        merits[each] = typicality * (1 if reads_well else 0.5) * fit
        if is_lone and len(text.split()) < _FEWEST_WORDS:
            merits[each] *= _TERSE_WEIGHT
    return merits


def _varied(merits: dict[_Candidate, float], most: int) -> list[_Candidate]:
    """The best, where each loses by the share of its words that a better one has said."""
    chosen: list[_Candidate] = []
    repeated = dict.fromkeys(merits, 0.0)
    while repeated and len(chosen) < most:
        best = max(repeated, key=lambda c: (not c.is_copied, merits[c] * (1 - repeated[c])))
        chosen.append(best)
        repeated = {
            each: max(share, _likeness(each.words, best.words))
            for each, share in repeated.items()
            if each.words != best.words
        }
    return chosen


def _likeness(here: frozenset[str], there: frozenset[str]) -> float:
    return len(here & there) / max(min(len(here), len(there)), 1)
