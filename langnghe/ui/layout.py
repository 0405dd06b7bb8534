"""The few ways in which the pages set things side by side."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

row = partial(st.container, horizontal=True, vertical_alignment="center")
field_row = partial(st.container, horizontal=True, vertical_alignment="bottom")
"""For fields with labels, and their buttons."""


def text_row(key: str, border: bool = False) -> DeltaGenerator:
    """A text and its buttons. On a phone, style.css gives the text a line of its own."""
    return row(key=f"text-row-{key}", border=border)


def panels(count: int) -> list[DeltaGenerator]:
    """Each wide enough for a chart, and below one another where there is no room."""
    grid = st.grid(count, min_column_width=380, gap="medium")
    return [grid.container(gap="xsmall") for _ in range(count)]
