"""Says what the latest edit did, and offers to take it back."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from langnghe.language.wording import _, explain_error
from langnghe.ui import plain
from sentiment_core import UserError

Undo = Callable[[], object]
"""It may return words for what it did."""


def note(
    words: str, undo: Undo | None, place: str = "page", kind: Literal["info", "error"] = "info"
) -> None:
    """`place` names the part of the page that says it, as only that part may be drawn again."""
    number = st.session_state.outcomes = st.session_state.get("outcomes", 0) + 1
    st.session_state.outcome = (st.session_state.page_visit, place), words, kind, undo, number


def pass_to_page(place: str) -> None:
    """For a part that is closing, so that its last edit can still be undone."""
    where, *rest = st.session_state.get("outcome", [None])
    if where == (st.session_state.page_visit, place):
        st.session_state.outcome = (st.session_state.page_visit, "page"), *rest


def refuse(error: UserError, place: str = "page") -> None:
    note(explain_error(error), None, place, "error")


def attempt(
    words: str, edit: Callable[..., Undo | None], *values: object, place: str = "page"
) -> None:
    """A button's callback."""
    try:
        note(words, edit(*values), place)
    except UserError as error:
        refuse(error, place)


def draw(place: str = "page") -> None:
    """It floats, so that nothing moves under the pointer."""
    where, words, kind, undo, number = st.session_state.get("outcome", (None, "", "", None, 0))
    if where != (st.session_state.page_visit, place):
        return
    with st.container(horizontal=True, vertical_alignment="center", key=f"outcome-{place}"):
        plain.notice(words, kind)
        if undo:
            # Its own key and function, so that a late click cannot undo any other edit.
            st.button(
                _("Undo"),
                icon=":material/undo:",
                key=f"undo-{number}",
                on_click=take_back,
                args=[undo, place],
            )
        st.button(
            _("Got it"),
            type="tertiary",
            key=f"hide-outcome-{place}",
            on_click=st.session_state.pop,
            args=["outcome", None],
        )


def take_back(undo: Undo, place: str) -> None:
    try:
        said = undo()
    except UserError as error:
        refuse(error, place)
    else:
        note(said if isinstance(said, str) else _("Undone."), None, place)
