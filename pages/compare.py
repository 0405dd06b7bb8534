"""Brands, products, sources or the values of a kept column, side by side."""

import math

import streamlit as st

from db.analysis.segments import MAIN_KINDS
from langnghe.charts import drawings
from langnghe.insights import breakdown, issues, rivals
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui.comments import drilling
from langnghe.ui.figures import kind_picker, reading_page, rivals_view, worsened_view

MOST_SHOWN = 20

workspace, timeline = reading_page.begin()
filters = timeline.filters
kinds = breakdown.kinds_that_vary(workspace, filters)
if not kinds:
    st.info(
        _(
            "There is nothing to compare yet. "
            "Import another brand, product or source, or clear the filters."
        )
    )
    st.page_link("pages/import_files.py", label=_("Import a file"), icon=":material/upload_file:")
    st.stop()

if "brand" in kinds:
    rivals_view.draw_picker(workspace)
    rivals_view.draw(workspace, filters)

st.subheader(_("Net sentiment, worst first"), anchor=False)
with st.container(horizontal=True, vertical_alignment="center", key="compared"):
    kind = kind_picker.draw(kinds)
    everyone = breakdown.tallies_by(workspace, filters, kind)
    picked = st.multiselect(
        terms.kind(kind) if kind in MAIN_KINDS else _("Kept columns"),
        everyone,
        format_func=terms.name,
        max_selections=MOST_SHOWN,
        select_all=False,
        placeholder=_("All; or choose some"),
        label_visibility="collapsed",
        key=f"compared-{kind}",
    )
    if kind in MAIN_KINDS:
        st.page_link(
            "pages/names.py",
            label=_("Rename or merge"),
            icon=":material/edit:",
            query_params={"of": kind},
        )
ranked = breakdown.worst_first({name: everyone[name] for name in picked} or everyone)
page_key = f"compared-page-{hash((filters, kind, len(ranked)))}"
first = (st.session_state.get(page_key, 1) - 1) * MOST_SHOWN
tallies = dict(list(ranked.items())[first : first + MOST_SHOWN])
ours = rivals.our_names(workspace, kind)
has_voice = len(everyone) <= MOST_SHOWN and breakdown.collected_alike(workspace, timeline, kind)

grid = st.grid(1 + has_voice, min_column_width=380, gap="medium")
with grid.container(gap="xsmall"):
    drilling.chart(drawings.net_ranges(filters, kind, tallies, ours), "net")
    if len(ranked) > MOST_SHOWN:
        st.pagination(math.ceil(len(ranked) / MOST_SHOWN), key=page_key)
    st.caption(
        _(
            "The pale bar is the likely range, and its right end sets the order. Where two "
            "overlap, the gap may be chance. The number of comments is in brackets."
        )
    )
if has_voice:
    with grid.container(gap="xsmall"):
        total = timeline.total().comments
        drilling.chart(drawings.share_of_voice(filters, kind, tallies, total, ours), "voice")
        st.caption(_("Share of voice: its part of all the comments under the filters."))
with st.container():
    worsened_view.draw(workspace, timeline, 6, kind)

complaints = issues.complaints_by_name(
    workspace, filters.only(kind, *tallies), kind, drawings.HEAT_ROWS
)
if heat_map := drawings.complaint_map(
    complaints,
    tallies,
    drawings.issue_row,
    lambda name: (terms.marked(name, ours), filters.only(kind, name)),
):
    st.subheader(_("Where the complaints are"), anchor=False)
    drilling.chart(heat_map, "heat")
    st.caption(
        _(
            "The share of each column's comments that complain of the issue. "
            "Click a cell to read them. A pale column has few comments."
        )
    )
