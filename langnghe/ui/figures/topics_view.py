"""Topics: what each costs, and when and where each is complained of."""

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.segments import Kind
from langnghe.charts import drawings, shapes
from langnghe.insights import topics
from langnghe.insights.breakdown import kinds_that_vary, tallies_by
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import layout
from langnghe.ui.comments import drilling
from langnghe.ui.figures import figure_page
from langnghe.workspace import Workspace

_COLUMNS = 12
_MOST_PERIODS = 24


def draw(workspace: Workspace, timeline: Timeline) -> None:
    filters, total = timeline.filters, timeline.total()
    ranked = topics.worth_showing(topics.rank_topics(workspace, filters, total), total)
    if not ranked:
        st.info(_("None of these comments speaks of a known topic."))
        return
    left, right = layout.panels(2)
    with left:
        st.subheader(_("What each topic costs"), anchor=False)
        st.caption(_("Points that net sentiment would gain without this topic's complaints."))
        if costly := [row for row in ranked if row.impact >= topics.LEAST_IMPACT]:
            drilling.chart(drawings.impact(filters, costly), "impact")
        else:
            st.write(_("No topic costs as much as a point here."))
    with right:
        st.subheader(_("What customers say of it"), anchor=False)
        st.caption(_("Comments that are negative ▼, neutral and positive ▲ about it."))
        drilling.chart(drawings.topic_mentions(filters, ranked), "mentions")

    ways: list[Kind | None] = [None] if timeline.span() else []
    ways += kinds_that_vary(workspace, filters)
    if not ways:
        return
    with layout.row():
        st.subheader(_("Where the complaints are"), anchor=False)
        kind = figure_page.choose_kind(ways)
    heat_map = _by_name(workspace, filters, kind) if kind else _by_time(workspace, timeline)
    if heat_map is None:
        st.caption(_("No complaints about any topic here."))
        return
    drilling.chart(heat_map, "heat")
    st.caption(
        _(
            "The share of each column's comments that complain of the topic. "
            "Click a cell to read them. A pale column has few comments."
        )
    )


def _by_name(workspace: Workspace, filters: Filters, kind: Kind) -> shapes.Drawing | None:
    largest = dict(list(tallies_by(workspace, filters, kind).items())[:_COLUMNS])
    return drawings.complaint_map(
        topics.complaints_by_name(workspace, filters, kind, list(largest)),
        largest,
        drawings.topic_row,
        lambda name: (terms.name(name), filters.only(kind, name)),
    )


def _by_time(workspace: Workspace, timeline: Timeline) -> shapes.Drawing | None:
    if (span := timeline.focus()) is None:
        return None
    grain = span.grain(_MOST_PERIODS)
    totals = dict(list(timeline.trend(span, grain).items())[-_MOST_PERIODS:])
    shown = Period(next(iter(totals)).first, span.last)
    return drawings.complaint_map(
        topics.complaints_by_time(workspace, timeline.filters, shown, grain),
        totals,
        drawings.topic_row,
        lambda period: (
            wording.short_day(period.first, grain == "month"),
            timeline.filters.during(*period),
        ),
    )
