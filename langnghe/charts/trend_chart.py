"""Net sentiment and stars over time, above the number of comments."""

import math
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from html import escape
from typing import Any

import plotly.graph_objects as go

from db.team.campaigns import Campaign
from langnghe.insights.ratings import Stars
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Period
from langnghe.language import wording
from langnghe.language.sentiments import ACCENT, COLOURS, SIGNS, name_of, tint
from langnghe.language.wording import _
from sentiment_core import LABELS, Label

_Part = dict[str, Any]
"""Of a Plotly figure: a trace, which is a line unless it says otherwise, an axis or a layout."""

_DAY_MILLISECONDS = 86_400_000
_GOLD = "#b8860b"
_CROWDED_POINTS = 80
_NET_SCALE = {"range": [-108, 108], "dtick": 50, "zeroline": True}


def figure(
    trend: dict[Period, Tally],
    stars: dict[Period, Stars],
    spikes: list[Period],
    campaigns: list[Campaign],
) -> go.Figure:
    """Every point carries `customdata`: its first day, its last day and its label, if any."""
    rated = {period: tally for period, tally in trend.items() if tally.opinions}
    traces = [_net_line(rated), _likely_range(rated), *(_bars(trend, label) for label in LABELS)]
    span = Period(min([*trend, *stars]).first, max([*trend, *stars]).last)
    still_legend = {"itemclick": False, "itemdoubleclick": False}
    layout = {
        "height": 480 if stars else 400,
        "margin": {"l": 0, "r": 0, "t": 22, "b": 0},
        "barmode": "stack",
        "dragmode": False,
        "separators": ",." if wording.language() == "vi" else ".,",
        "legend": {"orientation": "h", "y": -0.1, "traceorder": "normal", **still_legend},
        "xaxis": _time_axis(span),
        "yaxis": _panel(_("Comments"), 0, 0.3 if stars else 0.42, tickformat=",~r", nticks=4),
        "yaxis2": _panel(_("Net sentiment"), 0.62 if stars else 0.5, 1, **_NET_SCALE),
    }
    if stars:
        traces.append(_stars_line(stars))
        layout["yaxis3"] = _panel(_("Stars"), 0.36, 0.56, range=[0.7, 5.3], tickvals=[1, 3, 5])
    return go.Figure(traces, layout | _shaded(span, spikes, campaigns))


def _panel(title: str, bottom: float, top: float, **scale: object) -> _Part:
    return {"domain": [bottom, top], "title": {"text": title}, "fixedrange": True, **scale}


def _time_axis(span: Period) -> _Part:
    axis: _Part = {"type": "date", "range": [span.first, span.last + timedelta(1)]}
    axis |= {"fixedrange": True, "tickangle": 0, "tickformat": wording.axis_date_format(span)}
    # Left to itself, Plotly would tick hours or half months, and write each label twice.
    if span.days <= 21:
        axis["tick0"] = _middle(Period(span.first, span.first))
        axis["dtick"] = math.ceil(span.days / 7) * _DAY_MILLISECONDS
    elif wording.MONTHS_FROM_DAYS < span.days < 500:
        axis["dtick"] = "M3"
    return axis


def _middle(period: Period) -> datetime:
    return datetime.combine(period.first, time()) + timedelta(period.days / 2)


def _shaded(span: Period, spikes: list[Period], campaigns: list[Campaign]) -> _Part:
    """A band behind the days of each alert and campaign, with its sign or name on top."""
    red, grey = COLOURS["negative"], COLOURS["neutral"]
    marked = [(period, "⚠", red) for period in spikes]
    # Plotly reads tags in any text, so a campaign's name is escaped.
    marked += [(Period(c.first, c.last), f"⚑ {escape(c.name, False)}", grey) for c in campaigns]
    bands: list[_Part] = []
    names: list[_Part] = []
    for whole, text, colour in marked:
        if (period := whole.cut_to(span)).days <= 0:
            continue
        days = {"x0": period.first, "x1": period.last + timedelta(1)}
        paint = {"layer": "below", "fillcolor": tint(colour, 0.16), "line": {"width": 0}}
        bands.append({"type": "rect", "yref": "paper", "y0": 0, "y1": 1, **days, **paint})

        place: _Part = {"x": _middle(period), "y": 1, "xanchor": "center", "yanchor": "bottom"}
        if colour == grey:  # A name runs toward the middle, below the signs, on a line of its own.
            place["xanchor"] = "right" if _middle(period) > _middle(span) else "left"
            place["yshift"] = -18 * (1 + len(names) % 3)
        font = {"color": colour, "size": 13}
        names.append({"text": text, "font": font, "showarrow": False, "yref": "paper", **place})
    return {"shapes": bands, "annotations": names}


def _points(name: str, tips: dict[Period, str], y: Sequence[object], label: str = "") -> _Part:
    return {
        "name": name,
        "x": [_middle(period) for period in tips],
        "y": y,
        "customdata": [[str(period.first), str(period.last), label] for period in tips],
        "hovertext": [f"{wording.period(period)}<br>{tip}" for period, tip in tips.items()],
        "hoverinfo": "text",
    }


def _line(panel: str, colour: str, symbol: str, size: int, counts: list[int]) -> _Part:
    """A point that rests on few is hollow."""
    symbols = [f"{symbol}-open" if count < FEW_OPINIONS else symbol for count in counts]
    marker = {"size": size if len(counts) < _CROWDED_POINTS else 4, "symbol": symbols}
    line = {"color": colour, "width": 2}
    return {"yaxis": panel, "mode": "lines+markers", "line": line, "marker": marker}


def _net_line(trend: dict[Period, Tally]) -> _Part:
    name = _("Net sentiment")
    tips = {
        period: f"{name} {wording.points(tally.net)}<br>{wording.comment_count(tally.comments)}"
        for period, tally in trend.items()
    }
    points = _points(name, tips, [100 * (tally.net or 0) for tally in trend.values()])
    return points | _line("y2", ACCENT, "circle", 8, [tally.opinions for tally in trend.values()])


def _likely_range(trend: dict[Period, Tally]) -> _Part:
    x = [_middle(period) for period in trend]
    low, high = ([100 * tally.net_interval[end] for tally in trend.values()] for end in (0, 1))
    outline = {"x": x + x[::-1], "y": high + low[::-1], "yaxis": "y2", "mode": "lines"}
    paint = {"fill": "toself", "fillcolor": tint(ACCENT, 0.14), "line": {"width": 0}}
    return {"name": _("Likely range"), "hoverinfo": "skip", **outline, **paint}


def _stars_line(trend: dict[Period, Stars]) -> _Part:
    tips = {
        period: wording.stars(stars.average) + "<br>" + _("Ratings: {count}", count=stars.total())
        for period, stars in trend.items()
    }
    points = _points(_("Average stars"), tips, [stars.average for stars in trend.values()])
    return points | _line("y3", _GOLD, "star", 9, [stars.total() for stars in trend.values()])


def _bars(trend: dict[Period, Tally], label: Label) -> _Part:
    name, counts = name_of(label), {period: getattr(t, label) for period, t in trend.items()}
    tips = {
        period: f"{name}: {wording.number(count)} ({wording.percent(trend[period].share(label))})"
        for period, count in counts.items()
    }
    return _points(f"{SIGNS[label]} {name}", tips, list(counts.values()), label) | {
        "type": "bar",
        "width": [0.82 * period.days * _DAY_MILLISECONDS for period in trend],
        "marker": {"color": COLOURS[label], "line": {"width": 0}},
    }
