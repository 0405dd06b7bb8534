"""Counts of comments by sentiment, and the rates that follow from them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from sentiment_core import Label

Z_95 = 1.96
FEW_OPINIONS = 10
"""A rate from fewer comments than this is drawn as uncertain."""


class Tally(NamedTuple):
    negative: int = 0
    neutral: int = 0
    positive: int = 0
    unscored: int = 0

    @classmethod
    def total(cls, parts: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def comments(self) -> int:
        return sum(self)

    @property
    def opinions(self) -> int:
        return self.positive + self.negative

    def share(self, label: Label) -> float | None:
        scored = self.comments - self.unscored
        return getattr(self, label) / scored if scored else None

    @property
    def net(self) -> float | None:
        """(positive − negative) / (positive + negative); None without either."""
        return (self.positive - self.negative) / self.opinions if self.opinions else None

    @property
    def net_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for a handful of comments."""
        n = self.opinions
        if not n:
            return -1.0, 1.0
        centre = (self.positive + Z_95**2 / 2) / (n + Z_95**2)
        spread = Z_95 * math.sqrt(self.positive * self.negative / n + Z_95**2 / 4) / (n + Z_95**2)
        return 2 * (centre - spread) - 1, 2 * (centre + spread) - 1

    @property
    def net_variance(self) -> float:
        """With one opinion added on each side, so that a unanimous few do not look certain."""
        share = (self.positive + 1) / (self.opinions + 2)
        return 4 * share * (1 - share) / (self.opinions + 2)

    def differs_from(self, other: "Tally") -> bool:
        """Whether the two net sentiments are further apart than chance explains (Newcombe)."""
        if self.net is None or other.net is None:
            return False
        (low_net, low), (high_net, high) = sorted([(self.net, self), (other.net, other)])
        margin = math.hypot(low.net_interval[1] - low_net, high_net - high.net_interval[0])
        return high_net - low_net > margin
