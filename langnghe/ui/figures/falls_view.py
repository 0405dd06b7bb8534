"""The brands, products and sources that got worse, each a click from the reason."""

import streamlit as st

from langnghe.insights import falls
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.ui import filter_bar, plain
from langnghe.workspace import Workspace


def draw(workspace: Workspace, timeline: Timeline, limit: int) -> None:
    found = falls.clearest(workspace, timeline, limit)
    if not found:
        return
    st.subheader(_("Which got worse"), anchor=False)
    grid = st.grid(3, min_column_width=250)
    for place, fall in enumerate(found):
        with grid.container(border=True, gap="xxsmall", height="stretch"):
            plain.heading(wording.shortened(fall.name, 70))
            nets = f"{wording.points(fall.before.net)} → {wording.points(fall.after.net)}"
            st.badge(nets, icon=":material/trending_down:", color="red" if fall.is_sure else "gray")
            st.caption(sentences.fall(fall))
            filter_bar.see_why_button(fall.filters, f"fall-{place}")
