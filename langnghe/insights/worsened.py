"""Which brands, products or sources got worse, each against its own past.

A busy app shows a fall within a week and a quiet product only over a year, so several lengths of
time are tried. Trying so many would find falls by luck, which the false discovery rate allows for.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from db.analysis import figures, segments
from db.analysis.facts import NEGATIVE, POSITIVE
from db.analysis.filters import Filters
from db.analysis.segments import DETAIL, Kind
from langnghe.insights.breakdown import kinds_that_vary
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period, Timeline
from langnghe.workspace import Workspace

_LATEST_DAYS = (7, 30, 90, 180, 365)
_FEWEST_OPINIONS = 5
_CHANCE = 0.05


class Fall(NamedTuple):
    name: str
    filters: Filters
    """Its comments in the later period."""
    period: Period
    before: Tally
    after: Tally
    is_sure: bool = False


def clearest(
    workspace: Workspace, timeline: Timeline, limit: int, kind: Kind | None = None
) -> list[Fall]:
    """The sure ones first. One for each name, over the time that shows it best."""
    kinds = [kind] if kind else kinds_that_vary(workspace, timeline.filters)
    tried = _comparisons(workspace, timeline, kinds)
    if not tried:
        return []

    from scipy.stats import false_discovery_control, hypergeom

    negative, drawn, earlier_negative, earlier = np.array(
        [(f.after.negative, f.after.opinions, f.before.negative, f.before.opinions) for f in tried]
    ).T
    # Fisher's exact test, one-sided.
    by_chance = hypergeom.sf(negative - 1, drawn + earlier, negative + earlier_negative, drawn)
    adjusted = false_discovery_control(by_chance)
    found: dict[str, Fall] = {}
    for at in np.argsort(by_chance, kind="stable"):
        if by_chance[at] < _CHANCE:
            found.setdefault(
                tried[at].name, tried[at]._replace(is_sure=bool(adjusted[at] < _CHANCE))
            )
    return list(found.values())[:limit]


def _periods(timeline: Timeline) -> list[Period]:
    current = timeline.current()
    if current is None:
        return []
    if timeline.has_date_filter:
        return [current]
    return [Period.ending(current.last, days) for days in _LATEST_DAYS]


def _comparisons(workspace: Workspace, timeline: Timeline, kinds: list[Kind]) -> list[Fall]:
    filters, periods = timeline.filters, _periods(timeline)
    if not periods or not kinds:
        return []
    starts = sorted({part.first for period in periods for part in (period, period.before())})
    with workspace.db.read() as connection:
        within = filters.during(starts[0], periods[0].last)
        rows = figures.opinions_by_segment_since(connection, within, starts)
        named = {k: segments.names_by_segment(connection, k, filters.names(k)) for k in kinds}
    rows_of = defaultdict(list)
    for kind in kinds:
        for at, row in enumerate(rows):
            for name in filter(None, named[kind][row[0]]):
                rows_of[kind, name].append(at)
    # Shops list the same reviews under many products, which are one finding: the first's.
    distinct = {tuple(its_rows): key for key, its_rows in reversed(rows_of.items())}

    table, tried = np.array([tuple(row) for row in rows]), []
    for its_rows, (kind, name) in distinct.items():
        own = table[list(its_rows)]
        sums = (own[own[:, 1] == side, 2:].sum(axis=0).tolist() for side in (NEGATIVE, POSITIVE))
        since = dict(zip(starts, zip(*sums, strict=True), strict=True))
        for period in periods:
            (bad, good), (all_bad, all_good) = since[period.first], since[period.before().first]
            before, after = Tally(all_bad - bad, 0, all_good - good), Tally(bad, 0, good)
            if min(before.opinions, after.opinions) >= _FEWEST_OPINIONS:
                behind = filters.only(kind, name).during(*period)
                title = f"{kind.removeprefix(DETAIL)}: {name}" if kind.startswith(DETAIL) else name
                tried.append(Fall(title, behind, period, before, after))
    return tried
