"""Findings as charts."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from db.analysis.filters import Filters, Rest
from db.analysis.issues import Issue
from db.analysis.segments import Kind
from langnghe.charts import shapes
from langnghe.charts.shapes import Bar, Cell, Drawing
from langnghe.insights import changes
from langnghe.insights.changes import ByGroup, ByIssue, Move
from langnghe.insights.rivals import Gap
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.topics import TopicFigures
from langnghe.language import terms, wording
from langnghe.language.sentiments import ACCENT, COLOURS, SIGNS, name_of
from langnghe.language.wording import _, number, percent, points, small_percent
from sentiment_core import LABELS

S = TypeVar("S")
T = TypeVar("T")
_Step = tuple[str, float, Filters | None]

_STEPS, _ISSUES_WITH, _ISSUES_AGAINST = 6, 7, 3
HEAT_ROWS = 10
# The room for a bar's figure can reach past the end of the scale, which gets no label there.
_IN_POINTS = "abs(datum.value) > 1.001 ? '' : round(datum.value * 100)"


def _colour(value: float) -> str:
    return COLOURS["positive" if value > 0 else "negative"]


def impact(filters: Filters, ranked: Sequence[TopicFigures]) -> Drawing:
    return shapes.bars(
        [
            Bar(
                terms.topic(topic),
                0,
                rise,
                COLOURS["negative"],
                number(100 * rise, "+0.0"),
                terms.topic(topic),
                replace(filters, topic=topic, topic_label="negative", label="negative"),
                tally.negative < FEW_OPINIONS,
            )
            for topic, tally, rise in ranked
        ]
    )


def topic_mentions(filters: Filters, ranked: Sequence[TopicFigures]) -> Drawing:
    stack = []
    for topic, tally, _impact in ranked:
        start = 0
        for label in LABELS:
            count = getattr(tally, label)
            figure = " ".join(SIGNS[side] + number(getattr(tally, side)) for side in LABELS[::2])
            tip = f"{terms.topic(topic)} · {name_of(label)}: {number(count)}"
            behind = replace(filters, topic=topic, topic_label=label)
            stack.append(
                Bar(
                    terms.topic(topic),
                    start,
                    start + count,
                    COLOURS[label],
                    figure * (label == "positive"),
                    tip,
                    behind,
                )
            )
            start += count
    return shapes.bars(stack)


def topic_row(topic: str, filters: Filters) -> tuple[str, Filters]:
    return terms.topic(topic), replace(filters, topic=topic, topic_label="negative")


def issue_row(issue: Issue, filters: Filters) -> tuple[str, Filters]:
    return terms.issue(issue), replace(filters, issue=issue.code, skip_noise=True)


def complaint_map(
    complaints: Counter[tuple[S, T]],
    totals: Mapping[T, Tally],
    row: Callable[[S, Filters], tuple[str, Filters]],
    column: Callable[[T], tuple[str, Filters]],
) -> Drawing | None:
    """The share of each column's comments that complain of each topic or issue."""
    by_subject: Counter[S] = Counter()
    for (subject, _key), count in complaints.items():
        by_subject[subject] += count
    cells = []
    for subject, _total in by_subject.most_common(HEAT_ROWS):
        for key, tally in totals.items():
            (title, filters), count = column(key), complaints[subject, key]
            (name, behind), share = row(subject, filters), count / tally.comments
            tip = f"{name} · {title}: {number(count)} / {number(tally.comments)}"
            figure = percent(share) if share >= 0.005 else "·" * bool(count)
            cells.append(
                Cell(name, title, share, figure, tip, behind, tally.comments < FEW_OPINIONS)
            )
    return shapes.heat_map(cells) if cells else None


def group_waterfall(move: Move, groups: ByGroup) -> Drawing:
    later, named = move.filters.during(*move.later), dict(changes.largest(groups.real, _STEPS))
    steps = [
        (terms.name(name), part, later.only(groups.kind, name)) for name, part in named.items()
    ]
    others = replace(later, rest=Rest(groups.kind, tuple(named)))
    mix = _("Change in the mix"), sum(groups.mix.values()), None  # No comments are the mix.
    return _waterfall(move, steps, (_("Others"), lambda _part: others), [mix])


