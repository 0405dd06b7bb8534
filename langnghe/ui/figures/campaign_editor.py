"""Marks a campaign on the trend, or takes one off."""

import streamlit as st

from db import campaigns
from langnghe.insights.timeline import Period
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.workspace import Workspace


def draw(workspace: Workspace, marked: list[campaigns.Campaign], span: Period) -> None:
    menu = st.popover(
        _("Campaigns"), icon=":material/flag:", type="tertiary", key="campaigns", on_change="rerun"
    )
    if not menu.open:
        return
    with menu:
        with st.form("campaign", border=False, clear_on_submit=True):
            name = st.text_input(_("Name"), max_chars=40, placeholder="11.11, Tết…").strip()
            first = st.date_input(_("From"), span.last, *wording.DATE_LIMITS, format="DD/MM/YYYY")
            last = st.date_input(_("To"), None, *wording.DATE_LIMITS, format="DD/MM/YYYY") or first
            if st.form_submit_button(_("Mark on the trend"), type="primary"):
                with workspace.db.write() as connection:
                    campaigns.add(connection, name or _("Campaign"), *sorted([first, last]))
                st.rerun()
        for campaign in marked:
            with st.container(
                horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
            ):
                st.text(f"{campaign.name}: {wording.period(Period(campaign.first, campaign.last))}")
                if st.button(_("Remove"), key=f"campaign-{campaign.id}", type="tertiary"):
                    with workspace.db.write() as connection:
                        campaigns.remove(connection, campaign.id)
                    st.rerun()
        if marked:
            st.page_link(
                "pages/why.py", label=_("Compare before and after"), icon=":material/arrow_forward:"
            )
