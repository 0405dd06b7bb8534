"""A menu whose choice outlives a change of language, which Streamlit ties to the words shown."""

from typing import TypeVar

import streamlit as st

from langnghe.language.wording import language

T = TypeVar("T")


def draw(label: str, names: dict[T, str], key: str, width: int) -> T:
    codes, visit = list(names), st.session_state.page_visit
    was_visit, place = st.session_state.get(key, (visit, 0))
    place = st.selectbox(
        label,
        range(len(codes)),
        place if was_visit == visit else 0,
        lambda at: names[codes[at]],
        f"{key}-{language()}",
        label_visibility="collapsed",
        width=width,
    )
    st.session_state[key] = visit, place
    return codes[int(place)]
