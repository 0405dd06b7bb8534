"""A question's answer: findings counted over the matching comments, each with its quotes."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from db.analysis import issues, segments
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.engines.bulk import collecting_rarely
from db.engines.database import Connection
from db.reviews import comments
from db.reviews.comments import Comment
from langnghe.asking import amounts, retriever
from langnghe.asking.question import Question
from langnghe.asking.retriever import Evidence
from langnghe.asking.vocabulary import vocabulary
from langnghe.insights import breakdown, quotes
from langnghe.insights import issues as issue_insights
from langnghe.insights.tally import Tally
from langnghe.workspace import Workspace
from sentiment_core import Label
from sentiment_core.text.words import NEGATIONS

MOST_PASSAGES, MOST_FINDINGS, MOST_QUOTES, _MOST_CLOSEST = 40, 10, 3, 4
_FEW = 5
"""If fewer comments are counted, the closest others are shown too."""
_CONTEXT = 45
MOST_LISTED = 200
"""The comments behind a finding are named in the page's address, which cannot be long."""

Key = TypeVar("Key", bound=Hashable)


class Passage(NamedTuple):
    """`comment.text[start:end]` is what speaks of the subject."""

    comment: Comment
    start: int
    end: int
    copies: int
    """How many comments under the filters have this very text."""
    score: float

    @property
    def quote(self) -> quotes.Quote:
        """With its sentence, or where that is endless or says no more, with the words around."""
        text, id = self.comment.text, self.comment.id
        quote = quotes.quote_of(text, self.start, self.end, id)
        if len(quote.text) > self.end - self.start or len(quote.text) > _CONTEXT // 3:
            return quote
        first = text.rfind(" ", 0, max(self.start - _CONTEXT, 0)) + 1
        last = f"{text} ".find(" ", min(self.end + _CONTEXT, len(text)))
        return quotes.Quote(text[first:last], self.start - first, self.end - first, id)


class Finding(NamedTuple):
    about: Issue | str | bool | None
    """An issue, a name, an amount, or yes and no. None for mentions that take no side."""
    comments: int
    passages: list[Passage]
    behind: Filters
    among: int | None = None
    """All the comments of a brand or product."""


@dataclass(frozen=True)
class Reply:
    question: Question
    """Of the kind that was answered: with nothing to rank, "which" is answered as "what"."""
    comments: int = 0
    findings: list[Finding] = field(default_factory=list)
    issues: list[Finding] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    """The best first; none if the comments do not say."""
    closest: list[Passage] = field(default_factory=list)
    """Too far from the subject to be counted. They end a short list of `passages`."""
    lacking: list[str] = field(default_factory=list)
    """Words of the subject that no counted comment has, or with no answer, no comment at all."""


@collecting_rarely()  # A broad question makes 100,000 small objects, and no cycles.
def answer(workspace: Workspace, question: Question) -> Reply:
    sizes: dict[str, Tally] = {}
    if question.kind in ("brand", "product"):
        tallies = breakdown.tallies_by(workspace, question.filters, question.kind)
        if len(sizes := {name: tally for name, tally in tallies.items() if name}) < 2:
            question, sizes = replace(question, kind="what"), {}
    with workspace.db.read() as connection:
        sought = retriever.sought_in(connection, question.subject)
        if not sought and not amounts.is_asked_by(question.kind):
            return _overall(connection, question, sizes)
        evidence, closest, lacking = retriever.retrieve(connection, question, sought)
        best = _one_a_text(evidence)
        others = _one_a_text([*best, *closest])[len(best) :] if len(best) < _FEW else []
        near = _passages(connection, others[:_MOST_CLOSEST])
        if not evidence:
            return Reply(question, closest=near, lacking=lacking)
        shown = [each for each in evidence if not (each.place.issue and each.place.issue.hidden)]
        by_issue = _findings(connection, _grouped(shown, lambda each: each.place.issue))
        if question.kind == "what":
            findings = by_issue
        elif question.kind == "whether":
            findings = _findings(connection, _grouped(best, _yes_or_no(question)))
        elif sizes:
            ranked = _findings(connection, _by_name(connection, question, best))
            findings = [each._replace(among=sizes[str(each.about)].comments) for each in ranked]
        else:
            stated = _grouped(best, lambda each: each.place.amount and each.place.amount.name)
            findings = _findings(connection, stated)
        named = [each for each in by_issue if each.about]
        passages = _passages(connection, best[:MOST_PASSAGES])
    return Reply(question, _count(best), findings, named, passages + near, near, lacking)


def _one_a_text(evidence: Iterable[Evidence]) -> list[Evidence]:
    best: dict[int, Evidence] = {}
    for each in evidence:
        best.setdefault(each.place.text_id, each)
    return list(best.values())


def _count(evidence: Iterable[Evidence]) -> int:
    return sum(map(len, map(attrgetter("comments"), evidence)))


def _grouped(
    evidence: Iterable[Evidence], key: Callable[[Evidence], Key]
) -> dict[Key, list[Evidence]]:
    groups = defaultdict(list)
    for each in evidence:
        groups[key(each)].append(each)
    return {name: _one_a_text(group) for name, group in groups.items()}


