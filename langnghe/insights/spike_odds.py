"""How unlikely a day's complaints are, in number and as a share of its comments."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaln

from langnghe.insights.spike_baseline import Floats, History, Rows, Usual

Counts = NDArray[np.int64]

# Where none is usual, even two or three complaints would look unlikely.
MIN_NEGATIVE = 5
_BUILD_UP_DAYS = 3
# Chances of a false alarm allowed in a day: to one series, to all, and to a busy day's shares.
_SERIES_LEVEL, _ALL_SERIES_LEVEL, _SHARE_LEVEL = 1e-4, 0.01, 0.01
_RAISED_LEVEL = 0.01
_LOOSE_LEVEL = 0.05
_SALE_TIMES = 2
# A brand has hundreds of issues, so one must be far less likely, and in number and share alike.
_ISSUE_LEVEL, _ISSUE_BOTH_LEVEL = 1e-6, 1e-3
# A product starts from the share in the rest of its brand, held as firmly as so many comments.
_BORROWED_COMMENTS = 8
# From here up the share has too little room to rise to be asked to.
_MOSTLY_NEGATIVE, _MOSTLY_NEGATIVE_EVIDENCE = 0.7, 20


class Odds(NamedTuple):
    number: Floats  # of so many negatives
    share: Floats  # of so many among this many comments
    busy: NDArray[np.bool_]  # the other comments rose too, as on a sale day
    mostly_negative: NDArray[np.bool_]
    expected: Floats

    def below(self, level: Floats | float, share_level: Floats | float) -> NDArray[np.bool_]:
        worse = self.mostly_negative | (self.share < _LOOSE_LEVEL)
        # Where volume is uneven, the share may be conclusive though the number is only high.
        unlikely = np.minimum(self.number, self.share) < level
        return unlikely & np.where(self.busy, self.share < share_level, worse)


class Unusual(NamedTuple):
    """Rows in order. The raised and the alarming are all numerous."""

    numerous: Rows  # many negatives, whatever their share
    raised: Rows  # enough to belong to an incident
    alarming: Rows  # enough to open one


def _worth_testing(history: History) -> Rows:
    rows = np.flatnonzero((history.negative >= 2) & (history.earlier_days[history.brand_row] > 0))
    typical = history.typical(rows)
    return rows[history.negative[rows] > typical + 1.5 * np.sqrt(typical)]


def unusual_days(history: History) -> Unusual:
    rows = _worth_testing(history)
    daily = odds(history, rows)
    many = daily.number < _RAISED_LEVEL
    raised = rows[daily.below(_RAISED_LEVEL, _RAISED_LEVEL)]

    day = history.day[raised]
    level = np.minimum(_SERIES_LEVEL, _ALL_SERIES_LEVEL / _on(day, history.day))
    # On a sale day many series pass the test of number, and each is a chance to fail on share.
    on_sale = rows[many & daily.busy & (daily.share >= _LOOSE_LEVEL)]
    share_level = _SHARE_LEVEL / (1 + _on(day, history.day[on_sale]))
    alone = odds(history, raised).below(level, share_level)
    alone &= history.negative[raised] >= MIN_NEGATIVE

    # Or the day ends a build-up, which then counts from its first numerous day.
    numerous = rows[many]
    first = _first_within(history, raised, _BUILD_UP_DAYS)
    since, until = np.searchsorted(numerous, first), np.searchsorted(numerous, raised)
    built_up = ~alone & odds(history, raised, first).below(level, share_level)
    built_up &= _sums(history.negative[numerous], since, until) >= MIN_NEGATIVE
    alarming = np.union1d(raised[alone | built_up], numerous[since[built_up]])
    return Unusual(numerous, raised, alarming)


def unusual_issue_days(history: History) -> Unusual:
    """For series whose `negative` counts one issue."""
    rows = _worth_testing(history)
    daily = odds(history, rows)
    raised = rows[np.maximum(daily.number, daily.share) < _RAISED_LEVEL]

    def stands_out(first: Rows) -> NDArray[np.bool_]:
        found = odds(history, raised, first)
        lower: Floats = np.minimum(found.number, found.share)
        higher: Floats = np.maximum(found.number, found.share)
        enough: NDArray[np.bool_] = _sums(history.negative, first, raised) >= MIN_NEGATIVE
        return enough & (lower < _ISSUE_LEVEL) & (higher < _ISSUE_BOTH_LEVEL)

    # A build-up counts from its first raised day.
    since = raised[np.searchsorted(raised, _first_within(history, raised, _BUILD_UP_DAYS))]
    built_up = stands_out(since)
    alarming = np.union1d(raised[stands_out(raised) | built_up], since[built_up])
    return Unusual(raised, raised, alarming)


def odds(history: History, last: Rows, first: Rows | None = None) -> Odds:
    """Of the rows from first to last together, against the history before the first."""
    first = last if first is None else first
    days = last - first + 1
    negative, total = _sums(history.negative, first, last), _sums(history.total, first, last)
    usual = history.usual(first)
    mean, count = _count_odds(negative, days, usual.negative, usual.days, usual.dispersion)
    _, others = _count_odds(total - negative, days, usual.total - usual.negative, usual.days)
    brand_rows, position = np.unique(history.brand_row[first], return_inverse=True)
    brand = Usual(*np.stack(history.usual(brand_rows))[:, position])
    busy = (others < _LOOSE_LEVEL) | _brand_on_sale(history, last, brand)

    share, evidence = _usual_share(usual, brand)
    uncertainty = 1 / (evidence + 1)
    firmness = 1 / (uncertainty + (1 - uncertainty) * usual.correlation) - 1
    # A high share of an ordinary number of complaints is a quiet day, not a crisis.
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
    count: Counts, days: Rows, seen: Floats, seen_days: Floats, dispersion: Floats | float = 1
) -> tuple[Floats, Floats]:
    # Half a comment in two days stands in for a history that is empty or spotless.
    known_days = np.maximum(seen_days, np.where(seen > 1, 1, 2))
    mean = days * (seen + 0.5) / known_days
    return mean, negative_binomial_tail(count, mean, dispersion * (1 + days / known_days))


def _brand_on_sale(history: History, rows: Rows, brand: Usual) -> NDArray[np.bool_]:
    """A small product cannot show a sale by its own few comments, but its brand can."""
    today = history.brand_row[rows]
    others = history.total[today] - history.negative[today]
    mean, chance = _count_odds(others, np.ones_like(rows), brand.total - brand.negative, brand.days)
    return (others > _SALE_TIMES * mean) & (chance < _SERIES_LEVEL)


def _usual_share(usual: Usual, brand: Usual) -> tuple[Floats, Floats]:
    """The share of negatives to expect, and how many comments it rests on."""
    rest = np.maximum(brand.total - usual.total, 0)
    prior = (np.clip(brand.negative - usual.negative, 0, rest) + 1) / (rest + 2)
    weight = np.minimum(rest + 2, _BORROWED_COMMENTS)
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
