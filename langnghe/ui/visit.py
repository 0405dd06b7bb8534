"""What is kept for one stay on a page, and forgotten when the visitor goes to another."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def begin(page: str) -> None:
    if st.session_state.get("visited_page") != page:
        st.session_state.update(visited_page=page, visit={})


def state() -> dict[str, Any]:
    kept: dict[str, Any] = st.session_state.visit
    return kept


def once(name: str, depends_on: object, work_out: Callable[[], T]) -> T:
    """The same value on every run, until `depends_on` changes."""
    if name not in state() or state()[name][0] != depends_on:
        state()[name] = depends_on, work_out()
    value: T = state()[name][1]
    return value
