"""A field for the brand or the source of a whole file."""

import streamlit as st

from db.analysis.segments import Kind
from langnghe.ingest import renaming
from langnghe.language.wording import _
from langnghe.ui import plain
from langnghe.workspace import Workspace

LONGEST = 200


def field(label: str, key: str, offered: str, placeholder: str) -> str:
    """What was typed outlives any run that does not draw the field."""
    if key not in st.session_state:
        st.session_state[key] = st.session_state.get(f"{key}-kept", offered)
    typed = st.text_input(label, placeholder=placeholder, key=key, width=260)
    st.session_state[f"{key}-kept"] = typed
    return typed


def offer_spelling(workspace: Workspace, kind: Kind, key: str) -> None:
    if known := renaming.known_spelling(workspace, kind, st.session_state[key]):
        with st.container(horizontal=True, vertical_alignment="center"):
            plain.notice(_("You already have “{name}”. Is it the same?", name=known))
            st.button(
                _("Use that name"),
                key=f"{key}-known",
                on_click=st.session_state.update,
                args=[{key: known}],
            )