def _yes_or_no(question: Question) -> Callable[[Evidence], bool | None]:
    """A remark answers by its side, and a clause by whether it denies what was asked."""
    asked = [term for term in question.subject if question.side == "either" or term.words[0].side]
    wordings = "|".join(re.escape(w) for term in asked for w in vocabulary().synonyms(term.words))
    mention = re.compile(rf"(?P<denial> (?:{'|'.join(NEGATIONS)})(?: \w+){{0,3}})? (?:{wordings}) ")

    def answer_of(evidence: Evidence) -> bool | None:
        if question.side != "either" and evidence.place.issue:
            return evidence.place.side == question.side
        found = mention.search(f" {evidence.place.wording} ") if wordings else None
        return not found["denial"] if found else None

    return answer_of


def _by_name(
    connection: Connection, question: Question, evidence: Iterable[Evidence]
) -> dict[str, list[Evidence]]:
    kind = question.kind
    groups: dict[str, list[Evidence]] = defaultdict(list)
    named = segments.names_by_segment(connection, kind, question.filters.names(kind))
    for each in evidence:
        for comment in each.comments:
            for name in filter(None, named[comment.segment]):
                if groups[name] and groups[name][-1].place.text_id == each.place.text_id:
                    groups[name][-1].comments.append(comment)
                else:
                    groups[name].append(each._replace(comments=[comment]))
    return groups


def _is_vague(about: object) -> bool:
    if isinstance(about, Issue):
        return about.label == "negative" and not about.is_named
    return about is None


def _findings(connection: Connection, groups: dict[Key, list[Evidence]]) -> list[Finding]:
    order = sorted(groups, key=lambda about: (_is_vague(about), -_count(groups[about])))
    order = order[:MOST_FINDINGS]
    quoted = iter(_passages(connection, [e for key in order for e in groups[key][:MOST_QUOTES]]))
    return [
        Finding(
            about,  # type: ignore[arg-type]
            _count(group),
            [next(quoted) for _ in group[:MOST_QUOTES]],
            Filters(ids=tuple(c.id for e in group[:MOST_LISTED] for c in e.comments)[:MOST_LISTED]),
        )
        for about in order
        for group in [groups[about]]
    ]


def _passages(connection: Connection, evidence: Sequence[Evidence]) -> list[Passage]:
    latest = [max(each.comments).id for each in evidence]
    loaded = {comment.id: comment for comment in comments.load(connection, list(set(latest)))}
    return [
        Passage(loaded[id], each.place.start, each.place.end, len(each.comments), each.score)
        for id, each in zip(latest, evidence, strict=True)
    ]


def _overall(connection: Connection, question: Question, sizes: dict[str, Tally]) -> Reply:
    """A question with no subject is answered from the figures that the other pages show."""
    filters, known = question.filters.shared(), issues.every(connection)
    sides: list[Label] = ["negative", "positive"]
    sides = [side for side in sides if question.wants(side)]
    shown = {id: issue for id, issue in known.items() if issue.label in sides and not issue.hidden}

    counts = issue_insights.count(connection, filters, shown)
    order = sorted(counts, key=lambda id: (_is_vague(known[id]), -counts[id].comments))

    def quoted(under: Filters, id: int, most: int) -> list[Passage]:
        [said] = quotes.of_issues(connection, under, [known[id]], most, known)
        return _quoted(connection, said)

    findings = by_issue = [
        Finding(
            known[id],
            counts[id].comments,
            quoted(filters, id, 1 if sizes or at >= MOST_QUOTES else MOST_QUOTES),
            replace(filters, issue=known[id].code),
        )
        for at, id in enumerate(order[:MOST_FINDINGS])
    ]
    if sizes:
        side, findings = sides[0] if len(sides) == 1 else None, []
        own = {name: getattr(tally, side or "comments") for name, tally in sizes.items()}
        names = sorted(filter(own.get, own), key=lambda name: -own[name])[:MOST_FINDINGS]
        top = filters.only(question.kind, *names)
        by_name = issue_insights.count_by_name(connection, top, question.kind, shown)
        for name in names:
            its = filters.only(question.kind, name)
            commonest = sorted(by_name, key=lambda id: (_is_vague(known[id]), -by_name[id][name]))
            said = [
                p
                for id in [i for i in commonest if by_name[i][name]][:1]
                for p in quoted(its, id, 1)
            ]
            among = sizes[name].comments
            findings.append(Finding(name, own[name], said, replace(its, label=side), among))
    else:
        question = replace(question, kind="what")
    turns = (each.passages[at : at + 1] for at in range(MOST_QUOTES) for each in findings)
    passages = {passage.comment.id: passage for turn in turns for passage in turn}
    total = comments.count(connection, filters) if passages else 0
    return Reply(replace(question, subject=()), total, findings, by_issue, [*passages.values()])


def _quoted(connection: Connection, said: Sequence[quotes.Quote]) -> list[Passage]:
    loaded = comments.load(connection, [quote.comment_id for quote in said])
    return [
        Passage(comment, at + quote.start, at + quote.end, quote.copies, 1.0)
        for comment, quote in zip(loaded, said, strict=True)
        for at in [comment.text.index(quote.text)]
    ]
