"""Why it moved, and what is said of each topic."""

import streamlit as st

from langnghe.insights.changes import Move
from langnghe.language.wording import _
from langnghe.ui.figures import changes_view, reading_page, topics_view

workspace, timeline = reading_page.begin()
views = {
    _("What changed"): changes_view.draw,
    _("Topics"): topics_view.draw,
}
first = None if Move.latest(timeline) else _("Topics")
for tab, draw in zip(
    st.tabs(list(views), default=first, key="why", on_change="rerun"), views.values(), strict=True
):
    if tab.open:
        with tab:
            draw(workspace, timeline)
