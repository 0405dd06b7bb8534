"""The overview's answer: better or worse, in a few sentences and four figures."""

from dataclasses import replace
from typing import Literal, NamedTuple

import streamlit as st

from langnghe.insights.changes import Move
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Timeline
from langnghe.ui import drilling, plain, sentences, sentiments, wording
from langnghe.ui.wording import _, points
from langnghe.workspace import Workspace
from sentiment_core import Label


class Figure(NamedTuple):
    title: str
    value: str
    change: float | None
    unit: str
    good_way: int
    """1 if a rise is good news, -1 if it is bad, 0 if neither."""
    label: Label | None = None
    help: str | None = None


def draw(workspace: Workspace, timeline: Timeline) -> None:
    total, move = timeline.total(), Move.latest(timeline)
    now, before, versus = Tally(), Tally(), _("vs the period before")
    if move:
        now, before = move.after, move.before
        plain.finding(*sentences.what_changed(workspace, move))
        if not timeline.has_date_filter:
            versus = _("latest {days} days", days=move.later.days)

    grid = st.grid(4, min_column_width=150)
    for figure in _figures(total, now, before):
        with grid.container(border=True, gap=None, height="stretch"):
            if move and not timeline.has_date_filter:
                figure = figure._replace(title=_("{figure}, all time", figure=figure.title))
            _metric(figure, versus, is_real=now.differs_from(before))
            count = wording.comment_count(getattr(total, figure.label or "comments"))
            drilling.button(count, replace(timeline.filters, label=figure.label), figure.title)

    if 0 < total.opinions < 3 * FEW_OPINIONS:
        low, high = map(points, total.net_interval)
        st.caption(
            _(
                "With so few comments, net sentiment could be anywhere from {low} to {high}.",
                low=low,
                high=high,
            )
        )
    if total.unscored:
        st.caption(
            _("Comments not scored, and so left out of the shares: {count}.", count=total.unscored)
        )


def _figures(total: Tally, now: Tally, before: Tally) -> list[Figure]:
    in_points = " " + _("pts")

    def share(label: Label, good_way: int) -> Figure:
        change = _difference(now.share(label), before.share(label))
        value = wording.percent(total.share(label))
        return Figure(sentiments.name_of(label), value, change, in_points, good_way, label)

    meaning = _("Positive minus negative comments, out of the two together: from −100 to +100.")
    net_change = _difference(now.net, before.net)
    growth = now.comments / before.comments - 1 if before.comments else None
    return [
        Figure(_("Net sentiment"), points(total.net), net_change, in_points, 1, help=meaning),
        share("positive", 1),
        share("negative", -1),
        Figure(_("Comments"), wording.number(total.comments), growth, "%", 0),
    ]


def _metric(figure: Figure, versus: str, is_real: bool) -> None:
    """A change that chance could explain stays grey."""
    if figure.change is None:
        st.metric(figure.title, figure.value, help=figure.help)
        return
    moved = round(100 * figure.change)
    colour: Literal["blue", "red", "gray"] = "gray"
    if is_real and moved * figure.good_way:
        colour = "blue" if moved * figure.good_way > 0 else "red"
    st.metric(
        figure.title,
        figure.value,
        points(figure.change) + figure.unit,
        colour,
        help=figure.help,
        delta_description=versus,
        delta_arrow="auto" if moved else "off",
    )


def _difference(now: float | None, before: float | None) -> float | None:
    return None if now is None or before is None else now - before
