"""Altair charts, for the pages and the report alike. Each mark knows the comments behind it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from db.filters import Filters
from langnghe.ui import sentiments
from langnghe.ui.wording import shortened

PICK = "pick"
_ROW_HEIGHT = 28
_INK = "#8F969E"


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
    chart: alt.LayerChart
    marks: Sequence[Bar | Cell]


def _frame(marks: Sequence[Bar | Cell]) -> pd.DataFrame:
    rows = [
        mark._asdict() | {"mark": index, "opacity": 0.45 if mark.faint else 1}
        for index, mark in enumerate(marks)
    ]
    frame = pd.DataFrame(rows).drop(columns=["behind", "faint"])
    # Names stay data: a position in front keeps their order, and keeps equal short forms apart.
    for axis in {"row", "column"} & set(frame):
        order = {
            name: f"{rank:03}{shortened(name, 60)}"
            for rank, name in enumerate(frame[axis].unique())
        }
        frame[axis] = frame[axis].map(order)
    return frame


def _names(field: str, **axis: Any) -> dict[str, Any]:
    labels = {
        "labelExpr": "slice(datum.label, 3)",
        "labelFontSize": 12,
        "labelLimit": 190,
        "title": None,
    }
    return {
        "field": field,
        "type": "nominal",
        "axis": labels | {"ticks": False, "domain": False} | axis,
    }


def _number(field: str, **settings: Any) -> dict[str, Any]:
    return {"field": field, "type": "quantitative"} | settings


def _layers(
    marks: Sequence[Bar | Cell],
    frame: pd.DataFrame,
    clickable: dict[str, Any],
    *others: dict[str, Any],
    **shared: Any,
) -> Drawing:
    clickable["params"] = [
        {"name": PICK, "select": {"type": "point", "fields": ["mark"], "toggle": False}}
    ]
    shared["tooltip"] = {"field": "tip", "type": "nominal"}
    spec = {"layer": [clickable, *others], "encoding": shared, "height": {"step": _ROW_HEIGHT}}
    return Drawing(alt.LayerChart.from_dict(spec, validate=False).properties(data=frame), marks)


def bars(marks: Sequence[Bar], ticks: str | None = None) -> Drawing:
    """Horizontal bars from `start` to `end`: a ranking, a stack or a waterfall."""
    frame = _frame(marks)
    frame["edge"] = frame[["start", "end"]].max(axis="columns")
    low = min(0, frame["start"].min(), frame["end"].min())
    high = max(0, frame["edge"].max())
    room = 0.22 * (high - low or 1)
    scale = {"domain": [low, high + room], "nice": False}
    axis = ticks and {"title": None, "tickCount": 5, "labelExpr": ticks}
    bar = {
        "mark": {"type": "bar", "cursor": "pointer", "height": {"band": 0.8}},
        "encoding": {
            "x": _number("start", scale=scale, axis=axis),
            "x2": {"field": "end"},
            "color": {"field": "colour", "type": "nominal", "scale": None},
            "opacity": _number("opacity", scale=None),
        },
    }
    figure = {
        "mark": {
            "type": "text",
            "align": "left",
            "dx": 5,
            "color": _INK,
            "fontSize": 12,
            "fontWeight": 600,
        },
        "encoding": {"x": _number("edge"), "text": {"field": "figure", "type": "nominal"}},
    }
    return _layers(marks, frame, bar, figure, y=_names("row"))


def heat_map(marks: Sequence[Cell]) -> Drawing:
    frame = _frame(marks)
    solid = [mark.share for mark in marks if not mark.faint]
    shades = [sentiments.tint(sentiments.COLOURS["negative"], strength) for strength in (0.03, 0.9)]
    cell = {
        "mark": {"type": "rect", "cursor": "pointer"},
        "encoding": {
            "color": _number(
                "share",
                legend=None,
                scale={
                    "domain": [0, max([0.05, *solid])],
                    "range": shades,
                    "clamp": True,
                    "interpolate": "rgb",
                },
            ),
            "opacity": _number("opacity", scale=None),
        },
    }
    figure = {
        "mark": {"type": "text", "fontSize": 11, "color": "currentColor", "cursor": "pointer"},
        "encoding": {"text": {"field": "figure", "type": "nominal"}},
    }
    crowded = frame["column"].str.len().max() * frame["column"].nunique() > 150
    top = _names(
        "column", orient="top", labelAngle=-35 if crowded else 0, labelLimit=130, labelOverlap=False
    )
    return _layers(marks, frame, cell, figure, y=_names("row"), x=top)
