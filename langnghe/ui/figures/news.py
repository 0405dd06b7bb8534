"""Redraws an open page when comments arrive from elsewhere."""

import streamlit as st

from db import facts
from langnghe.workspace import Workspace

_EVERY_SECONDS = 4


def follow(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        drawn = facts.revisions(connection)
    st.session_state.is_drawer_open = False
    _check(workspace, drawn)


@st.fragment(run_every=_EVERY_SECONDS)
def _check(workspace: Workspace, drawn: object) -> None:
    with workspace.db.read() as connection:
        has_changed = facts.revisions(connection) != drawn
    # A redraw would close the drawer on whoever is reading it.
    if has_changed and not st.session_state.get("is_drawer_open"):
        st.rerun()
