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
from langnghe.ui import address, filter_bar, layout, plain
from langnghe.ui.comments import drilling
from langnghe.ui.figures import alerts_view, figure_page, verdict_view
from langnghe.workspace import Workspace

# Reviews come days after the purchase, so a one-day sale is judged over at least this long.
_CAMPAIGN_DAYS = 14
_SIDES = ("before", "after")


def draw(workspace: Workspace, timeline: Timeline) -> None:
    latest = Move.latest(timeline)
    current = latest.later if latest else timeline.current()
    if current is None:
        st.info(_("These comments have no dates, so there are no periods to compare."))
        return
    answer = st.container()
    controls = layout.field_row()
    with controls:
        periods = _pick_periods(workspace, current)
    move = Move.between(timeline, *periods)
    if not move:
        answer.info(
            _("One of these periods has nothing to compare. Choose others, or open Topics.")
        )
        return

    kinds = kinds_that_vary(workspace, timeline.filters)
    groups = changes.by_group(workspace, move, kinds[0]) if kinds else None
    by_issue = changes.by_issue(workspace, move)
    with answer:
        verdict_view.draw(workspace, move, sentences.verdict(move, groups, by_issue))
        if move.after.negative:
            complaints = replace(timeline.filters, label="negative").during(*move.later)
            label = _("Read the complaints: {count}", count=move.after.negative)
            drilling.button(label, complaints, "complaints")
        alerts_view.draw(workspace, timeline.filters.during(*move.later), move.later)
    panels = layout.panels(2 if groups else 1)
    with panels[0]:
        plain.subheader(_("By issue"))  # Level with the other, which may hold a column's name.
        drilling.chart(drawings.issue_waterfall(move, by_issue), "issues")
        st.caption(
            _("Each bar is the points lost or won as its complaints became more or less common.")
        )
    if groups:
        with controls:
            kind = figure_page.choose_kind(kinds)
        if kind != groups.kind:
            groups = changes.by_group(workspace, move, kind)
        with panels[1]:
            _draw_groups(move, groups)


def _draw_groups(move: Move, groups: ByGroup) -> None:
    kind = terms.kind(groups.kind)
    plain.subheader(_("By {kind}", kind=kind.lower() if groups.kind in MAIN_KINDS else kind))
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


def _pick_periods(workspace: Workspace, later: Period) -> tuple[Period, Period]:
    """The dates follow new comments only until a person has changed one."""
    with workspace.db.read() as connection:
        marked = {campaign.id: campaign for campaign in campaigns.every(connection)}
    if marked:
        names: dict[int | None, str] = {None: _("Choose a campaign")}
        names |= {c.id: f"{c.name} ({wording.day(c.first)})" for c in marked.values()}
        label = _("Before and after a campaign")
        if picked := address.choose(st.selectbox, label, names, "campaign", drops=_SIDES):
            first, last = marked[picked].first, marked[picked].last
            later = Period(first, max(last, first + timedelta(_CAMPAIGN_DAYS - 1)))
    periods = {"before": _asked("before") or later.before(), "after": _asked("after") or later}

    def edited(side: str, key: str) -> None:
        if len(days := st.session_state[key]) == 2:
            address.change(**periods | {side: days})

    for label, (side, period) in zip((_("Before"), _("After")), periods.items(), strict=True):
        key = f"{side}-{period.first}-{period.last}"
        st.date_input(
            label,
            [*period],
            min(period.first, wording.DATE_LIMITS[0]),
            max(period.last, wording.DATE_LIMITS[1]),
            format="DD/MM/YYYY",
            width=250,
            key=key,
            on_change=edited,
            args=[side, key],
        )
    return periods["before"], periods["after"]


def _asked(side: str) -> Period | None:
    days = [*filter(None, map(filter_bar.read_day, address.get_all(side)))]
    return Period(min(days), max(days)) if days else None
