"""The trend, with its campaigns. A click on it opens the comments behind the point."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from db.analysis.filters import Filters
from db.team import campaigns
from langnghe.charts import trend_chart
from langnghe.inbox import overview_edits
from langnghe.insights import alerts
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import terms, wording
from langnghe.language.wording import _, if_any
from langnghe.ui import address, filter_bar, forms, layout, outcome
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace

_LONGEST_CAMPAIGN_NAME = 40


def draw(workspace: Workspace, timeline: Timeline, ratings: Ratings) -> None:
    span, focus = timeline.span(), timeline.focus()
    if span is None or focus is None:
        st.info(_("These comments have no dates, so there is no trend to draw."))
        return
    with workspace.db.read() as connection:
        marked = campaigns.every(connection)
    spikes = [Period(a.first, a.last) for a in alerts.covered_by(workspace, timeline.filters)]
    with layout.row():
        st.subheader(_("Trend"), anchor=False)
        shown = span if focus == span or address.toggle(_("Show all dates"), "all_dates") else focus
        _draw_campaigns(workspace, marked, span)
        grain = address.choose(
            st.segmented_control,
            _("Group by"),
            terms.grains(),
            "grain",
            shown.grain(),
            required=True,
            label_visibility="collapsed",
        )
    trends = timeline.trend(shown, grain), ratings.trend(shown, grain)
    st.plotly_chart(
        trend_chart.figure(*trends, spikes, marked),
        **drilling.on_click("trend", partial(_behind, timeline.filters)),
        selection_mode="points",
        config={"displayModeBar": False},
        alt=_("Net sentiment and the number of comments over time"),
    )
    st.caption(" ".join(filter(None, _footnotes(timeline, span, shown))))


def _behind(filters: Filters, state: Any) -> Filters | None:
    if not state.selection.points:
        return None
    first, last, label = state.selection.points[0]["customdata"]
    return replace(filters, label=label or None).during(*map(date.fromisoformat, (first, last)))


def _footnotes(timeline: Timeline, span: Period, shown: Period) -> list[str]:
    earlier = timeline.within(span).comments - timeline.within(shown).comments
    return [
        f"{wording.period(shown)}.",
        _(
            "Click a bar or a point to read its comments. "
            "A hollow point rests on fewer than {few}.",
            few=FEW_OPINIONS,
        ),
        if_any("Earlier comments not drawn: {count}.", earlier),
        if_any("Comments with no date: {count}.", timeline.undated.comments),
        if_any("Comments with an approximate date: {count}.", timeline.approximate),
    ]


def _draw_campaigns(workspace: Workspace, marked: list[campaigns.Campaign], span: Period) -> None:
    menu = st.popover(
        _("Campaigns"), icon=":material/flag:", type="tertiary", key="campaigns", on_change="rerun"
    )
    if not menu.open:
        return
    with menu.form("campaign", border=False):
        name = st.text_input(_("Name"), placeholder="11.11, Tết…", key=forms.key("campaign"))
        with st.container(horizontal=True):
            first = forms.date_input(_("From"), span.last, key="campaign-first")
            last = forms.date_input(_("To"), None, key="campaign-last")
        is_sent = st.form_submit_button(_("Mark on the trend"), type="primary")
        if is_sent and forms.fits(name, _LONGEST_CAMPAIGN_NAME):
            name = name.strip() or _("Campaign")
            undo = overview_edits.add_campaign(workspace, name, first, last or first)
            forms.clear("campaign")
            outcome.finish(_("“{name}” is added.", name=name), undo)
    for id, name, first, last in marked:
        with menu, layout.row(horizontal_alignment="distribute"):
            st.text(f"{name}: {wording.period(Period(first, last))}")
            filter_bar.link(_("Before and after"), "why", filter_bar.chosen(), campaign=id)
            if st.button(_("Remove"), key=f"campaign-{id}", type="tertiary"):
                undo = overview_edits.remove_campaign(workspace, name, first, last)
                outcome.finish(_("“{name}” is removed.", name=name), undo)
