"""How each page of figures begins."""

import streamlit as st

from langnghe.insights.ratings import Ratings
from langnghe.insights.timeline import Timeline
from langnghe.language.wording import _
from langnghe.ui import cached, filter_bar, notices
from langnghe.ui.figures import stars_card
from langnghe.workspace import Workspace


def begin() -> tuple[Workspace, Timeline]:
    """Ends the page, saying what to do, if the filters leave no comments."""
    workspace = cached.workspace()
    notices.welcome_if_empty(workspace)
    timeline = Timeline.of(workspace, filter_bar.chosen())
    if not timeline.total().comments:
        st.info(_("No comment matches these filters."))
        if (ratings := Ratings.of(workspace, timeline.filters)).total():
            with st.container(border=True, gap=None, width=260):
                stars_card.draw(ratings)
        st.stop()
    return workspace, timeline
