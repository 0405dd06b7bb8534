"""The overview's answer: better or worse, in one sentence and four figures."""

from dataclasses import replace
from typing import Literal, NamedTuple

import streamlit as st

from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Timeline
from langnghe.ui import comment_list, sentiments, wording
from langnghe.ui.trend_chart import FEW_OPINIONS
from langnghe.ui.wording import _, points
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


def draw(timeline: Timeline) -> None:
    total, period = timeline.total(), timeline.current()
    now = before = Tally()
    versus = _("vs the period before")
    if period:
        now, before = timeline.within(period), timeline.within(period.before())
        if not timeline.has_date_filter:
            versus = _("latest {days} days", days=period.days)
        if now.opinions and before.opinions:
            whens = wording.period(period), wording.period(period.before())
            st.markdown(_verdict(now, before, *whens))

    grid = st.grid(4, min_column_width=150)
    for figure in _figures(total, now, before):
        with grid.container(border=True, gap=None, height="stretch"):
            _metric(figure, versus, is_real=now.differs_from(before))
            st.button(
                wording.comment_count(getattr(total, figure.label or "comments")),
                icon=":material/arrow_forward:",
                icon_position="right",
                type="tertiary",
                key=f"behind-{figure.title}",
                on_click=comment_list.open_drawer,
                args=[replace(timeline.filters, label=figure.label)],
            )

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


def _verdict(now: Tally, before: Tally, now_when: str, before_when: str) -> str:
    getting_better, getting_worse = _("Getting better."), _("Getting worse.")
    if not now.differs_from(before):
        verdict = _("No clear change.")
    elif (now.net or 0) > (before.net or 0):
        verdict = f":blue[{getting_better}]"
    else:
        verdict = f":red[{getting_worse}]"
    return f"**{verdict}** " + _(
        "Net sentiment was **{now}** in {now_when}, against **{before}** in {before_when}.",
        now=points(now.net),
        now_when=now_when,
        before=points(before.net),
        before_when=before_when,
    )
