"""What is usual for a series on a day, from its earlier days with past incidents left out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

# Counted in days that have comments, so gaps in a crawl and stray dates are not taken for calm.
HISTORY_DAYS = 56
_LAUNCH_DAYS = 3
# A short history says little about spread, so it is steadied by so many assumed days.
_STEADYING_DAYS = 5
# Never quite 0, or a point or two more on a day of thousands of comments would be a crisis.
_ASSUMED_CORRELATION = 0.03
# A few weeks with their worst days left out understate how jumpy a series is.
_UNSEEN_TAIL = 1.5
_WIDENINGS = 3
_ROWS_AT_ONCE = 4096


class Usual(NamedTuple):
    """Sums over the ordinary days of each row's history."""

    days: Floats
    negative: Floats
    total: Floats
    dispersion: Floats  # variance over mean of a day's negatives; 1 is Poisson
    correlation: Floats  # between two comments of one day; 0 is binomial


class History:
    """The counts in order of series and day. A row is a position in that order."""

    def __init__(self, counts: pd.DataFrame) -> None:
        series = counts.groupby(["brand", "product"], dropna=False).ngroup().to_numpy()
        self.source = np.lexsort((counts["day"].to_numpy(np.int64), series))
        self.series = series[self.source]
        self.day, self.negative, self.total = (
            counts[name].to_numpy(np.int64)[self.source] for name in ("day", "negative", "total")
        )
        self.is_product = counts["product"].notna().to_numpy()[self.source]
        self.earlier_days = np.arange(len(series)) - np.searchsorted(self.series, self.series)
        self.brand = pd.factorize(counts["brand"])[0][self.source]
        self.brand_row = self._brand_rows()

    def _brand_rows(self) -> Rows:
        """The row of the whole brand on the same day, or the row itself where there is none."""
        key = self.brand * (self.day.max() + 1) + self.day
        whole = np.flatnonzero(~self.is_product)
        found = pd.Index(key[whole]).get_indexer(pd.Index(key))
        rows = np.arange(len(key))
        rows[found >= 0] = whole[found[found >= 0]]
        return rows

    def typical(self, rows: Rows) -> Floats:
        """The median negatives of each row's history: a cheap first look."""
        return np.concatenate(
            [self._centre(part, self._before(self.negative, part)) for part in _parts(rows)]
        )

    def usual(self, rows: Rows) -> Usual:
        return Usual(*np.concatenate([self._usual(part) for part in _parts(rows)], axis=1))

    def _usual(self, rows: Rows) -> Floats:
        negative, total = self._before(self.negative, rows), self._before(self.total, rows)
        ordinary = _ordinary(negative, self._centre(rows, negative))
        days, mean, variance = _moments(negative, ordinary)
        negative, total = np.where(ordinary, negative, 0), np.where(ordinary, total, 0)
        negatives, comments = negative.sum(axis=1), total.sum(axis=1)
        weight = np.maximum(days - 1, 0) / (days + _STEADYING_DAYS)
        extra = np.maximum(variance / np.maximum(mean, 1e-9) - 1, 0)
        dispersion = 1 + weight * extra * _UNSEEN_TAIL

        # Pearson's statistic beyond what chance gives, per comment that shares a day.
        share = (negatives + 0.5) / (comments + 1)
        misfit = (negative - share[:, None] * total) ** 2 / np.maximum(total, 1)
        pearson = misfit.sum(axis=1) / (share * (1 - share))
        beyond = pearson - days - 2 * np.sqrt(days)
        seen = np.clip(beyond / np.maximum(comments - days, HISTORY_DAYS), 0, 0.5)
        correlation = weight * seen + (1 - weight) * _ASSUMED_CORRELATION
        return np.stack([days, negatives, comments, dispersion, correlation])

    def _before(self, values: NDArray[np.int64], rows: Rows) -> Floats:
        """One line for each row: the values of its history, NaN before its series began."""
        first, last = rows.min(initial=len(values)), rows.max(initial=0)
        stretch = values.take(np.arange(first - HISTORY_DAYS, max(first, last)), mode="clip")
        lines: Floats = sliding_window_view(stretch.astype(float), HISTORY_DAYS)[rows - first]
        lines[np.arange(HISTORY_DAYS, 0, -1) > self.earlier_days[rows, None]] = np.nan
        return lines

    def _centre(self, rows: Rows, negative: Floats) -> Floats:
        # Without this, a launch that goes wrong on day one would be normal by day two.
        launching = self.is_product[rows] & (self.earlier_days[rows] < _LAUNCH_DAYS)
        return np.where(launching, 0, _median(negative))


def _parts(rows: Rows) -> Iterator[Rows]:
    return (rows[at : at + _ROWS_AT_ONCE] for at in range(0, len(rows) or 1, _ROWS_AT_ONCE))


def _ordinary(negative: Floats, centre: Floats) -> NDArray[np.bool_]:
    """Cuts around the median, then lets back in, step by step, the tail of a jumpy series."""
    spread = np.maximum(1.5 * _median(np.abs(negative - centre[:, None])), np.sqrt(centre + 1))
    cut = np.where(centre > 0, centre + 4 * spread, 3)
    for _ in range(_WIDENINGS):
        _, mean, variance = _moments(negative, _clear_of(cut, negative))
        cut = np.maximum(cut, mean + 6 * np.sqrt(variance))
    return _clear_of(cut, negative)


def _clear_of(cut: Floats, negative: Floats) -> NDArray[np.bool_]:
    """Leaves out the days above the cut, and beside them an incident's rise and fall."""
    high = negative > cut[:, None]
    clear = negative <= cut[:, None]
    clear[:, 1:] &= ~high[:, :-1]
    clear[:, :-1] &= ~high[:, 1:]
    return clear


def _median(lines: Floats) -> Floats:
    """The lower median of each line's numbers; 0 where it has none."""
    middle = np.maximum((~np.isnan(lines)).sum(axis=1) - 1, 0) // 2
    medians: Floats = np.sort(lines, axis=1)[np.arange(len(lines)), middle]
    return np.nan_to_num(medians)


def _moments(lines: Floats, kept: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    days = kept.sum(axis=1).astype(float)
    values = np.where(kept, lines, 0)
    mean = values.sum(axis=1) / np.maximum(days, 1)
    squares = np.einsum("ij,ij->i", values, values) - days * mean**2
    return days, mean, np.maximum(squares, 0) / np.maximum(days - 1, 1)
