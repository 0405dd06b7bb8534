"""Sentiment by brand, product, source or kept column."""

from collections import defaultdict

from db.analysis import figures, segments
from db.analysis.filters import Filters
from db.analysis.segments import MAIN_KINDS, Kind
from db.reviews import names
from langnghe.insights.tally import Tally, tally_up
from langnghe.insights.timeline import Timeline
from langnghe.workspace import Workspace

_NEAR_AN_END = 0.25


def tallies_by(
    workspace: Workspace, filters: Filters, kind: Kind, split: bool = False
) -> dict[str, Tally]:
    """Largest first. A review counts under each of its products, or is `split` among them."""
    with workspace.db.read() as connection:
        named = segments.names_by_segment(connection, kind, filters.names(kind))
        rows = figures.of_comments(connection, filters, "segment_id", "sentiment").all()
    tallies = tally_up(
        (name, sentiment, comments / len(named[segment]) if split else comments)
        for segment, sentiment, comments in rows
        for name in named[segment]
    )
    return dict(sorted(tallies.items(), key=lambda item: (-item[1].comments, item[0])))


def worst_first(tallies: dict[str, Tally]) -> dict[str, Tally]:
    """By the best that each could be, so that one angry comment does not top the list."""

    def rank(name: str) -> tuple[bool, float, float]:
        tally = tallies[name]
        return not tally.opinions, round(tally.net_interval[1], 6), tally.net_interval[0]

    return {name: tallies[name] for name in sorted(tallies, key=rank)}


def collected_alike(workspace: Workspace, timeline: Timeline, kind: Kind) -> bool:
    """Whether every name has comments from near both ends of the period.

    A crawl takes the latest so many of each, so its numbers say nothing of who is talked about.
    """
    period, filters = timeline.focus(), timeline.filters
    if period is None:
        return False
    days: dict[str, list[int]] = defaultdict(list)
    with workspace.db.read() as connection:
        named = segments.names_by_segment(connection, kind, filters.names(kind))
        for segment, _, *ends in figures.ends_by_segment(connection, filters):
            for name in named[segment]:
                days[name] += [day for day in ends if day]
    slack = _NEAR_AN_END * period.days
    early, late = period.first.toordinal() + slack, period.last.toordinal() - slack
    return all(ends and min(ends) <= early and max(ends) >= late for ends in days.values())


def brands_covered(workspace: Workspace, filters: Filters) -> list[str]:
    """Those that the filters name, or else the only one there is."""
    with workspace.db.read() as connection:
        every = names.in_use(connection, "brand")
    return [name for name in filters.brands or (every if len(every) == 1 else ()) if name]


def kinds_that_vary(workspace: Workspace, filters: Filters) -> list[Kind]:
    """Those with more than one name to tell apart, the coarsest first."""
    with workspace.db.read() as connection:
        return [
            kind
            for kind in (*MAIN_KINDS, *names.kept_columns(connection))
            if len(filters.names(kind) or names.in_use(connection, kind, filters.brands)) > 1
        ]
