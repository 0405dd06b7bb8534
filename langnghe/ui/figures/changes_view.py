"""What changed between two periods: the latest two, those around a campaign, or any others."""

from dataclasses import replace
from datetime import timedelta

import streamlit as st

from db.analysis.segments import MAIN_KINDS
from db.team import campaigns
from langnghe.charts import drawings
from langnghe.insights import changes
from langnghe.insights.breakdown import kinds_that_vary
from langnghe.insights.changes import ByGroup, Move
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import sentences, terms, wording
from langnghe.language.wording import _
from langnghe.ui import plain
from langnghe.ui.comments import drilling
from langnghe.ui.figures import alerts_view, kind_picker
from langnghe.workspace import Workspace

# Reviews come days after the purchase, so a one-day sale is judged over at least this long.
_CAMPAIGN_DAYS = 14


def draw(workspace: Workspace, timeline: Timeline) -> None:
    current = timeline.current()
    if current is None:
        st.info(_("These comments have no dates, so there are no periods to compare."))
        return
    answer = st.container()
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        periods = _pick_periods(workspace, current)
    move = periods and Move.between(timeline, *periods)
    if not move:
        answer.info(
            _("One of these periods has nothing to compare. Choose others, or open Topics.")
        )
        return

    kinds = kinds_that_vary(workspace, timeline.filters)
    groups = changes.by_group(workspace, move, kinds[0]) if kinds else None
    topics = changes.by_topic(workspace, move)
    verdict = sentences.verdict(move, groups, topics)
    with answer:
        plain.finding(verdict.heading, verdict.sentences)
        if move.after.negative:
            complaints = replace(timeline.filters, label="negative").during(*move.later)
            label = _("Read the complaints: {count}", count=move.after.negative)
            drilling.button(label, complaints, "complaints")
        alerts_view.draw(workspace, timeline.filters.during(*move.later), move.later)
    grid = st.grid(2, min_column_width=380, gap="medium")
    if groups:
        with controls:
            kind = kind_picker.draw(kinds)
        if kind != groups.kind:
            groups = changes.by_group(workspace, move, kind)
        with grid.container(gap="xsmall"):
            _draw_groups(move, groups)
    with grid.container(gap="xsmall"):
        st.subheader(_("By topic"), anchor=False)
        drilling.chart(drawings.topic_waterfall(move, topics), "topics")


def _draw_groups(move: Move, groups: ByGroup) -> None:
    if groups.kind in MAIN_KINDS:
        st.subheader(_("By {kind}", kind=terms.kind(groups.kind).lower()), anchor=False)
    else:
        plain.subheader(_("By {kind}", kind=terms.kind(groups.kind)))
    if not groups.names_any:
        st.write(_("None has enough comments in these periods. Choose longer ones."))
        return
    drilling.chart(drawings.group_waterfall(move, groups), "groups")
    st.caption(
        _(
            "Each bar is its own customers becoming more or less happy. The mix is the "
            "rest: some now make up more of the comments, and others less."
        )
    )


def _pick_periods(workspace: Workspace, current: Period) -> tuple[Period, Period] | None:
    with workspace.db.read() as connection:
        marked = campaigns.every(connection)
    later, campaign = current, None
    if marked:
        campaign = st.selectbox(
            _("Before and after a campaign"),
            marked,
            index=None,
            format_func=lambda campaign: f"{campaign.name} ({wording.day(campaign.first)})",
            placeholder=_("Choose a campaign"),
            key="campaign-compared",
        )
        if campaign:
            later = Period(
                campaign.first,
                max(campaign.last, campaign.first + timedelta(_CAMPAIGN_DAYS - 1)),
            )
    # The dates follow new comments only until a person has changed one.
    view = st.session_state.page_visit, st.session_state.filters, campaign
    edited_in, offered = st.session_state.get("periods_edited", (None, None))
    if edited_in == view:
        later = offered
    before, after = (
        st.date_input(
            label,
            [*period],
            *wording.DATE_LIMITS,
            format="DD/MM/YYYY",
            width=250,
            key=f"period-{period.first}-{period.last}",
            on_change=st.session_state.update,
            args=[{"periods_edited": (view, later)}],
        )
        for label, period in ((_("Before"), later.before()), (_("After"), later))
    )
    if (
        isinstance(before, tuple)
        and isinstance(after, tuple)
        and len(before) == 2
        and len(after) == 2
    ):
        return Period(*before), Period(*after)
    return None
