"""Findings as charts."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from db.analysis.filters import Filters
from db.analysis.segments import Kind
from langnghe.charts import shapes
from langnghe.charts.shapes import Bar, Cell, Drawing
from langnghe.insights import changes
from langnghe.insights.changes import ByGroup, Move
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.topics import TopicFigures
from langnghe.language import terms, wording
from langnghe.language.sentiments import ACCENT, COLOURS, SIGNS, name_of
from langnghe.language.wording import _, number, percent, points
from sentiment_core import LABELS

T = TypeVar("T")

_STEPS = 6
_HEAT_ROWS = 10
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


def complaint_map(
    complaints: Counter[tuple[str, T]],
    totals: Mapping[T, Tally],
    column: Callable[[T], tuple[str, Filters]],
) -> Drawing | None:
    """The share of each column's comments that complain of each topic."""
    by_topic: Counter[str] = Counter()
    for (topic, _key), count in complaints.items():
        by_topic[topic] += count
    cells = []
    for topic, _total in by_topic.most_common(_HEAT_ROWS):
        for key, tally in totals.items():
            (title, filters), count = column(key), complaints[topic, key]
            share = count / tally.comments
            tip = f"{terms.topic(topic)} · {title}: {number(count)} / {number(tally.comments)}"
            behind = replace(filters, topic=topic, topic_label="negative")
            cells.append(
                Cell(
                    terms.topic(topic),
                    title,
                    share,
                    percent(share) if share >= 0.005 else "·" * bool(count),
                    tip,
                    behind,
                    tally.comments < FEW_OPINIONS,
                )
            )
    return shapes.heat_map(cells) if cells else None


def group_waterfall(move: Move, groups: ByGroup) -> Drawing:
    later = move.filters.during(*move.later)
    steps = [
        (terms.name(name), part, later.only(groups.kind, name))
        for name, part in changes.largest(groups.real, _STEPS)
    ]
    return _waterfall(move, steps, _("Others"), sum(groups.mix.values()))


def topic_waterfall(move: Move, parts: dict[str | None, float]) -> Drawing:
    later = move.filters.during(*move.later)
    steps = [
        (terms.topic(topic), part, replace(later, topic=topic))
        for topic, part in changes.largest(parts, _STEPS)
    ]
    return _waterfall(move, steps, _("Other or no topic"))


def _waterfall(
    move: Move, steps: Sequence[tuple[str, float, Filters]], the_rest: str, mix: float | None = None
) -> Drawing:
    """The rest takes up the rounding, so the figures add up and are those of the sentences."""
    earlier, later = (move.filters.during(*period) for period in (move.earlier, move.later))
    walk = [(name, part, _colour(part), behind) for name, part, behind in steps]
    if mix is not None:
        walk.append((_("Change in the mix"), mix, COLOURS["neutral"], later))
    level = move.before.net or 0
    rest = move.size - sum(step[1] for step in walk)
    written = [round(100 * step[1]) for step in walk]
    unexplained = round(100 * (move.after.net or 0)) - round(100 * level) - sum(written)
    walk.insert(len(steps), (the_rest, rest, _colour(rest), later))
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
    filters: Filters, kind: Kind, tallies: Mapping[str, Tally], total: int
) -> Drawing:
    return shapes.bars(
        [
            Bar(
                terms.name(name),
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


def net_ranges(filters: Filters, kind: Kind, tallies: Mapping[str, Tally]) -> Drawing:
    """A pale bar for the likely range, with a solid tick at the figure itself."""
    marks = []
    for name, tally in tallies.items():
        (low, high), behind, row = tally.net_interval, filters.only(kind, name), terms.name(name)
        colour = COLOURS["neutral"] if low < 0 < high else _colour(low)
        tip = f"{row}: {points(tally.net)} ({points(low)} … {points(high)})"
        marks.append(Bar(row, low, high, colour, points(tally.net), tip, behind, faint=True))
        if tally.net is not None:
            marks.append(Bar(row, tally.net - 0.008, tally.net + 0.008, colour, "", tip, behind))
    return shapes.bars(marks, _IN_POINTS)
