"""Chooses between brands, products, sources and kept columns, where there is a choice."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from db.analysis.segments import DETAIL, Kind
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import address

K = TypeVar("K", Kind, Kind | None)


def draw(kinds: Sequence[K]) -> K:
    """None stands for time."""
    if len(kinds) == 1:
        return kinds[0]
    names = {kind: terms.kind(kind) if kind else _("Time") for kind in kinds}
    # Buttons would read a kept column's name as Markdown.
    widget = (
        partial(st.selectbox, width=200)
        if any(kind and kind.startswith(DETAIL) for kind in kinds)
        else partial(st.segmented_control, required=True)
    )
    return address.choose(
        widget, _("Group by"), names, "by", drops=["compared"], label_visibility="collapsed"
    )
