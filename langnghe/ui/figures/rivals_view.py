"""Marking our own brands, and how they stand against the others."""

import streamlit as st

from db.analysis.filters import Filters
from db.reviews import names
from langnghe.charts import drawings
from langnghe.inbox import overview_edits
from langnghe.insights import rivals
from langnghe.language import terms
from langnghe.language.wording import _, points
from langnghe.ui import layout, plain
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace

_SHOWN = 6


def ask_which_are_ours(workspace: Workspace, filters: Filters) -> None:
    """Until someone says, a rival's problems pass for our own."""
    if filters != Filters() or rivals.our_names(workspace, "brand"):
        return
    with workspace.db.read() as connection:
        count = len([name for name in names.in_use(connection, "brand") if name])
    if count > 1:
        said = _(
            "These figures mix {count} brands. Choose yours, to keep the rivals apart.", count=count
        )
        with layout.field_row(key="text-row-ours"):
            plain.notice(said)
            with st.container(width=320):
                draw_picker(workspace)


def draw_picker(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        brands = names.in_use(connection, "brand")
    if len(brands) < 2:
        return
    # Set on every run, as a colleague may have changed it.
    st.session_state.our_brands = sorted(rivals.our_names(workspace, "brand") & set(brands))
    st.multiselect(
        "★ " + _("Our brands"),
        brands,
        format_func=terms.name,
        select_all=False,
        placeholder=_("Choose, to compare them with the rivals"),
        key="our_brands",
        on_change=lambda: overview_edits.mark_as_ours(workspace, st.session_state.our_brands),
    )


def draw(workspace: Workspace, filters: Filters) -> None:
    found = rivals.standing(workspace, filters, _SHOWN)
    if found is None:
        return
    st.write(
        _(
            "Net sentiment is {ours} for our brands, and {theirs} for all the rivals together.",
            ours=points(found.ours.net),
            theirs=points(found.theirs.net),
        )
    )
    widest = max((abs(gap.lead) for gap in found.worse + found.better), default=0)
    left, right = layout.panels(2)
    for key, panel, title, gaps in (
        ("worse", left, _("Where we do worse"), found.worse),
        ("better", right, _("Where we do better"), found.better),
    ):
        with panel:
            st.subheader(title, anchor=False)
            if gaps:
                st.caption(
                    _("The share of comments that complain of it: ours against the rivals'.")
                )
                drilling.chart(drawings.gaps(gaps, widest), key)
            else:
                st.write(_("In no issue by more than chance would explain."))
