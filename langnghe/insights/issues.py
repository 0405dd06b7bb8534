"""What to fix first, and what customers love: issues with their size, cost, trend and place."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Literal, NamedTuple

from db.analysis import figures, issues, segments
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.analysis.segments import Kind
from db.engines.database import Connection
from langnghe.insights import breakdown, quotes
from langnghe.insights.quotes import Quote
from langnghe.insights.tally import Tally, stands_out, tally_up
from langnghe.insights.timeline import Period, Timeline, bucket_of
from langnghe.workspace import Workspace
from sentiment_core import LABELS, Label

Direction = Literal["new", "rising", "falling", "steady"]

_LUCKY_PLACE = 0.05
_MOST_PLACES, _MOST_BARS = 2, 40
_SECONDS_A_DAY = 86_400


class Count(NamedTuple):
    """Comments by their own sentiment, which for a complaint may well be positive."""

    written: Tally = Tally()
    copied: Tally = Tally()
    """Texts that many accounts posted word for word."""

    @property
    def comments(self) -> int:
        """As many as `Filters.issue` lists."""
        return self.written.comments + self.copied.comments


class Trend(NamedTuple):
    """Comments that customers wrote themselves, in `period` and in as many days before it."""

    period: Period
    now: int
    before: int
    direction: Direction
    """Where its share of all comments moved by more than chance, and its count the same way."""
    shares: tuple[float, float]
    """Of all comments, now and before."""


class Ranked(NamedTuple):
    issue: Issue
    figures: Count
    cost: float
    """How far net sentiment (−1 to 1) would rise without the negative comments that customers
    wrote about it. For praise, how far it would fall without the positive ones."""
    trend: Trend | None
    behind: Filters

    @property
    def comments(self) -> int:
        return self.figures.comments

    @property
    def is_vague(self) -> bool:
        """Complaints that share only a topic tell nobody what to fix. Such praise will do."""
        return self.issue.label == "negative" and not self.issue.is_named

    @property
    def is_rising(self) -> bool:
        return self.trend is not None and self.trend.direction in ("new", "rising")

    @property
    def weight(self) -> float:
        """A complaint inside a review that is not negative counts half, and a copy not at all."""
        written = self.figures.written
        return (written.comments + written[LABELS.index(self.issue.label)]) / 2


class Place(NamedTuple):
    kind: Kind
    name: str
    comments: int


class Described(NamedTuple):
    ranked: Ranked
    quotes: list[Quote]
    places: list[Place]
    """Where it is clearly commoner than elsewhere."""


def count(connection: Connection, filters: Filters, ids: Collection[int]) -> dict[int, Count]:
    rows = figures.of_issues(connection, filters, ids, "issue_id", "copied", "sentiment").all()
    found = tally_up(((id, copied), sentiment, n) for id, copied, sentiment, n in rows)
    return {id: Count(found.get((id, 0), Tally()), found.get((id, 1), Tally())) for id, _ in found}


def count_by_name(
    connection: Connection, filters: Filters, kind: Kind, ids: Collection[int]
) -> dict[int, Counter[str]]:
    """For each issue, the comments that customers wrote under each brand, product or source."""
    named = segments.names_by_segment(connection, kind, filters.names(kind))
    found: dict[int, Counter[str]] = defaultdict(Counter)
    rows = figures.of_issues(connection, filters, ids, "issue_id", "segment_id", "copied")
    for id, segment, copied, comments in rows.all():
        for name in () if copied else named[segment]:
            found[id][name] += comments
    return found


def commonest(connection: Connection, filters: Filters, limit: int) -> list[tuple[Issue, int]]:
    """Complaints, each with the comments that customers wrote about it."""
    named = issues.named_complaints(connection)
    found = count(connection, filters, named).items()
    written = Counter({named[id]: each.written.comments for id, each in found})
    return [item for item in written.most_common(limit) if item[1]]


def complaints_by_name(
    workspace: Workspace, filters: Filters, kind: Kind, limit: int
) -> Counter[tuple[Issue, str]]:
    """For the commonest issues."""
    with workspace.db.read() as connection:
        chosen = {issue.id: issue for issue, _ in commonest(connection, filters, limit)}
        found = count_by_name(connection, filters, kind, chosen)
    return Counter({(chosen[id], name): n for id in found for name, n in found[id].items()})


def rank(workspace: Workspace, timeline: Timeline, label: Label = "negative") -> list[Ranked]:
    """Most important first, without the vague ones."""
    return [each for each in rank_all(workspace, timeline, label) if not each.is_vague]


def rank_all(workspace: Workspace, timeline: Timeline, label: Label) -> list[Ranked]:
    """With the vague ones too, last."""
    filters, total, period = timeline.filters.shared(), timeline.total(), timeline.current()
    with workspace.db.read() as connection:
        known = issues.shown(connection, label)
        counts = count(connection, filters, known)
        trends = _trends(connection, timeline, period, counts) if period else {}
    ranked = [
        Ranked(
            known[id],
            found,
            total.net_gap_without(label, found.written[LABELS.index(label)]),
            trends.get(id),
            replace(filters, issue=known[id].code),
        )
        for id, found in counts.items()
    ]
    return sorted(ranked, key=lambda r: (r.is_vague, -r.weight, -r.comments, r.issue.id))


def new_or_rising(ranked: Sequence[Ranked]) -> list[Ranked]:
    """Those that gained most comments, then those that were lately discovered."""
    named = [each for each in ranked if each.issue.is_named]
    rising = [each for each in named if each.is_rising]
    rising.sort(key=lambda each: each.trend.before - each.trend.now if each.trend else 0)
    found = [each for each in named if each.issue.is_newly_found and not each.is_rising]
    return rising + sorted(found, key=lambda each: -(each.issue.created_at // _SECONDS_A_DAY))


def histories(
    workspace: Workspace, timeline: Timeline, ranked: Sequence[Ranked]
) -> dict[int, dict[Period, tuple[int, int]]]:
    """By issue, for the latest days, weeks or months: what customers wrote, and all comments."""
    if not (span := timeline.focus()):
        return {}
    grain = span.grain(_MOST_BARS)
    days = (span.last - timedelta(back) for back in range(min(span.days, 32 * _MOST_BARS)))
    buckets = {day.toordinal(): bucket_of(day, grain).cut_to(span) for day in days}
    shown, totals = sorted(set(buckets.values()))[-_MOST_BARS:], timeline.trend(span, grain)
    filters = timeline.filters.during(shown[0].first, span.last)
    ids = [each.issue.id for each in ranked]
    written: Counter[tuple[int, Period]] = Counter()
    with workspace.db.read() as connection:
        rows = figures.of_issues(connection, filters, ids, "issue_id", "copied", "sentiment", "day")
        for id, copied, _, day, comments in rows.all():
            written[id, buckets[day]] += 0 if copied else comments
    return {
        id: {when: (written[id, when], totals.get(when, Tally()).comments) for when in shown}
        for id in ids
    }


def _trends(
    connection: Connection, timeline: Timeline, period: Period, ids: Collection[int]
) -> dict[int, Trend]:
    filters, earlier = timeline.filters.shared(), period.before()
    all_now, all_before = timeline.within(period).comments, timeline.within(earlier).comments
    if not all_now or not all_before:
        return {}
    now, before = (count(connection, filters.during(*when), ids) for when in (period, earlier))
    share, trends = all_now / (all_now + all_before), {}
    for id in ids:
        here, there = (counts.get(id, Count()).written.comments for counts in (now, before))
        direction: Direction = "steady"
        if here >= there and stands_out(here, there, share):
            direction = "rising"
        elif there >= here and stands_out(there, here, 1 - share):
            direction = "falling"
        trends[id] = Trend(period, here, there, direction, (here / all_now, there / all_before))
    fresh = [id for id, trend in trends.items() if trend.direction == "rising" and not trend.before]
    for id in set(fresh) - set(count(connection, filters.during(None, earlier.last), fresh)):
        trends[id] = trends[id]._replace(direction="new")
    return trends


def describe(
    workspace: Workspace, ranked: Sequence[Ranked], most_quotes: int = 3
) -> list[Described]:
    """Adds quotes and places, which take time, so pass only the issues that will be shown."""
    if not ranked:
        return []
    filters = ranked[0].behind.shared()
    places = _places(workspace, filters, {each.issue.id: each for each in ranked})
    with workspace.db.read() as connection:
        said = quotes.of_issues(connection, filters, [each.issue for each in ranked], most_quotes)
    return [
        Described(each, its_quotes, places.get(each.issue.id, []))
        for each, its_quotes in zip(ranked, said, strict=True)
    ]


def _places(
    workspace: Workspace, filters: Filters, ranked: Mapping[int, Ranked]
) -> dict[int, list[Place]]:
    """Among the products if they vary, else among the first kind that does."""
    kinds = breakdown.kinds_that_vary(workspace, filters)
    if not kinds:
        return {}
    kind = "product" if "product" in kinds else kinds[0]
    written = replace(filters, skip_noise=True)
    sizes = breakdown.tallies_by(workspace, written, kind)
    everyone = Tally.total(breakdown.tallies_by(workspace, written, "brand").values()).comments
    with workspace.db.read() as connection:
        counts = count_by_name(connection, written, kind, ranked)
    # Among hundreds of products, one always has a few more by luck.
    clear = math.sqrt(2 * math.log(max(len(sizes), 1) / _LUCKY_PLACE))

    def is_commoner(id: int, name: str, here: int) -> bool:
        elsewhere = max(ranked[id].figures.written.comments - here, 0)
        return name in sizes and stands_out(here, elsewhere, sizes[name].comments / everyone, clear)

    return {
        id: [
            Place(kind, name, here)
            for name, here in sorted(by_name.items(), key=lambda item: (-item[1], item[0]))
            if name and is_commoner(id, name, here)
        ][:_MOST_PLACES]
        for id, by_name in counts.items()
    }
