"""Says what the latest edit did, and offers to take it back."""

from collections.abc import Callable

import streamlit as st

from langnghe.language.wording import _
from langnghe.pipeline.issue_editing import Undo
from langnghe.ui import plain
from sentiment_core import UserError


def note(words: str, undo: Undo | None) -> None:
    st.session_state.issue_outcome = st.session_state.page_visit, words, undo


def attempt(words: str, edit: Callable[..., Undo | None], *values: object) -> None:
    """A button's callback."""
    try:
        note(words, edit(*values))
    except UserError as error:
        st.session_state.issue_refusal = error


def draw() -> None:
    if refusal := st.session_state.pop("issue_refusal", None):
        plain.error(refusal)
    visit, words, undo = st.session_state.get("issue_outcome", (None, "", None))
    if visit != st.session_state.page_visit:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="alert-outcome"):
        plain.notice(words)
        if undo:
            st.button(_("Undo"), icon=":material/undo:", key="undo-issue", on_click=_take_back)


def _take_back() -> None:
    if undo := st.session_state.pop("issue_outcome", [None])[-1]:  # A double click finds none.
        try:
            undo()
        except UserError as error:
            st.session_state.issue_refusal = error
