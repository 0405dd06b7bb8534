"""Findings as charts."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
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
from langnghe.insights.timeline import Period
from langnghe.insights.topics import TopicFigures
from langnghe.language import terms, wording
from langnghe.language.sentiments import ACCENT, COLOURS, SIGNS, name_of
from langnghe.language.wording import _, number, percent, points, small_percent
from sentiment_core import LABELS

S = TypeVar("S")
T = TypeVar("T")

_STEPS, _ISSUES_WITH, _ISSUES_AGAINST = 6, 7, 3
HEAT_ROWS = 10
# The room for a bar's figure can reach past the end of the scale, which gets no label there.
_IN_POINTS = "abs(datum.value) > 1.001 ? '' : round(datum.value * 100)"


def _colour(value: float) -> str:
    return COLOURS["positive" if value > 0 else "negative"]


def impact(filters: Filters, ranked: Sequence[TopicFigures]) -> Drawing:
    marks = []
    for topic, tally, rise in ranked:
        name, behind = topic_row(topic, replace(filters, label="negative"))
        figure, is_faint = number(100 * rise, "+0.0"), tally.negative < FEW_OPINIONS
        marks.append(Bar(name, 0, rise, COLOURS["negative"], figure, name, behind, is_faint))
    return shapes.bars(marks)


def topic_mentions(filters: Filters, ranked: Sequence[TopicFigures]) -> Drawing:
    stack = []
    for topic, tally, _impact in ranked:
        name, start = terms.topic(topic), 0
        sides = " ".join(SIGNS[side] + number(getattr(tally, side)) for side in LABELS[::2])
        for label, count in zip(LABELS, tally, strict=False):
            figure = sides if label == LABELS[-1] else ""
            tip = f"{name} · {name_of(label)}: {number(count)}"
            behind = replace(filters, topic=topic, topic_label=label)
            stack.append(Bar(name, start, start + count, COLOURS[label], figure, tip, behind))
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
            figure = percent(share) if share >= 0.005 else "·" if count else ""
            is_faint = tally.comments < FEW_OPINIONS
            cells.append(Cell(name, title, share, figure, tip, behind, is_faint))
    return shapes.heat_map(cells) if cells else None


def group_waterfall(move: Move, groups: ByGroup) -> Drawing:
    later, named = move.filters.during(*move.later), dict(changes.largest(groups.real, _STEPS))
    steps = [_step(terms.name(n), part, later.only(groups.kind, n)) for n, part in named.items()]
    mix = sum(groups.mix.values())
    others = replace(later, rest=Rest(groups.kind, tuple(named)))
    rest = _step(_("Others"), move.size - mix - sum(named.values()), others)
    return _waterfall(move, steps, rest, [_step(_("Change in the mix"), mix, None)])


def issue_waterfall(move: Move, by_issue: ByIssue) -> Drawing:
    """Steps that oppose the move come last."""

    def step(name: str, part: float, **narrower: Any) -> Bar:
        """Behind it are the negative comments that came, or for a gain those that went."""
        period = move.earlier if part > 0 else move.later
        written = replace(move.filters.during(*period), label="negative", skip_noise=True)
        return _step(name, part, replace(written, **narrower))

    visible = [each for each in by_issue.steps if round(100 * each.part)]
    shown = [each for each in visible if each.part * move.size > 0][:_ISSUES_WITH]
    shown += [each for each in visible if each.part * move.size <= 0][:_ISSUES_AGAINST]
    steps = [step(terms.issue(each.issue), each.part, issue=each.issue.code) for each in shown]
    smaller = sum(each.part for each in by_issue.steps if each not in shown)
    grey = [
        step(_("Smaller issues"), smaller, rest=Rest("issues", tuple(s.issue.code for s in shown))),
        step(_("Copied texts"), by_issue.copies, view="noise", skip_noise=False),
    ]
    grey = [bar for bar in grey if round(100 * bar.end)]
    unnamed = move.size - sum(bar.end for bar in steps + grey)
    return _waterfall(move, steps, step(_("No issue named"), unnamed, rest=Rest("no issue")), grey)


def _step(name: str, part: float, behind: Filters | None) -> Bar:
    """It starts at 0 until a waterfall moves it."""
    return Bar(name, 0, part, _colour(part), points(part), name, behind)


def _waterfall(move: Move, steps: list[Bar], rest: Bar, grey: list[Bar]) -> Drawing:
    """The rest takes up the rounding, so the figures add up and are those of the sentences."""

    def total(name: str, period: Period, tally: Tally) -> Bar:
        net, behind = tally.net or 0, move.filters.during(*period)
        return Bar(name, 0, net, ACCENT, points(net), wording.period(period), behind)

    before = total(_("Before"), move.earlier, move.before)
    after = total(_("After"), move.later, move.after)
    left_over = int(after.figure) - sum(int(bar.figure) for bar in (before, *steps, *grey))
    walk = [*steps, rest._replace(figure=points(left_over / 100))]
    walk += [bar._replace(colour=COLOURS["neutral"]) for bar in grey]
    marks = [before]
    for bar in walk:
        level = marks[-1].end
        marks.append(bar._replace(start=level, end=level + bar.end))
    return shapes.bars([*marks, after], _IN_POINTS)


def share_of_voice(
    filters: Filters, kind: Kind, tallies: Mapping[str, Tally], total: int, ours: Collection[str]
) -> Drawing:
    marks = []
    for name, tally in tallies.items():
        row, count = terms.marked(name, ours), tally.comments
        figure, tip = percent(count / total), f"{terms.name(name)}: {wording.comment_count(count)}"
        marks.append(Bar(row, 0, count, ACCENT, figure, tip, filters.only(kind, name)))
    return shapes.bars(marks)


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
