"""Chooses between brands, products, sources and kept columns, where there is a choice."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from db.analysis.segments import DETAIL, Kind
from langnghe.language import terms
from langnghe.language.wording import _, language

K = TypeVar("K", Kind, Kind | None)


def draw(kinds: Sequence[K], key: str = "kind") -> K:
    """None stands for time."""
    if len(kinds) == 1:
        return kinds[0]
    names = {kind or "": terms.kind(kind) if kind else _("Time") for kind in kinds}
    label, key = _("Group by"), f"{key}-{language()}"
    # Buttons would read a kept column's name as Markdown.
    if any(kind.startswith(DETAIL) for kind in names):
        picked = st.selectbox(
            label,
            names,
            0,
            names.__getitem__,
            f"{key}-menu",
            label_visibility="collapsed",
            width=200,
        )
    else:
        picked = st.segmented_control(
            label,
            names,
            default=next(iter(names)),
            required=True,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            key=key,
        )
    return kinds[list(names).index(picked)]
