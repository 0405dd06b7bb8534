"""The inbox: it opens on what needs a reply, the most urgent first."""

import streamlit as st

from langnghe.ui import cached, filter_bar, notices, person
from langnghe.ui.comments import inbox_view

workspace = cached.workspace()
notices.welcome_if_empty(workspace)
with st.session_state.title_bar:
    person.draw()
inbox_view.draw(workspace, filter_bar.chosen())
