"""Sentiment over time: totals, the period before, and the trend."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from typing import Generic, Literal, NamedTuple, TypeVar

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.tally import Tally, tally_up
from langnghe.workspace import Workspace

Grain = Literal["day", "week", "month"]
T = TypeVar("T")

_RECENT_DAYS = 30
_LATEST_DAYS = (7, 30, 90, 180, 365)
_STRAYS, _STRAY_SHARE = 30, 0.02
# A chart opens on this share of the comments if they take at most this share of the time.
_BULKS = ((0.8, 1 / 3), (0.95, 2 / 3))


class Period(NamedTuple):
    """Both ends are included."""

    first: date
    last: date

    @classmethod
    def ending(cls, last: date, days: int) -> "Period":
        return cls(last - timedelta(days - 1), last)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def before(self, days: int | None = None) -> "Period":
        """The days just before it: as many as it has, unless told."""
        end = max(self.first.toordinal() - 1, 1)
        return Period(
            date.fromordinal(max(end - (days or self.days) + 1, 1)), date.fromordinal(end)
        )

    def cut_to(self, other: "Period") -> "Period":
        return Period(max(self.first, other.first), min(self.last, other.last))

    def grain(self, most_points: int = 50) -> Grain:
        if self.days <= most_points:
            return "day"
        return "week" if self.days <= 7 * most_points else "month"


@dataclass(frozen=True)
class Daily(ABC, Generic[T]):
    """The counts of each day under the filters. Days outside them are held for comparison."""

    filters: Filters
    by_day: dict[date, T]
    undated: T

    @abstractmethod
    def _add_up(self, parts: Iterable[T]) -> T: ...

    @property
    def has_date_filter(self) -> bool:
        return bool(self.filters.since or self.filters.until)

    def within(self, period: Period) -> T:
        days = self.by_day.items()
        return self._add_up(counts for day, counts in days if period.first <= day <= period.last)

    def total(self) -> T:
        dated = self.within(Period(self.filters.since or date.min, self.filters.until or date.max))
        return dated if self.has_date_filter else self._add_up([dated, self.undated])

    def trend(self, period: Period, grain: Grain) -> dict[Period, T]:
        """Buckets that hold any, in order. Those at the edges are cut to the period."""
        buckets = defaultdict(list)
        for day, counts in self.by_day.items():
            if period.first <= day <= period.last:
                buckets[bucket_of(day, grain).cut_to(period)].append(counts)
        return {bucket: self._add_up(parts) for bucket, parts in buckets.items()}


@dataclass(frozen=True)
class Timeline(Daily[Tally]):
    approximate: int
    """How many of the comments have only a rough date."""

    @classmethod
    def of(cls, workspace: Workspace, filters: Filters) -> "Timeline":
        with workspace.db.read() as connection:
            rows = figures.of_comments(
                connection, filters.during(None, None), "day", "sentiment", summing="approximate"
            ).all()
        found = tally_up((day, sentiment, comments) for day, sentiment, comments, _ in rows)
        undated = found.pop(None, Tally())
        by_day = {date.fromordinal(day): found[day] for day in sorted(found)}
        return cls(filters, by_day, undated, sum(row[-1] for row in rows))

    def _add_up(self, parts: Iterable[Tally]) -> Tally:
        return Tally.total(parts)

    def span(self) -> Period | None:
        """From the first to the last day that has comments under the filters."""
        since, until = self.filters.since or date.min, self.filters.until or date.max
        days = [day for day in self.by_day if since <= day <= until]
        return Period(days[0], days[-1]) if days else None

    def current(self) -> Period | None:
        """What is compared with the period before: the dates chosen, else the latest 30 days."""
        span = self.span()
        if span is None:
            return None
        if self.has_date_filter:
            return Period(self.filters.since or span.first, self.filters.until or span.last)
        last = self._last_busy_day()
        # Short histories are halved, so that there is something to compare with.
        days = min(_RECENT_DAYS, max(Period(span.first, last).days // 2, 1))
        return Period.ending(last, days)

    def latest_periods(self) -> list[Period]:
        """Where to look for a fall: a busy app shows one in a week, a quiet product in a year."""
        current = self.current()
        if current is None or self.has_date_filter:
            return [current] if current else []
        return [Period.ending(current.last, days) for days in _LATEST_DAYS]

    def _last_busy_day(self) -> date:
        """Passes over a few comments long after the rest, such as one typed beside an old file."""
        days = list(reversed(self.by_day))
        few = min(_STRAYS, _STRAY_SHARE * Tally.total(self.by_day.values()).comments)
        last, passed = days[0], 0
        for day, earlier in pairwise(days):
            passed += self.by_day[day].comments
            if passed >= few:
                break
            if (day - earlier).days > _RECENT_DAYS:
                last = earlier
        return last

    def during(self, period: Period) -> "Timeline":
        return replace(self, filters=self.filters.during(*period))

    def focus(self) -> Period | None:
        """Where the data is: the span, less a long and nearly empty beginning."""
        span = self.span()
        if span is None or self.has_date_filter:
            return span
        for share, longest in _BULKS:
            bulk = self._latest(share * self.within(span).comments, span.last)
            if bulk.days <= longest * span.days:
                return Period(bucket_of(bulk.first, bulk.grain()).first, span.last)
        return span

    def _latest(self, comments: float, last: date) -> Period:
        """The latest days that hold this many comments, and at least two recent periods."""
        for day in reversed(self.by_day):
            comments -= self.by_day[day].comments
            if comments <= 0:
                break
        return Period(min(day, Period.ending(last, 2 * _RECENT_DAYS).first), last)


def bucket_of(day: date, grain: Grain) -> Period:
    if grain == "day":
        return Period(day, day)
    if grain == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    first = day.replace(day=1)
    return Period(first, (first + timedelta(31)).replace(day=1) - timedelta(1))
