"""A dialog that stays open, with what was typed in it, when the page is drawn again."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from langnghe.ui import address, visit


def show(
    title: str, contents: Callable[[], None], width: Literal["small", "medium"] = "small"
) -> None:
    """A button's callback."""
    visit.state()["dialog"] = title, contents, width
    st.rerun("dialog")


def close() -> None:
    visit.state().pop("dialog", None)
    st.rerun("app")


@st.fragment(key="dialog")
def draw() -> None:
    # Streamlit allows one dialog at a time, and the drawer of comments is one.
    if address.went_back() or address.get("open"):
        visit.state().pop("dialog", None)
    if shown := visit.state().get("dialog"):
        title, contents, width = shown
        st.dialog(title, width=width, on_dismiss=close)(lambda: contents())()
