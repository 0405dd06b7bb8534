"""Chooses between brands, products and sources, where there is a choice."""

import streamlit as st

from db.analysis.segments import Kind
from langnghe.language import terms
from langnghe.language.wording import _, language


def draw(kinds: list[Kind]) -> Kind:
    if len(kinds) == 1:
        return kinds[0]
    return st.segmented_control(
        _("Group by"),
        kinds,
        default=kinds[0],
        required=True,
        format_func=terms.kinds().__getitem__,
        label_visibility="collapsed",
        key=f"kind-{language()}",
    )
