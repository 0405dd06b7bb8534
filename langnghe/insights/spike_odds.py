"""How unlikely a day's complaints are, in number and as a share of its comments."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaln

from langnghe.insights.spike_baseline import Floats, History, Rows, Usual

Counts = NDArray[np.int64]

MIN_NEGATIVE = 5
_BUILD_UP_DAYS = 3
# Chances allowed to one series on one day, and to all series together.
_COUNT_LEVEL, _SHARE_LEVEL, _ALL_SERIES_LEVEL = 1e-4, 1e-3, 0.01
# Enough to belong to an incident, not to open one.
_RAISED_LEVEL = 0.01
_LOOSE_LEVEL = 0.05
# A product starts from its brand's share of negatives, held as firmly as so many comments.
_BORROWED_COMMENTS = 8
# From here up the share has too little room to rise to be asked to.
_MOSTLY_NEGATIVE, _MOSTLY_NEGATIVE_EVIDENCE = 0.7, 20


class Odds(NamedTuple):
    count: Floats  # of so many negatives
    share: Floats  # of so many among this many comments
    busy: NDArray[np.bool_]  # the other comments rose too, as on a sale day
    mostly_negative: NDArray[np.bool_]
    expected: Floats

    def below(self, count_level: Floats | float, share_level: Floats | float) -> NDArray[np.bool_]:
        alone = self.mostly_negative | (self.share < _LOOSE_LEVEL)
        return (self.count < count_level) & np.where(self.busy, self.share < share_level, alone)


def unusual_days(history: History) -> tuple[Rows, Rows]:
    """The rows that are raised, and those among them that are enough to open an incident."""
    rows = np.flatnonzero((history.negative >= 2) & (history.earlier_days[history.brand_row] > 0))
    typical = history.typical(rows)
    rows = rows[history.negative[rows] > typical + 1.5 * np.sqrt(typical)]
    raised = rows[odds(history, rows).below(_RAISED_LEVEL, _RAISED_LEVEL)]

    day = history.day[raised]
    # Only a series with enough comments that day can fail the test of share.
    tested, large = _on(day, history.day), _on(day, history.day[history.total >= MIN_NEGATIVE])
    count_level = np.minimum(_COUNT_LEVEL, _ALL_SERIES_LEVEL / tested)
    share_level = np.minimum(_SHARE_LEVEL, _ALL_SERIES_LEVEL / np.maximum(large, 1))
    alarming = np.zeros(len(raised), bool)
    for span in (1, _BUILD_UP_DAYS):
        first = _first_within(history, raised, span)
        enough = _sums(history.negative, first, raised) >= MIN_NEGATIVE
        alarming |= enough & odds(history, raised, first).below(count_level, share_level)
    return raised, raised[alarming]


def odds(history: History, last: Rows, first: Rows | None = None) -> Odds:
    """Of the rows from first to last together, against the history before the first."""
    first = last if first is None else first
    days = last - first + 1
    negative, total = _sums(history.negative, first, last), _sums(history.total, first, last)
    usual = history.usual(first)
    mean, count = _count_odds(negative, days, usual.negative, usual.days, usual.dispersion)
    _, others = _count_odds(total - negative, days, usual.total - usual.negative, usual.days, 1.0)
    busy = others < _LOOSE_LEVEL

    share, evidence = _usual_share(history, first, usual)
    uncertainty = 1 / (evidence + 1)
    firmness = 1 / (uncertainty + (1 - uncertainty) * usual.correlation) - 1
    # The costly sum is left out where the count has already cleared the day.
    share_odds, high = np.ones(len(last)), count < _RAISED_LEVEL
    share_odds[high] = beta_binomial_tail(negative[high], total[high], share[high], firmness[high])
    return Odds(
        count,
        share_odds,
        busy,
        (share >= _MOSTLY_NEGATIVE) & (usual.total >= _MOSTLY_NEGATIVE_EVIDENCE),
        np.where(busy, np.maximum(mean, (total - negative) * share / (1 - share)), mean),
    )


def negative_binomial_tail(count: Counts, mean: Floats, dispersion: Floats) -> Floats:
    """The chance of count or more, where the variance is dispersion times the mean."""
    tail = betainc(np.maximum(count, 1), mean / (dispersion - 1), 1 - 1 / dispersion)
    return np.where(count > 0, tail, 1.0)


def beta_binomial_tail(count: Counts, total: Counts, share: Floats, firmness: Floats) -> Floats:
    """The chance of count or more among total, at a share known as from firmness comments."""
    terms = total - count + 1
    case = np.repeat(np.arange(len(count)), terms)
    misses = np.arange(len(case)) - (terms.cumsum() - terms)[case]
    hits = total[case] - misses
    a, b = share * firmness, (1 - share) * firmness
    log_chance = betaln(hits + a[case], misses + b[case]) - betaln(hits + 1, misses + 1)
    log_chance -= (betaln(a, b) + np.log(total + 1))[case]
    return np.bincount(case, np.exp(log_chance), len(count)).astype(float)


def _count_odds(
    count: Counts, days: Rows, seen: Floats, seen_days: Floats, dispersion: Floats | float
) -> tuple[Floats, Floats]:
    # Half a comment in two days stands in for a history that is empty or spotless.
    known_days = np.maximum(seen_days, np.where(seen > 1, 1, 2))
    mean = days * (seen + 0.5) / known_days
    return mean, negative_binomial_tail(count, mean, dispersion * (1 + days / known_days))


def _usual_share(history: History, rows: Rows, usual: Usual) -> tuple[Floats, Floats]:
    """The share of negatives to expect, and how many comments it rests on."""
    brand_rows, position = np.unique(history.brand_row[rows], return_inverse=True)
    brand = history.usual(brand_rows)
    product = history.is_product[rows]
    prior = np.where(product, ((brand.negative + 0.5) / (brand.total + 1))[position], 0.5)
    weight = np.where(product, np.minimum(brand.total[position] + 1, _BORROWED_COMMENTS), 1)
    return (usual.negative + prior * weight) / (usual.total + weight), usual.total + weight


def _first_within(history: History, rows: Rows, span: int) -> Rows:
    """The earliest row of the same series in the span of days that ends at each row."""
    first = rows.copy()
    for back in range(1, span):
        earlier = np.maximum(rows - back, 0)
        # A series' first day stays history: there is nothing before it to compare with.
        first -= (history.earlier_days[rows] > back) & (
            history.day[rows] - history.day[earlier] < span
        )
    return first


def _sums(values: Counts, first: Rows, last: Rows) -> Counts:
    running = values.cumsum()
    sums: Counts = running[last] - running[first] + values[first]
    return sums


def _on(days: Counts, among: Counts) -> Rows:
    """How often each of the days occurs among the others."""
    among = np.sort(among)
    return np.searchsorted(among, days, "right") - np.searchsorted(among, days)
