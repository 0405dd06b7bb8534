"""Stars over time, from comments and from ratings that have no text."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.tally import Z_95
from langnghe.insights.timeline import Grain, Period, bucket_of
from langnghe.workspace import Workspace


class Stars(Counter[float]):
    """How many reviews gave each rating."""

    @property
    def average(self) -> float | None:
        return sum(stars * n for stars, n in self.items()) / self.total() if self else None

    def differs_from(self, other: "Stars") -> bool:
        """Whether the two averages are further apart than chance explains."""
        gap = abs((self.average or 0) - (other.average or 0))
        return gap > Z_95 * math.sqrt(self._variance() + other._variance())

    def _variance(self) -> float:
        """Of the average."""
        mean = self.average or 0
        return sum(n * (stars - mean) ** 2 for stars, n in self.items()) / self.total() ** 2

    def spread(self) -> dict[int, int]:
        """By whole stars, from five down."""
        return {
            whole: sum(n for stars, n in self.items() if int(stars + 0.5) == whole)
            for whole in range(5, 0, -1)
        }


@dataclass(frozen=True)
class Ratings:
    """As in a `Timeline`, days outside the filters are held for comparison."""

    filters: Filters
    by_day: dict[date, Stars]
    undated: Stars

    @classmethod
    def of(cls, workspace: Workspace, filters: Filters) -> "Ratings":
        with workspace.db.read() as connection:
            rows = figures.stars_by_day(connection, filters.during(None, None))
        found: dict[int | None, Stars] = defaultdict(Stars)
        for day, stars, count in rows:
            found[day][stars] = count
        by_day = {date.fromordinal(day): stars for day, stars in found.items() if day}
        return cls(filters, dict(sorted(by_day.items())), found[None])

    def within(self, period: Period) -> Stars:
        total = Stars()
        for day, stars in self.by_day.items():
            if period.first <= day <= period.last:
                total.update(stars)
        return total

    def total(self) -> Stars:
        since, until = self.filters.since, self.filters.until
        total = self.within(Period(since or date.min, until or date.max))
        if not since and not until:
            total.update(self.undated)
        return total

    def trend(self, period: Period, grain: Grain) -> dict[Period, Stars]:
        buckets: dict[Period, Stars] = defaultdict(Stars)
        for day, stars in self.by_day.items():
            if period.first <= day <= period.last:
                buckets[bucket_of(day, grain).cut_to(period)].update(stars)
        return dict(buckets)
