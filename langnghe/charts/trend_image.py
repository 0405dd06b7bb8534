"""The trend as a still picture, which Plotly cannot make without a browser."""

from datetime import timedelta
from itertools import accumulate, pairwise
from typing import Any

import altair as alt
import pandas as pd

from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Period
from langnghe.language import wording
from langnghe.language.sentiments import ACCENT, COLOURS, name_of
from langnghe.language.wording import _
from sentiment_core import LABELS

_WIDTH = 650


def chart(trend: dict[Period, Tally]) -> Any:
    span = Period(min(trend).first, max(trend).last)
    ticks: Any = "day" if span.days <= 10 else 6
    axis = alt.Axis(title=None, grid=False, format=wording.axis_date_format(span), tickCount=ticks)
    scale = alt.Scale(type="utc", domain=[_moment(span, 0), _moment(span, 1)])
    return alt.vconcat(
        _net(trend).encode(alt.X("middle:T", scale=scale, axis=None)),
        _volume(trend).encode(alt.X("first:T", scale=scale, axis=axis), x2="last:T"),
    )


def _moment(period: Period, part: float) -> int:
    """In milliseconds, as Vega would read a written time in the machine's zone."""
    return int((pd.Timestamp(period.first) + timedelta(part * period.days)).timestamp() * 1000)


def _net(trend: dict[Period, Tally]) -> Any:
    rows = []
    for period, tally in trend.items():
        if tally.net is not None:
            fill = "white" if tally.opinions < FEW_OPINIONS else ACCENT
            low, high = tally.net_interval
            rows.append((_moment(period, 0.5), 100 * tally.net, 100 * low, 100 * high, fill))
    frame = pd.DataFrame(rows, columns=["middle", "net", "low", "high", "fill"])
    net = alt.Chart(frame, width=_WIDTH, height=130).encode(y="net:Q")
    y = alt.Y("low:Q", scale=alt.Scale(domain=[-100, 100]), title=_("Net sentiment"))
    band = net.mark_area(color=ACCENT, opacity=0.15).encode(y, y2="high:Q")
    points = net.mark_point(color=ACCENT, opacity=1).encode(alt.Fill("fill:N", scale=None))
    return band + net.mark_line(color=ACCENT) + points


def _volume(trend: dict[Period, Tally]) -> Any:
    rows = [
        (_moment(period, 0.1), _moment(period, 0.9), name_of(label), *ends)
        for period, tally in trend.items()
        for label, ends in zip(LABELS, pairwise(accumulate(tally, initial=0)), strict=False)
    ]
    frame = pd.DataFrame(rows, columns=["first", "last", "label", "from", "to"])
    y = alt.Y("from:Q", title=_("Comments"), axis=alt.Axis(tickMinStep=1, format="d"))
    colours = alt.Scale(domain=[*map(name_of, LABELS)], range=[COLOURS[name] for name in LABELS])
    colour = alt.Color("label:N", scale=colours, legend=alt.Legend(title=None, orient="bottom"))
    return alt.Chart(frame, width=_WIDTH, height=70).mark_rect().encode(y, colour, y2="to:Q")
