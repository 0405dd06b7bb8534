"""Stars over time, from comments and from ratings that have no text."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.tally import Z_95
from langnghe.insights.timeline import Daily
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


class Ratings(Daily[Stars]):
    @classmethod
    def of(cls, workspace: Workspace, filters: Filters) -> "Ratings":
        with workspace.db.read() as connection:
            rows = figures.of_stars(connection, filters.during(None, None), "day", "rating").all()
        found: dict[int | None, Stars] = defaultdict(Stars)
        for day, stars, count in rows:
            found[day][stars] = count
        by_day = {date.fromordinal(day): stars for day, stars in found.items() if day}
        return cls(filters, dict(sorted(by_day.items())), found[None])

    def _add_up(self, parts: Iterable[Stars]) -> Stars:
        total = Stars()
        for part in parts:
            total.update(part)
        return total
