"""The brands, products and sources that got worse, each a click from the reason."""

import streamlit as st

from db.analysis.segments import Kind
from langnghe.insights import worsened
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.ui import address, filter_bar, plain
from langnghe.workspace import Workspace


def draw(workspace: Workspace, timeline: Timeline, limit: int, kind: Kind | None = None) -> None:
    found = worsened.clearest(workspace, timeline, 2 * limit, kind)
    if not found:
        return
    st.subheader(_("Which got worse"), anchor=False)
    if sure := [fall for fall in found if fall.is_sure]:
        _cards(workspace, sure[:limit])
    # Among twenty products that have not changed, some nearly always look as if they had.
    doubtful = [fall for fall in found if not fall.is_sure][:limit]
    label = _("Less certain falls: {count}", count=len(doubtful))
    if doubtful and (more := address.expander(label, "less_certain")):
        with more:
            st.caption(_("Each is a clear fall by itself, but among so many some are chance."))
            _cards(workspace, doubtful)


def _cards(workspace: Workspace, found: list[worsened.Fall]) -> None:
    grid = st.grid(min(len(found), 3), min_column_width=250)
    for fall in found:
        with grid.container(border=True, gap="xxsmall", height="stretch"):
            plain.heading(wording.shortened(fall.name, 70))
            nets = f"{wording.points(fall.move.before.net)} → {wording.points(fall.move.after.net)}"
            st.badge(f"↓ {nets}", color="red" if fall.is_sure else "gray")
            st.text(sentences.why_it_fell(workspace, fall))
            st.caption(sentences.fall(fall))
            filter_bar.link(_("See why"), "why", fall.filters)
