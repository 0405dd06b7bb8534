"""Our brands against the others: the issues that customers complain of more, and less."""

from dataclasses import replace
from typing import NamedTuple

from db.analysis import segments
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.analysis.segments import Kind
from db.team import own_brands
from langnghe.insights import issues
from langnghe.insights.breakdown import tallies_by
from langnghe.insights.tally import Tally
from langnghe.workspace import Workspace

# Stricter than the usual 1.96, as dozens of issues are tested at once.
_CLEAR_GAP = 2.5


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


def standing(workspace: Workspace, filters: Filters, limit: int) -> Standing | None:
    """None unless the filters leave comments on both sides. Noise counts on neither."""
    ours = our_names(workspace, "brand")
    if not ours:
        return None
    filters = replace(filters, skip_noise=True)
    tallies = tallies_by(workspace, filters, "brand")
    sides = [[name for name in tallies if (name in ours) == is_ours] for is_ours in (True, False)]
    if not all(sides):
        return None
    us, them = (filters.only("brand", *names) for names in sides)
    we, they = (Tally.total(tallies[name] for name in names) for names in sides)
    with workspace.db.read() as connection:
        named = issues.named_complaints(connection)
        counts = [issues.count(connection, side, named) for side in (us, them)]

    share, gaps = we.comments / (we.comments + they.comments), []
    for id, issue in named.items():
        here, there = (found.get(id, issues.Count()).comments for found in counts)
        for more, fewer, part, side in ((here, there, share, us), (there, here, 1 - share, them)):
            if more >= issues.FEWEST_CHANGING and issues.excess(more, fewer, part) >= _CLEAR_GAP:
                behind = replace(side, issue=issue.code)
                gaps.append(Gap(issue, here / we.comments, there / they.comments, behind))
    gaps.sort(key=lambda gap: -abs(gap.lead))
    worse, better = ([gap for gap in gaps if gap.lead * way > 0][:limit] for way in (-1, 1))
    return Standing(we, they, worse, better)
