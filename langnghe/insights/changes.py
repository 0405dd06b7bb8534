"""Splits a move in net sentiment between two periods into parts that add up to it.

Net sentiment is the mean of +1 and −1 over the opinions. A group's part of the move is how much
its sum of (opinion − the earlier net), divided by all opinions, changed.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from db.analysis import figures, issues
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.analysis.segments import Kind
from langnghe.insights.breakdown import tallies_by
from langnghe.insights.tally import FEW_OPINIONS, FEWEST_CHANGING, Z_95, Tally
from langnghe.insights.timeline import Period, Timeline
from langnghe.workspace import Workspace

# A group is compared with itself when it has this many opinions in each period.
_COMPARABLE = 5
# Failing that, it has entered or left the data if it has this many. Smaller ones are pooled.
_NOTABLE = 20
# Half a point, under which a part would be written as 0.
_VISIBLE = 0.005
# One chance in a hundred, as several lengths of time are tried.
_Z_AMONG_LENGTHS = 2.33


class Move(NamedTuple):
    filters: Filters
    earlier: Period
    later: Period
    before: Tally
    after: Tally

    @classmethod
    def between(cls, timeline: Timeline, earlier: Period, later: Period) -> "Move | None":
        """None unless both periods hold opinions."""
        move = cls(
            timeline.filters, earlier, later, timeline.within(earlier), timeline.within(later)
        )
        return move if move.before.opinions and move.after.opinions else None

    @classmethod
    def latest(cls, timeline: Timeline) -> "Move | None":
        """The one move that every page and the report judge these filters by.

        It is the current period's, unless that would hide a fall that another length of time shows.
        """
        period = timeline.current()
        if period is None:
            return None
        usual = cls.between(timeline, period.before(), period)
        if usual and usual.is_clear_fall:
            return usual
        # A clear rise is newer than a long fall, and only a fall that is newer still outweighs it.
        longest = period.days if usual and usual.is_clear else math.inf
        others = (cls.between(timeline, p.before(), p) for p in timeline.latest_periods())
        falls = [move for move in others if move and move.is_clear and move.later.days < longest]
        falls = [move for move in falls if move.z_score <= -_Z_AMONG_LENGTHS]
        return min(falls, key=lambda move: move.z_score, default=usual)

    @property
    def size(self) -> float:
        return (self.after.net or 0) - (self.before.net or 0)

    @property
    def rests_on_few(self) -> bool:
        return min(self.before.opinions, self.after.opinions) < FEW_OPINIONS

    @property
    def is_clear(self) -> bool:
        return not self.rests_on_few and self.after.differs_from(self.before)

    @property
    def is_clear_fall(self) -> bool:
        return self.is_clear and self.size < 0

    @property
    def z_score(self) -> float:
        return self.size / math.sqrt(self.before.net_variance + self.after.net_variance)

    def pull(self, part: Tally, whole: Tally) -> float:
        return (
            part.positive - part.negative - (self.before.net or 0) * part.opinions
        ) / whole.opinions


@dataclass(frozen=True)
class ByGroup:
    kind: Kind
    real: dict[str | None, float]
    """What came of each group's own customers changing their minds. None is the pooled rest."""
    mix: dict[str | None, float]
    """What came of each group making up more or less of the comments."""
    real_margin: float
    """How large the sum of `real` can be by chance, at 95%."""

    @property
    def is_real(self) -> bool:
        return abs(sum(self.real.values())) > self.real_margin

    @property
    def names_any(self) -> bool:
        """False when every group was too small to stand alone."""
        return len(self.real) > 1


def by_group(workspace: Workspace, move: Move, kind: Kind) -> ByGroup:
    before, after = (
        tallies_by(workspace, move.filters.during(*period), kind, split=True)
        for period in (move.earlier, move.later)
    )
    pairs: dict[str | None, tuple[Tally, Tally]] = {}
    small = [(Tally(), Tally())]
    for name in before | after:
        pair = before.get(name, Tally()), after.get(name, Tally())
        fewest, most = sorted(tally.opinions for tally in pair)
        if fewest >= _COMPARABLE or most >= _NOTABLE:
            pairs[name] = pair
        else:
            small.append(pair)
    pairs[None] = Tally.total(old for old, _ in small), Tally.total(new for _, new in small)

    real, mix, variance = {}, {}, 0.0
    for group, (old, new) in pairs.items():
        real[group] = 0.0
        comparable = group is None or min(old.opinions, new.opinions) >= _COMPARABLE
        if comparable and old.net is not None and new.net is not None:
            weight = (old.opinions / move.before.opinions + new.opinions / move.after.opinions) / 2
            real[group] = weight * (new.net - old.net)
            variance += weight**2 * (old.net_variance + new.net_variance)
        mix[group] = move.pull(new, move.after) - move.pull(old, move.before) - real[group]
    return ByGroup(kind, real, mix, Z_95 * math.sqrt(variance))


class Step(NamedTuple):
    issue: Issue
    part: float
    before: int
    after: int
    """Comments that customers wrote about it, whatever their sentiment."""


class ByIssue(NamedTuple):
    steps: list[Step]
    """The largest first."""
    copies: float
    """What came of complaints that many accounts posted word for word."""

    def behind(self, way: float) -> list[Step]:
        """Those that moved it that way, and that are more than a comment or two."""
        return [
            step
            for step in self.steps
            if math.copysign(1, way) * step.part >= _VISIBLE
            and max(step.before, step.after) >= FEWEST_CHANGING
        ]

    def commonest(self) -> list[Step]:
        found = [step for step in self.steps if step.after >= FEWEST_CHANGING]
        return sorted(found, key=lambda step: -step.after)


def by_issue(workspace: Workspace, move: Move) -> ByIssue:
    """Net sentiment is 1 less twice the negative share, so complaints explain all of a move.

    A negative comment is shared among its issues. Those with none make up the rest.
    """
    parts: dict[int, float] = defaultdict(float)
    written: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    copies = 0.0
    sides = (2 / move.before.opinions, move.earlier), (-2 / move.after.opinions, move.later)
    with workspace.db.read() as connection:
        known = issues.shown(connection, "negative")
        for side, (weight, period) in enumerate(sides):
            during = move.filters.during(*period)
            for id, copied, comments, share in figures.of_issues(
                connection, during, known, "issue_id", "copied", summing="share"
            ):
                if copied:
                    copies += weight * share
                elif known[id].is_named:
                    parts[id] += weight * share
                    written[id][side] += comments
    steps = [Step(known[id], part, *written[id]) for id, part in parts.items()]
    return ByIssue(sorted(steps, key=lambda step: (-abs(step.part), step.issue.id)), copies)


def largest(parts: dict[str | None, float], limit: int, way: float = 0) -> list[tuple[str, float]]:
    """The named parts that moved it most; with `way`, only those that moved it that way."""
    named = [(name, part) for name, part in parts.items() if name is not None and part * way >= 0]
    return [
        item
        for item in sorted(named, key=lambda item: -abs(item[1]))[:limit]
        if abs(item[1]) >= _VISIBLE
    ]
