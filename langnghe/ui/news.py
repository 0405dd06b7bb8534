"""Redraws an open page when comments arrive from elsewhere."""

import streamlit as st

from db.analysis import facts
from langnghe.ui import address
from langnghe.workspace import Workspace

_EVERY_SECONDS = 4


def follow(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        drawn = facts.revisions(connection)
    st.session_state.being_read = set()
    _check(workspace, drawn)


def hold_back(part: str, is_open: bool = True) -> None:
    """A redraw would take an opened comment from whoever is reading it."""
    being_read = st.session_state.setdefault("being_read", set())
    (being_read.add if is_open else being_read.discard)(part)


@st.fragment(run_every=_EVERY_SECONDS)
def _check(workspace: Workspace, drawn: object) -> None:
    with workspace.db.read() as connection:
        has_changed = facts.revisions(connection) != drawn
    if has_changed and not st.session_state.being_read and not address.get("open"):
        st.rerun()
