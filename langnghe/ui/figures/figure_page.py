"""What the pages of figures share: how they begin, and the choice of what to group by."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from db.analysis.segments import DETAIL, Kind
from langnghe.insights.ratings import Ratings
from langnghe.insights.timeline import Timeline
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import address, cached, filter_bar
from langnghe.ui.figures import headline
from langnghe.workspace import Workspace

K = TypeVar("K", Kind, Kind | None)


def begin() -> tuple[Workspace, Timeline]:
    """Ends the page, saying so, if the filters leave no comments."""
    workspace = cached.workspace()
    timeline = Timeline.of(workspace, filter_bar.chosen())
    if not timeline.total().comments:
        st.info(_("No comment matches these filters."))
        if (ratings := Ratings.of(workspace, timeline.filters)).total():
            with st.container(border=True, gap=None, width=260):
                headline.draw_stars(ratings)
        st.stop()
    return workspace, timeline


def choose_kind(kinds: Sequence[K]) -> K:
    """Brands, products, sources or a kept column. None stands for time."""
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
