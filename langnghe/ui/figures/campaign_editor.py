"""Marks a campaign on the trend, or takes one off."""

import streamlit as st

from db.team import campaigns
from langnghe.inbox import campaign_edits
from langnghe.insights.timeline import Period
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.ui import filter_bar, limits, outcome
from langnghe.workspace import Workspace


def draw(workspace: Workspace, marked: list[campaigns.Campaign], span: Period) -> None:
    menu = st.popover(
        _("Campaigns"), icon=":material/flag:", type="tertiary", key="campaigns", on_change="rerun"
    )
    if not menu.open:
        return
    with menu:
        with st.form("campaign", border=False):
            name = st.text_input(
                _("Name"), placeholder="11.11, Tết…", key=f"campaign-name-{len(marked)}"
            )
            left, right = st.columns(2)
            first = left.date_input(
                _("From"),
                span.last,
                *wording.DATE_LIMITS,
                format="DD/MM/YYYY",
                key="campaign-first",
            )
            last = right.date_input(
                _("To"), None, *wording.DATE_LIMITS, format="DD/MM/YYYY", key="campaign-last"
            )
            if st.form_submit_button(_("Mark on the trend"), type="primary") and limits.fits(
                name, 40
            ):
                marking = name.strip() or _("Campaign"), first, last or first
                words = _("“{name}” is added.", name=marking[0])
                outcome.attempt(words, campaign_edits.add, workspace, *marking)
                st.rerun()
        for campaign in marked:
            with st.container(
                horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
            ):
                st.text(f"{campaign.name}: {wording.period(Period(campaign.first, campaign.last))}")
                filter_bar.link(
                    _("Before and after"), "why", filter_bar.chosen(), campaign=campaign.id
                )
                if st.button(_("Remove"), key=f"campaign-{campaign.id}", type="tertiary"):
                    words = _("“{name}” is removed.", name=campaign.name)
                    outcome.attempt(words, campaign_edits.remove, workspace, *campaign[1:])
                    st.rerun()
