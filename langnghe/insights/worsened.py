"""Which brands, products or sources got worse, each against its own past.

All are screened at once, over several lengths of time. Trying so many would find falls by luck,
which the false discovery rate allows for. One is listed only with the fall that its own page shows.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from db.analysis import figures, segments
from db.analysis.facts import NEGATIVE, POSITIVE
from db.analysis.filters import Filters
from db.analysis.segments import DETAIL, Kind
from langnghe.insights.breakdown import kinds_that_vary
from langnghe.insights.changes import Move
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Timeline
from langnghe.workspace import Workspace

_FEWEST_OPINIONS = 5
_CHANCE = 0.05
_CHECKED_FOR_EACH = 2


class Fall(NamedTuple):
    name: str
    move: Move
    is_sure: bool
    """Whether it stands out even among all that were screened."""

    @property
    def filters(self) -> Filters:
        """Its comments in the later period."""
        return self.move.filters.during(*self.move.later)


class _Comparison(NamedTuple):
    name: str
    filters: Filters
    before: Tally
    after: Tally


def clearest(
    workspace: Workspace, timeline: Timeline, limit: int, kind: Kind | None = None
) -> list[Fall]:
    """The sure ones first."""
    kinds = [kind] if kind else kinds_that_vary(workspace, timeline.filters)
    suspects = _suspects(_comparisons(workspace, timeline, kinds))[: _CHECKED_FOR_EACH * limit]
    falls: list[Fall] = []
    for each, is_sure in suspects:
        move = Move.latest(Timeline.of(workspace, each.filters))
        if move and move.is_clear_fall:
            falls.append(Fall(each.name, move, is_sure))
        if len(falls) == limit:
            break
    return falls


def _suspects(tried: list[_Comparison]) -> list[tuple[_Comparison, bool]]:
    """Each name once, the least likely by chance first, and whether it is sure."""
    if not tried:
        return []

    from scipy.stats import false_discovery_control, hypergeom

    negative, drawn, earlier_negative, earlier = np.array(
        [(f.after.negative, f.after.opinions, f.before.negative, f.before.opinions) for f in tried]
    ).T
    # Fisher's exact test, one-sided.
    by_chance = hypergeom.sf(negative - 1, drawn + earlier, negative + earlier_negative, drawn)
    adjusted = false_discovery_control(by_chance)
    found: dict[str, tuple[_Comparison, bool]] = {}
    for at in np.argsort(by_chance, kind="stable"):
        if by_chance[at] < _CHANCE:
            found.setdefault(tried[at].name, (tried[at], bool(adjusted[at] < _CHANCE)))
    return list(found.values())


def _comparisons(workspace: Workspace, timeline: Timeline, kinds: list[Kind]) -> list[_Comparison]:
    filters, periods = timeline.filters, timeline.latest_periods()
    if not periods or not kinds:
        return []
    starts = sorted({part.first for period in periods for part in (period, period.before())})
    with workspace.db.read() as connection:
        within = filters.during(starts[0], periods[0].last)
        rows = figures.opinions_by_segment_since(connection, within, starts).all()
        named = {k: segments.names_by_segment(connection, k, filters.names(k)) for k in kinds}
    rows_of = defaultdict(list)
    for kind in kinds:
        for at, row in enumerate(rows):
            for name in sorted(filter(None, named[kind][row[0]])):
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
                title = f"{kind.removeprefix(DETAIL)}: {name}" if kind.startswith(DETAIL) else name
                tried.append(_Comparison(title, filters.only(kind, name), before, after))
    return tried
