"""Splits a move in net sentiment between two periods into parts that add up to it.

Net sentiment is the mean of +1 and −1 over the opinions. A group's part of the move is how much
its sum of (opinion − the earlier net), divided by all opinions, changed.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from db.analysis import figures
from db.analysis.facts import NEGATIVE, POSITIVE
from db.analysis.filters import Filters
from db.analysis.segments import Kind
from langnghe.insights.breakdown import tallies_by
from langnghe.insights.tally import FEW_OPINIONS, Z_95, Tally
from langnghe.insights.timeline import Period, Timeline
from langnghe.insights.topics import ready_topics
from langnghe.workspace import Workspace

# A group is compared with itself when it has this many opinions in each period.
_COMPARABLE = 5
# Failing that, it has entered or left the data if it has this many. Smaller ones are pooled.
_NOTABLE = 20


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
        period = timeline.current()
        return cls.between(timeline, period.before(), period) if period else None

    @property
    def size(self) -> float:
        return (self.after.net or 0) - (self.before.net or 0)

    @property
    def rests_on_few(self) -> bool:
        return min(self.before.opinions, self.after.opinions) < FEW_OPINIONS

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


def by_topic(workspace: Workspace, move: Move) -> dict[str | None, float]:
    """A comment is shared among the topics that agree with its sentiment. None is the rest."""
    parts: dict[str | None, float] = defaultdict(float)
    with workspace.db.read() as connection:
        names = ready_topics(connection)
        for sign, period, whole in ((-1, move.earlier, move.before), (1, move.later, move.after)):
            for topic, _, sentiment, _, shares in figures.topics(
                connection, move.filters.during(*period), list(names)
            ):
                if shares and sentiment in (NEGATIVE, POSITIVE):
                    part = (
                        Tally(negative=shares) if sentiment == NEGATIVE else Tally(positive=shares)
                    )
                    parts[names[topic]] += sign * move.pull(part, whole)
    return {**parts, None: move.size - sum(parts.values())}


def largest(parts: dict[str | None, float], limit: int, way: float = 0) -> list[tuple[str, float]]:
    """The named parts that moved it most; with `way`, only those that moved it that way."""
    named = [(name, part) for name, part in parts.items() if name is not None and part * way >= 0]
    return [
        item
        for item in sorted(named, key=lambda item: -abs(item[1]))[:limit]
        if abs(item[1]) >= 0.005
    ]