def issue_waterfall(move: Move, by_issue: ByIssue) -> Drawing:
    """Steps that oppose the move come last."""

    def behind(part: float, **narrower: Any) -> Filters:
        """The negative comments that came, or for a gain those that went."""
        period = move.earlier if part > 0 else move.later
        written = replace(move.filters.during(*period), label="negative", skip_noise=True)
        return replace(written, **narrower)

    visible = [step for step in by_issue.steps if round(100 * step.part)]
    shown = [step for step in visible if step.part * move.size > 0][:_ISSUES_WITH]
    shown += [step for step in visible if step.part * move.size <= 0][:_ISSUES_AGAINST]
    steps = [(terms.issue(s.issue), s.part, behind(s.part, issue=s.issue.code)) for s in shown]
    others, copies = sum(s.part for s in by_issue.steps if s not in shown), by_issue.copies
    smaller = Rest("issues", tuple(step.issue.code for step in shown))
    grey = [
        (_("Smaller issues"), others, behind(others, rest=smaller)),
        (_("Copied texts"), copies, behind(copies, view="noise", skip_noise=False)),
    ]
    unnamed = _("No issue named"), partial(behind, rest=Rest("no issue"))
    return _waterfall(move, steps, unnamed, [step for step in grey if round(100 * step[1])])


def _waterfall(
    move: Move,
    steps: Sequence[_Step],
    the_rest: tuple[str, Callable[[float], Filters]],
    grey: Sequence[_Step],
) -> Drawing:
    """The rest takes up the rounding, so the figures add up and are those of the sentences."""
    earlier, later = (move.filters.during(*period) for period in (move.earlier, move.later))
    walk = [(name, part, _colour(part), behind) for name, part, behind in steps]
    walk += [(name, part, COLOURS["neutral"], behind) for name, part, behind in grey]
    level = move.before.net or 0
    rest = move.size - sum(step[1] for step in walk)
    written = [round(100 * step[1]) for step in walk]
    unexplained = round(100 * (move.after.net or 0)) - round(100 * level) - sum(written)
    walk.insert(len(steps), (the_rest[0], rest, _colour(rest), the_rest[1](rest)))
    written.insert(len(steps), unexplained)

    marks = [
        Bar(_("Before"), 0, level, ACCENT, points(level), wording.period(move.earlier), earlier)
    ]
    for (name, part, colour, behind), figure in zip(walk, written, strict=True):
        marks.append(Bar(name, level, level + part, colour, points(figure / 100), name, behind))
        level += part
    level = move.after.net or 0
    marks.append(
        Bar(_("After"), 0, level, ACCENT, points(level), wording.period(move.later), later)
    )
    return shapes.bars(marks, _IN_POINTS)


def share_of_voice(
    filters: Filters, kind: Kind, tallies: Mapping[str, Tally], total: int, ours: Collection[str]
) -> Drawing:
    return shapes.bars(
        [
            Bar(
                terms.marked(name, ours),
                0,
                tally.comments,
                ACCENT,
                percent(tally.comments / total),
                f"{terms.name(name)}: {wording.comment_count(tally.comments)}",
                filters.only(kind, name),
            )
            for name, tally in tallies.items()
        ]
    )


def net_ranges(
    filters: Filters, kind: Kind, tallies: Mapping[str, Tally], ours: Collection[str]
) -> Drawing:
    """A pale bar for the likely range, with a solid tick at the figure itself."""
    marks = []
    for name, tally in tallies.items():
        (low, high), behind = tally.net_interval, filters.only(kind, name)
        row, count = terms.marked(name, ours), wording.comment_count(tally.comments)
        colour = COLOURS["neutral"] if low < 0 < high else _colour(low)
        tip = f"{row}: {points(tally.net)} ({points(low)} … {points(high)}) · {count}"
        figure = f"{points(tally.net)} ({number(tally.comments)})"
        marks.append(Bar(row, low, high, colour, figure, tip, behind, faint=True))
        if tally.net is not None:
            marks.append(Bar(row, tally.net - 0.008, tally.net + 0.008, colour, "", tip, behind))
    return shapes.bars(marks, _IN_POINTS)


def gaps(found: Sequence[Gap], widest: float) -> Drawing:
    marks = []
    for gap in found:
        name, ours, theirs = terms.issue(gap.issue), *map(small_percent, (gap.ours, gap.theirs))
        figure = f"{ours} / {theirs}"
        tip = f"{name}: " + _("{ours} against {theirs}", ours=ours, theirs=theirs)
        marks.append(Bar(name, 0, abs(gap.lead), _colour(gap.lead), figure, tip, gap.behind))
    return shapes.bars(marks, least_span=widest)
