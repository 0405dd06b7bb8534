"""Counts of comments by sentiment, the rates that follow, and whether two differ by chance."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from sentiment_core import Label

K = TypeVar("K")

Z_95 = 1.96
# Stricter, as dozens of issues are tested at once.
_Z_AMONG_ISSUES = 2.5
FEW_OPINIONS = 10
"""A rate from fewer comments than this is drawn as uncertain."""
FEWEST_CHANGING = 3
"""Fewer comments than this on an issue show no rise, fall or gap."""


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

    def net_gap_without(self, label: Label, comments: int) -> float:
        """How far net sentiment would move without so many comments of that label."""
        without = self._replace(**{label: getattr(self, label) - comments}).net
        return 0.0 if without is None or self.net is None else abs(without - self.net)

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


def tally_up(counts: Iterable[tuple[K, int, float]]) -> dict[K, Tally]:
    """From keys, each with a sentiment and a number of comments."""
    sums: dict[K, list[float]] = defaultdict(lambda: [0] * len(Tally._fields))
    for key, sentiment, comments in counts:
        sums[key][sentiment] += comments
    return {key: Tally._make(numbers) for key, numbers in sums.items()}


def stands_out(here: int, there: int, share: float, z_score: float = _Z_AMONG_ISSUES) -> bool:
    """Whether clearly more comments are here than chance, which would put this `share` here.

    It is a G-test. Log-odds over their standard error would miss an incident: that error is huge
    where an issue never occurs. Half a comment is moved across, as small counts overstate G.
    """
    total, inside, outside = here + there, here - 0.5, there + 0.5
    if here < FEWEST_CHANGING or inside <= total * share:
        return False
    half_g = inside * math.log(inside / total / share)
    half_g += outside * math.log(outside / total / (1 - share))
    return 2 * half_g >= z_score**2
