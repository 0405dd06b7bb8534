"""The trend with its controls. A click on it opens the comments behind the point."""

from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from db.analysis.filters import Filters
from db.team import campaigns
from langnghe.charts import trend_chart
from langnghe.insights import alerts
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import address
from langnghe.ui.comments import drilling
from langnghe.ui.figures import campaign_editor
from langnghe.workspace import Workspace


def draw(workspace: Workspace, timeline: Timeline, ratings: Ratings) -> None:
    span, focus = timeline.span(), timeline.focus()
    if span is None or focus is None:
        st.info(_("These comments have no dates, so there is no trend to draw."))
        return
    with workspace.db.read() as connection:
        marked = campaigns.every(connection)
    spikes = [Period(a.first, a.last) for a in alerts.covered_by(workspace, timeline.filters)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("Trend"), anchor=False)
        shown = span if focus == span or address.toggle(_("Show all dates"), "all_dates") else focus
        campaign_editor.draw(workspace, marked, span)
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
    _chart(trend_chart.figure(*trends, spikes, marked), timeline.filters)
    st.caption(" ".join(_footnotes(timeline, span, shown)))


def _chart(figure: Any, filters: Filters) -> None:
    st.plotly_chart(
        figure,
        **drilling.on_click("trend", lambda state: _behind(filters, state)),
        selection_mode="points",
        config={"displayModeBar": False},
        alt=_("Net sentiment and the number of comments over time"),
    )


def _behind(filters: Filters, state: Any) -> Filters | None:
    if not state.selection.points:
        return None
    first, last, label = state.selection.points[0]["customdata"]
    return replace(filters, label=label or None).during(*map(date.fromisoformat, (first, last)))


def _footnotes(timeline: Timeline, span: Period, shown: Period) -> list[str]:
    notes = [
        f"{wording.period(shown)}.",
        _(
            "Click a bar or a point to read its comments. "
            "A hollow point rests on fewer than {few}.",
            few=FEW_OPINIONS,
        ),
    ]
    if earlier := timeline.within(span).comments - timeline.within(shown).comments:
        notes.append(_("Earlier comments not drawn: {count}.", count=earlier))
    if timeline.undated.comments:
        notes.append(_("Comments with no date: {count}.", count=timeline.undated.comments))
    if timeline.approximate:
        notes.append(_("Comments with an approximate date: {count}.", count=timeline.approximate))
    return notes
