"""Net sentiment over time, above the number of comments that it rests on."""

from datetime import datetime, time, timedelta
from typing import Any

import plotly.graph_objects as go

from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period
from langnghe.ui import sentiments, wording
from langnghe.ui.wording import _
from sentiment_core import LABELS

FEW_OPINIONS = 10
_DAY_MILLISECONDS = 86_400_000
_MOST_TICKS = 8


def figure(trend: dict[Period, Tally]) -> go.Figure:
    """Every point carries `customdata`: its first day, its last day and its label, if any."""
    traces = [*_net_line(trend), *_volume_bars(trend)]
    axis = {"fixedrange": True, "title": {"font": {"size": 12}}}
    layout = {
        "height": 400,
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "barmode": "stack",
        "dragmode": False,
        "separators": ",." if wording.language() == "vi" else ".,",
        "legend": {
            "orientation": "h",
            "y": -0.1,
            "traceorder": "normal",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "xaxis": {"type": "date", "fixedrange": True, **_ticks(list(trend))},
        "yaxis": axis
        | {"domain": [0, 0.42], "title": {"text": _("Comments")}, "tickformat": ",~r", "nticks": 4},
        "yaxis2": axis
        | {
            "domain": [0.5, 1],
            "title": {"text": _("Net sentiment")},
            "range": [-108, 108],
            "dtick": 50,
            "zeroline": True,
        },
    }
    return go.Figure(traces, layout)


def _middle(period: Period) -> datetime:
    return datetime.combine(period.first, time()) + timedelta(period.days / 2)


def _ticks(periods: list[Period]) -> dict[str, Any]:
    """Written here because Plotly's month names are English."""
    span = Period(periods[0].first, periods[-1].last)
    monthly = max(period.days for period in periods) > 7
    pattern = "%m/%Y" if monthly or span.days > 400 else "%d/%m"
    if wording.language() == "en":
        pattern = pattern.replace("%m/", "%b ").replace("/%m", " %b")
    shown = periods[:1]
    for period in periods:
        if (period.first - shown[-1].first).days >= span.days / _MOST_TICKS:
            shown.append(period)
    return {
        "tickvals": [_middle(period) for period in shown],
        "ticktext": [period.first.strftime(pattern) for period in shown],
    }


def _behind(periods: list[Period], label: str = "") -> list[list[str]]:
    return [[period.first.isoformat(), period.last.isoformat(), label] for period in periods]


def _net_line(trend: dict[Period, Tally]) -> list[dict[str, Any]]:
    rated = {period: tally for period, tally in trend.items() if tally.opinions}
    x = [_middle(period) for period in rated]
    low, high = ([100 * tally.net_interval[end] for tally in rated.values()] for end in (0, 1))
    band = {
        "x": x + x[::-1],
        "y": high + low[::-1],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": sentiments.tint(sentiments.ACCENT, 0.14),
        "line": {"width": 0},
        "hoverinfo": "skip",
        "name": _("Likely range"),
    }
    line = {
        "x": x,
        "y": [100 * (tally.net or 0) for tally in rated.values()],
        "mode": "lines+markers",
        "line": {"color": sentiments.ACCENT, "width": 2},
        "marker": {
            "size": 8 if len(rated) < 80 else 4,
            "symbol": [
                "circle-open" if t.opinions < FEW_OPINIONS else "circle" for t in rated.values()
            ],
        },
        "customdata": _behind(list(rated)),
        "hovertext": [
            f"{wording.period(period)}<br>{_('Net sentiment')} {wording.points(tally.net)}"
            f"<br>{wording.comment_count(tally.comments)}"
            for period, tally in rated.items()
        ],
        "hoverinfo": "text",
        "name": _("Net sentiment"),
    }
    return [{"type": "scatter", "yaxis": "y2"} | trace for trace in (line, band)]


def _volume_bars(trend: dict[Period, Tally]) -> list[dict[str, Any]]:
    return [
        {
            "type": "bar",
            "name": f"{sentiments.SIGNS[label]} {sentiments.name_of(label)}",
            "x": [_middle(period) for period in trend],
            "y": [getattr(tally, label) for tally in trend.values()],
            "width": [0.82 * period.days * _DAY_MILLISECONDS for period in trend],
            "marker": {"color": sentiments.COLOURS[label], "line": {"width": 0}},
            "customdata": _behind(list(trend), label),
            "hovertext": [
                f"{wording.period(period)}<br>{sentiments.name_of(label)}: "
                f"{wording.number(getattr(tally, label))} ({wording.percent(tally.share(label))})"
                for period, tally in trend.items()
            ],
            "hoverinfo": "text",
        }
        for label in LABELS
    ]
