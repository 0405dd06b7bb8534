"""Spikes of negative comments, one for each incident. docs/alerts.md gives the method."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

import numpy as np
import pandas as pd

from db.analysis.alerts import Alert
from langnghe.insights.spike_baseline import History, Rows
from langnghe.insights.spike_odds import Unusual, odds, unusual_days, unusual_issue_days

# So many calm days in a row, a weekend for one, do not end an incident.
_LULL_DAYS = 2
_MANY_PRODUCTS = 3


def find_spikes(counts: pd.DataFrame) -> list[Alert]:
    """The incidents, newest first.

    `counts` has `brand`, `product`, `day` (an ordinal), `negative` and `total`, one row for each
    series and day with comments. Rows with no product are the whole brand, each review once.
    """
    if counts.empty:
        return []
    history = History(counts)
    unusual = unusual_days(history)
    # A large brand's own count may hardly move while several of its products spike.
    in_products = unusual.alarming[history.is_product[unusual.alarming]]
    brand_rows, products = np.unique(history.brand_row[in_products], return_counts=True)
    shared = brand_rows[products >= _MANY_PRODUCTS]
    unusual = Unusual(*(np.union1d(rows, shared) for rows in unusual))
    by_brand = defaultdict(list)
    for spike in _incidents(counts, history, unusual):
        by_brand[spike.brand].append(spike)
    return sorted(
        (spike for spikes in by_brand.values() for spike in _told_once(spikes)),
        key=lambda spike: (-spike.first.toordinal(), spike.brand, spike.product or ""),
    )


def find_issue_spikes(counts: pd.DataFrame, by_issue: pd.DataFrame) -> list[Alert]:
    """Each issue that spiked in a whole brand, whatever the total did.

    `counts` is as above. `by_issue` has `brand`, `issue`, `day` and `negative`, its comments.
    """
    totals = counts.loc[counts["product"].isna(), ["brand", "day", "total"]]
    is_repeated = by_issue.groupby(["brand", "issue"])["negative"].transform("max") > 1
    found = []
    for brand, its_own in by_issue[is_repeated].groupby("brand"):
        days = totals.loc[totals["brand"] == brand, ["day", "total"]]
        # A day on which the brand has comments and the issue has none is part of its history.
        series = days.merge(its_own[["issue"]].drop_duplicates(), "cross")
        series = series.merge(its_own, "left", ["issue", "day"]).fillna({"negative": 0})
        # Each issue is a series of its own, as a brand is.
        series = series.assign(brand=series["issue"], product=None)
        history = History(series)
        for spike in _incidents(series, history, unusual_issue_days(history)):
            code, counted = spike.brand, [(spike.brand, spike.negative)]
            found.append(spike._replace(brand=str(brand), issue=code, issues=counted))
    return found


def _runs(history: History, rows: Rows, lull: int) -> Rows:
    """Numbers the runs of rows in one series that are at most `lull` calm days apart."""
    breaks = (np.diff(history.series[rows]) != 0) | (np.diff(history.day[rows]) > lull + 1)
    return np.concatenate([[0], breaks.cumsum()])


def _bounds(history: History, unusual: Unusual) -> tuple[Rows, Rows]:
    """The first and last row of each run of numerous days that holds an alarming one."""
    numerous, raised, alarming = unusual
    run, rise = _runs(history, numerous, _LULL_DAYS), _runs(history, numerous, 0)
    alarms, ends = np.searchsorted(numerous, alarming), np.searchsorted(numerous, raised)
    incidents, first_alarm = np.unique(run[alarms], return_index=True)
    # It began with the unbroken rise to its first alarm, not with a chance bad day before.
    firsts = numerous[np.searchsorted(rise, rise[alarms[first_alarm]])]
    return firsts, raised[np.searchsorted(run[ends], incidents, "right") - 1]


def _incidents(counts: pd.DataFrame, history: History, unusual: Unusual) -> Iterator[Alert]:
    firsts, lasts = _bounds(history, unusual)
    names = counts.iloc[history.source[firsts]]
    expected = odds(history, lasts, firsts).expected
    for brand, product, first, last, usual in zip(
        names["brand"], names["product"], firsts, lasts, expected, strict=True
    ):
        yield Alert(
            brand,
            product if history.is_product[first] else None,
            date.fromordinal(history.day[first]),
            date.fromordinal(history.day[last]),
            int(history.negative[first : last + 1].sum()),
            float(usual),
        )


def _told_once(spikes: list[Alert]) -> list[Alert]:
    """Where a brand's spike and its products' overlap, keeps the side that explains the other."""
    products = [spike for spike in spikes if spike.product is not None]
    kept, covered = [], set()
    for whole in (spike for spike in spikes if spike.product is None):
        parts = [part for part in products if part.first <= whole.last and whole.first <= part.last]
        if not _explain(parts, whole):
            kept.append(whole)
            covered.update(parts)
    return kept + [spike for spike in products if spike not in covered]


def _explain(parts: list[Alert], whole: Alert) -> bool:
    excess = whole.negative - whole.expected
    in_parts = sum(part.negative - part.expected for part in parts)
    # Two products with far more than the brand has are two listings of the same reviews.
    repeated = len(parts) > 1 and in_parts > 1.5 * excess
    return 0 < len(parts) < _MANY_PRODUCTS and in_parts >= excess / 2 and not repeated
