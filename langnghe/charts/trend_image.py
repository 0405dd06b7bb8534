"""The trend as a still picture, which Plotly cannot make without a browser."""

from datetime import timedelta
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
    axis = alt.Axis(
        title=None,
        grid=False,
        format=wording.axis_date_format(span),
        tickCount="day" if span.days <= 10 else 6,
    )
    ends = [_moment(span, 0), _moment(span, 1)]
    scale = alt.Scale(type="utc", domain=ends)
    return alt.vconcat(
        _net(trend, alt.X("middle:T", scale=scale, axis=None)),
        _volume(trend, alt.X("first:T", scale=scale, axis=axis)),
    )


def _moment(period: Period, part: float) -> int:
    """In milliseconds, as Vega would read a written time in the machine's zone."""
    return int((pd.Timestamp(period.first) + timedelta(part * period.days)).timestamp() * 1000)


def _net(trend: dict[Period, Tally], x: alt.X) -> Any:
    rows = [
        (
            _moment(period, 0.5),
            *(100 * value for value in (tally.net, *tally.net_interval)),
            "white" if tally.opinions < FEW_OPINIONS else ACCENT,
        )
        for period, tally in trend.items()
        if tally.net is not None
    ]
    frame = pd.DataFrame(rows, columns=["middle", "net", "low", "high", "fill"])
    base = alt.Chart(frame, width=_WIDTH, height=130).encode(x=x)
    low = alt.Y("low:Q", scale=alt.Scale(domain=[-100, 100]), title=_("Net sentiment"))
    return (
        base.mark_area(color=ACCENT, opacity=0.15).encode(low, y2="high:Q")
        + base.mark_line(color=ACCENT).encode(y="net:Q")
        + base.mark_point(color=ACCENT, opacity=1).encode(
            y="net:Q", fill=alt.Fill("fill:N", scale=None)
        )
    )


def _volume(trend: dict[Period, Tally], x: alt.X) -> Any:
    rows = [
        (
            _moment(period, 0.1),
            _moment(period, 0.9),
            name_of(label),
            sum(tally[:at]),
            sum(tally[: at + 1]),
        )
        for period, tally in trend.items()
        for at, label in enumerate(LABELS)
    ]
    frame = pd.DataFrame(rows, columns=["first", "last", "label", "from", "to"])
    colours = alt.Scale(domain=[*map(name_of, LABELS)], range=[COLOURS[name] for name in LABELS])
    return (
        alt.Chart(frame, width=_WIDTH, height=70)
        .mark_rect()
        .encode(
            x,
            alt.Y("from:Q", title=_("Comments"), axis=alt.Axis(tickMinStep=1, format="d")),
            alt.Color("label:N", scale=colours, legend=alt.Legend(title=None, orient="bottom")),
            x2="last:T",
            y2="to:Q",
        )
    )
