"""Our brands against the others: the issues that customers complain of more, and less."""

from dataclasses import replace
from typing import NamedTuple

from db.analysis import segments
from db.analysis.filters import Filters
from db.analysis.issues import Issue, named_complaints
from db.analysis.segments import Kind
from db.reviews import names
from db.team import own_brands
from langnghe.insights import issues
from langnghe.insights.breakdown import tallies_by
from langnghe.insights.tally import Tally, stands_out
from langnghe.workspace import Workspace


class Gap(NamedTuple):
    issue: Issue
    ours: float
    theirs: float
    """The share of the comments that complain of it."""
    behind: Filters
    """Those of the side that has more."""

    @property
    def lead(self) -> float:
        return self.theirs - self.ours


class Standing(NamedTuple):
    ours: Tally
    theirs: Tally
    worse: list[Gap]
    better: list[Gap]


def our_names(workspace: Workspace, kind: Kind) -> set[str]:
    """Our brands, or their products. Nothing else is anybody's own."""
    with workspace.db.read() as connection:
        brands = own_brands.every(connection)
        if kind == "product" and brands:
            return segments.products_of(connection, brands)
    return brands if kind == "brand" else set()


def _sides(workspace: Workspace) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Our brands and the rivals. Comments with no brand are nobody's rival."""
    with workspace.db.read() as connection:
        marked = own_brands.every(connection)
        brands = names.in_use(connection, "brand") if marked else []
    if not marked & set(brands):
        return (), ()
    theirs = tuple(name for name in brands if name and name not in marked)
    return tuple(name for name in brands if name not in theirs), theirs


def without_rivals(workspace: Workspace, filters: Filters) -> Filters:
    """A rival's problems are not ours to fix or answer, so they count only when asked for."""
    if filters.brands or filters.products or filters.imports:
        return filters
    ours, theirs = _sides(workspace)
    return replace(filters, brands=ours) if theirs else filters


def beside_rivals(workspace: Workspace, filters: Filters) -> Filters:
    """Adds the rivals, if the filters are of our brands alone."""
    ours, theirs = _sides(workspace)
    is_ours = filters.brands and set(filters.brands) <= set(ours)
    return replace(filters, brands=filters.brands + theirs) if is_ours else filters


def standing(workspace: Workspace, filters: Filters, limit: int) -> Standing | None:
    """None unless the filters leave comments on both sides. Noise counts on neither."""
    ours, _theirs = _sides(workspace)
    if not ours:
        return None
    filters = replace(filters, skip_noise=True)
    tallies = tallies_by(workspace, filters, "brand")
    sides = [[name for name in tallies if (name in ours) == is_ours] for is_ours in (True, False)]
    if not all(sides):
        return None
    us, them = (filters.only("brand", *side) for side in sides)
    we, they = (Tally.total(tallies[name] for name in side) for side in sides)
    with workspace.db.read() as connection:
        named = named_complaints(connection)
        counts = [issues.count(connection, side, named) for side in (us, them)]

    share, gaps = we.comments / (we.comments + they.comments), []
    for id, issue in named.items():
        here, there = (found.get(id, issues.Count()).comments for found in counts)
        for more, fewer, part, side in ((here, there, share, us), (there, here, 1 - share, them)):
            if stands_out(more, fewer, part):
                behind = replace(side, issue=issue.code)
                gaps.append(Gap(issue, here / we.comments, there / they.comments, behind))
    gaps.sort(key=lambda gap: -abs(gap.lead))
    worse, better = ([gap for gap in gaps if gap.lead * way > 0][:limit] for way in (-1, 1))
    return Standing(we, they, worse, better)
