"""Sentiment by brand, product, source or kept column."""

from collections import defaultdict

from db.analysis import figures, segments
from db.analysis.filters import Filters
from db.analysis.segments import MAIN_KINDS, Kind
from db.reviews import names
from langnghe.insights.tally import Tally
from langnghe.workspace import Workspace


def tallies_by(
    workspace: Workspace, filters: Filters, kind: Kind, split: bool = False
) -> dict[str, Tally]:
    """Largest first. A review counts under each of its products, or is `split` among them."""
    counts: dict[str, list[float]] = defaultdict(lambda: [0] * len(Tally._fields))
    with workspace.db.read() as connection:
        named = segments.names_by_segment(connection, kind, filters.names(kind))
        for segment, sentiment, count in figures.by_segment(connection, filters):
            for name in named[segment]:
                counts[name][sentiment] += count / len(named[segment]) if split else count
    ranked = sorted(counts.items(), key=lambda item: (-sum(item[1]), item[0]))
    return {name: Tally._make(numbers) for name, numbers in ranked}


def kinds_that_vary(workspace: Workspace, filters: Filters) -> list[Kind]:
    """Those with more than one name to tell apart, the coarsest first."""
    with workspace.db.read() as connection:
        return [
            kind
            for kind in (*MAIN_KINDS, *names.kept_columns(connection))
            if len(filters.names(kind) or names.in_use(connection, kind, filters.brands)) > 1
        ]
