"""Net sentiment and stars over time, above the number of comments."""

import math
from datetime import datetime, time, timedelta
from html import escape
from typing import Any

import plotly.graph_objects as go

from db.team.campaigns import Campaign
from langnghe.insights.ratings import Stars
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Period
from langnghe.language import sentiments, wording
from langnghe.language.wording import _
from sentiment_core import LABELS

_DAY_MILLISECONDS = 86_400_000
_GOLD = "#b8860b"


def figure(
    trend: dict[Period, Tally],
    stars: dict[Period, Stars],
    spikes: list[Period],
    campaigns: list[Campaign],
) -> go.Figure:
    """Every point carries `customdata`: its first day, its last day and its label, if any."""
    traces = [*_net_line(trend), *_volume_bars(trend)]
    span = Period(min([*trend, *stars]).first, max([*trend, *stars]).last)
    axis = {"fixedrange": True, "title": {"font": {"size": 12}}}
    layout = {
        "height": 480 if stars else 400,
        "margin": {"l": 0, "r": 0, "t": 22, "b": 0},
        **_marks(span, spikes, campaigns),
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
        "xaxis": {
            "type": "date",
            "fixedrange": True,
            "range": [span.first, span.last + timedelta(1)],
            **_ticks(span),
        },
        "yaxis": axis
        | {
            "domain": [0, 0.3 if stars else 0.42],
            "title": {"text": _("Comments")},
            "tickformat": ",~r",
            "nticks": 4,
        },
        "yaxis2": axis
        | {
            "domain": [0.62 if stars else 0.5, 1],
            "title": {"text": _("Net sentiment")},
            "range": [-108, 108],
            "dtick": 50,
            "zeroline": True,
        },
    }
    if stars:
        traces.append(_stars_line(stars))
        title = {"text": _("Stars")}
        layout["yaxis3"] = axis | {
            "domain": [0.36, 0.56],
            "title": title,
            "range": [0.7, 5.3],
            "tickvals": [1, 3, 5],
        }
    return go.Figure(traces, layout)


def _middle(period: Period) -> datetime:
    return datetime.combine(period.first, time()) + timedelta(period.days / 2)


def _marks(span: Period, spikes: list[Period], campaigns: list[Campaign]) -> dict[str, Any]:
    red, grey = sentiments.COLOURS["negative"], sentiments.COLOURS["neutral"]
    # Plotly reads tags in any text, so a campaign's name is escaped.
    marked = [(period, "⚠", red) for period in spikes]
    marked += [
        (Period(c.first, c.last), f"⚑ {escape(c.name, quote=False)}", grey) for c in campaigns
    ]
    marked = [
        (period.cut_to(span), text, colour)
        for period, text, colour in marked
        if period.cut_to(span).days > 0
    ]
    return {
        "shapes": [
            {
                "type": "rect",
                "x0": period.first,
                "x1": period.last + timedelta(1),
                "yref": "paper",
                "y0": 0,
                "y1": 1,
                "layer": "below",
                "fillcolor": sentiments.tint(colour, 0.16),
                "line": {"width": 0},
            }
            for period, _text, colour in marked
        ],
        "annotations": [
            {
                "x": _middle(period),
                "yref": "paper",
                "y": 1,
                "xanchor": "center",
                "yanchor": "bottom",
                **({} if colour == red else _name_placing(period, span, place)),
                "text": text,
                "showarrow": False,
                "font": {"color": colour, "size": 13},
            }
            for place, (period, text, colour) in enumerate(marked)
        ],
    }


def _name_placing(period: Period, span: Period, place: int) -> dict[str, Any]:
    """A campaign's name runs toward the middle, below the signs and on a line of its own."""
    is_late = _middle(period) > _middle(span)
    return {"xanchor": "right" if is_late else "left", "yshift": -18 * (1 + place % 3)}


def _ticks(span: Period) -> dict[str, Any]:
    """Left to itself, Plotly would tick hours or half months, and write each label twice."""
    ticks: dict[str, Any] = {"tickangle": 0, "tickformat": wording.axis_date_format(span)}
    if span.days <= 21:
        ticks["tick0"] = _middle(Period(span.first, span.first))
        ticks["dtick"] = math.ceil(span.days / 7) * _DAY_MILLISECONDS
    elif wording.MONTHS_FROM_DAYS < span.days < 500:
        ticks["dtick"] = "M3"
    return ticks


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


def _stars_line(trend: dict[Period, Stars]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "yaxis": "y3",
        "x": [_middle(period) for period in trend],
        "y": [stars.average for stars in trend.values()],
        "mode": "lines+markers",
        "line": {"color": _GOLD, "width": 2},
        "marker": {
            "size": 9 if len(trend) < 80 else 4,
            "symbol": ["star-open" if s.total() < FEW_OPINIONS else "star" for s in trend.values()],
        },
        "customdata": _behind(list(trend)),
        "hovertext": [
            f"{wording.period(period)}<br>{wording.stars(stars.average)}"
            + "<br>"
            + _("Ratings: {count}", count=stars.total())
            for period, stars in trend.items()
        ],
        "hoverinfo": "text",
        "name": _("Average stars"),
    }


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
