"""Altair charts, for the pages and the report alike. Each mark knows the comments behind it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt
import pandas as pd
from altair.utils.schemapi import disable_debug_mode

from db.analysis.filters import Filters
from langnghe.language import sentiments
from langnghe.language.wording import legible, shortened

disable_debug_mode()  # Or Altair checks each part of a chart as it is made.

_ROW_HEIGHT = 28
_MAP_WIDTH, _NARROWEST_CELL, _WIDEST_CELL = 700, 32, 130
_NAME_CHARS, _STILL_NAME_CHARS = 60, 28
_INK = "currentColor"  # Follows the theme.


class Bar(NamedTuple):
    row: str
    start: float
    end: float
    colour: str
    figure: str = ""
    """Written beside the bar."""
    tip: str = ""
    behind: Filters | None = None
    faint: bool = False


class Cell(NamedTuple):
    row: str
    column: str
    share: float
    figure: str
    tip: str
    behind: Filters
    faint: bool


class Drawing(NamedTuple):
    chart: alt.LayerChart | alt.FacetChart
    marks: Sequence[Bar | Cell]

    @property
    def spec(self) -> dict[str, Any]:
        """Unchecked: checking against Vega-Lite's schema takes longer than the queries."""
        spec = self.chart.to_dict(validate=False)
        del spec["config"]
        return spec

    def still(self, title: str) -> alt.LayerChart | alt.FacetChart:
        """For a report. We cut the names, as Vega would cut an emoji in half and then fail."""
        data = _frame(self.marks, _STILL_NAME_CHARS)
        chart = self.chart.encode(y=alt.Y("row:N", axis=_names(labelLimit=0)))
        return chart.properties(title=title, data=data)


def _frame(marks: Sequence[Bar | Cell], name_chars: int = _NAME_CHARS) -> pd.DataFrame:
    frame = pd.DataFrame(marks).reset_index(names="mark").drop(columns=["behind", "faint"])
    frame["opacity"] = [0.45 if mark.faint else 1 for mark in marks]
    frame["cursor"] = ["pointer" if mark.behind else "default" for mark in marks]
    frame["tip"] = frame["tip"].map(legible)
    # Names stay data: a position in front keeps their order, and keeps equal short forms apart.
    for axis in {"row", "column"} & set(frame):
        order = {
            name: f"{rank:03}{shortened(legible(name), name_chars)}"
            for rank, name in enumerate(frame[axis].unique())
        }
        frame[axis] = frame[axis].map(order)
    return frame


def _names(**settings: Any) -> alt.Axis:
    """Without the position that stands in front of each."""
    bare: dict[str, Any] = {"title": None, "ticks": False, "domain": False, "labelFlush": False}
    return alt.Axis(labelExpr="slice(datum.label, 3)", labelFontSize=12, **bare, **settings)


def _drawing(marks: Sequence[Bar | Cell], shape: alt.Chart, figure: alt.Chart) -> Drawing:
    pick = alt.selection_point("pick", fields=["mark"], toggle=False)
    shape = shape.encode(opacity=alt.Opacity("opacity:Q", scale=None))
    chart = alt.layer(shape.add_params(pick), figure.encode(text="figure:N"), data=_frame(marks))
    chart = chart.encode(
        y=alt.Y("row:N", axis=_names(labelLimit=190)), tooltip=alt.Tooltip("tip:N")
    )
    return Drawing(chart.properties(height=alt.Step(_ROW_HEIGHT)), marks)


def bars(marks: Sequence[Bar], ticks: str | None = None, least_span: float = 0) -> Drawing:
    """Horizontal bars from `start` to `end`: a ranking, a stack or a waterfall."""
    ends = [0, *(end for mark in marks for end in (mark.start, mark.end))]
    ends.append(min(ends) + least_span)
    longest = max((len(mark.figure) for mark in marks), default=0)
    room = max(0.25, 0.05 * longest) * (max(ends) - min(ends) or 1)
    scale = alt.Scale(domain=[min(ends), max(ends) + room], nice=False)
    axis = alt.Axis(title=None, tickCount=5, labelExpr=ticks) if ticks else None
    bar = alt.Chart(
        mark=alt.MarkDef("bar", cursor=alt.ExprRef("datum.cursor"), size=_ROW_HEIGHT - 7)
    ).encode(
        x=alt.X("start:Q", scale=scale, axis=axis),
        x2="end:Q",
        color=alt.Color("colour:N", scale=None),
    )
    figure = alt.Chart(mark=alt.MarkDef("text", align="left", dx=5, fontSize=12, color=_INK))
    figure = figure.transform_calculate(edge="max(datum.start, datum.end)")
    return _drawing(marks, bar, figure.encode(x=alt.X("edge:Q", axis=axis)))


def heat_map(marks: Sequence[Cell]) -> Drawing:
    darkest = max([0.05, *(mark.share for mark in marks if not mark.faint)])
    shades = [sentiments.tint(sentiments.COLOURS["negative"], strength) for strength in (0.03, 0.8)]
    scale = alt.Scale(domain=[0, darkest], range=shades, clamp=True, interpolate="rgb")
    columns = {mark.column for mark in marks}
    width = min(max(_MAP_WIDTH // len(columns), _NARROWEST_CELL), _WIDEST_CELL)
    is_crowded = 6.5 * max(map(len, columns)) > width
    axis = _names(orient="top", labelAngle=-40 * is_crowded, labelLimit=150, labelOverlap=False)
    x = alt.X("column:N", axis=axis)
    cell = alt.Chart(mark=alt.MarkDef("rect", cursor="pointer"))
    cell = cell.encode(x=x, color=alt.Color("share:Q", legend=None, scale=scale))
    figure = alt.Chart(mark=alt.MarkDef("text", fontSize=11, color=_INK, cursor="pointer"))
    chart = _drawing(marks, cell, figure.encode(x=x)).chart
    return Drawing(chart.properties(width=alt.Step(width), autosize="pad"), marks)
