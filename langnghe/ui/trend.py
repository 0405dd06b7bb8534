"""The trend with its controls. A click on it opens the comments behind the point."""

from dataclasses import replace
from datetime import date

import streamlit as st

from langnghe.insights.timeline import GRAINS, Period, Timeline
from langnghe.ui import comment_list, trend_chart, wording
from langnghe.ui.wording import _


def draw(timeline: Timeline) -> None:
    span, focus = timeline.span(), timeline.focus()
    if span is None or focus is None:
        st.info(_("These comments have no dates, so there is no trend to draw."))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("Trend"), anchor=False)
        shown = span if focus == span or st.toggle(_("Show all dates"), key="all-dates") else focus
        names = {"day": _("Day"), "week": _("Week"), "month": _("Month")}
        grain = st.segmented_control(
            _("Group by"),
            GRAINS,
            default=shown.grain(),
            required=True,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            key=f"grain-{shown.grain()}",
        )
    # A new key after each click clears the selection, so the same point can be clicked again.
    key = f"trend-{st.session_state.setdefault('trend_clicks', 0)}"
    st.plotly_chart(
        trend_chart.figure(timeline.trend(shown, grain)),
        key=key,
        on_select=lambda: _open_clicked(timeline, key),
        selection_mode="points",
        config={"displayModeBar": False},
        alt=_("Net sentiment and the number of comments over time"),
    )
    st.caption(" ".join(_footnotes(timeline, span, shown)))


def _open_clicked(timeline: Timeline, key: str) -> None:
    for point in st.session_state[key].selection.points[:1]:
        first, last, label = point["customdata"]
        period = Period(date.fromisoformat(first), date.fromisoformat(last))
        filters = replace(
            timeline.filters, since=period.first, until=period.last, label=label or None
        )
        st.session_state.trend_clicks += 1
        comment_list.open_drawer(filters, wording.period(period))


def _footnotes(timeline: Timeline, span: Period, shown: Period) -> list[str]:
    notes = [
        f"{wording.period(shown)}.",
        _(
            "Click a bar or a point to read its comments. "
            "A hollow point rests on fewer than {few}.",
            few=trend_chart.FEW_OPINIONS,
        ),
    ]
    if earlier := timeline.within(span).comments - timeline.within(shown).comments:
        notes.append(_("Earlier comments not drawn: {count}.", count=earlier))
    if timeline.undated.comments:
        notes.append(_("Comments with no date: {count}.", count=timeline.undated.comments))
    if timeline.approximate:
        notes.append(_("Comments with an approximate date: {count}.", count=timeline.approximate))
    return notes
