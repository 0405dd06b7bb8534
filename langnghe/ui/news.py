"""Redraws an open page when comments arrive from elsewhere."""

import streamlit as st

from db.analysis import facts
from langnghe.ui import address, cached

_EVERY_SECONDS = 4


def follow() -> None:
    _check(_revisions())


def _revisions() -> object:
    with cached.workspace().db.read() as connection:
        return facts.revisions(connection)


@st.fragment(run_every=_EVERY_SECONDS)
def _check(drawn: object) -> None:
    # A redraw would take an opened comment or drawer from whoever is reading it.
    if not (address.get("comment") or address.get("open")) and _revisions() != drawn:
        st.rerun()
