"""What exactly is wrong, and what customers love."""

import streamlit as st

from langnghe.language.wording import _
from langnghe.ui.figures import reading_page
from langnghe.ui.issues import outcome, own_issues, ranking

workspace, timeline = reading_page.begin()
with st.container(key="issue-outcome"):
    outcome.draw()
views = {
    _("To fix"): ranking.draw_complaints,
    _("New or rising"): ranking.draw_rising,
    _("Loved"): ranking.draw_praise,
    _("Add and manage"): own_issues.draw,
}
tabs = st.tabs(list(views), key="tab", on_change="rerun", bind="query-params")
for tab, draw in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            draw(workspace, timeline)
