"""Brands, products, sources or the values of a kept column, side by side."""

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.segments import MAIN_KINDS
from langnghe.charts import drawings
from langnghe.insights import breakdown, issues, rivals
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import address, filter_bar, layout
from langnghe.ui.comments import drilling
from langnghe.ui.figures import figure_page, rivals_view, worsened_view

MOST_SHOWN = 20

workspace, timeline = figure_page.begin()
filters = timeline.filters
kinds = breakdown.kinds_that_vary(workspace, filters)
if not kinds:
    st.info(
        _(
            "There is nothing to compare yet. "
            "Import another brand, product or source, or clear the filters."
        )
    )
    filter_bar.link(_("Import a file"), "import_files", Filters())
    st.stop()

if "brand" in kinds:
    rivals_view.draw_picker(workspace)
    rivals_view.draw(workspace, filters)

st.subheader(_("Net sentiment, worst first"), anchor=False)
with layout.row(key="compared"):
    kind = figure_page.choose_kind(kinds)
    everyone = breakdown.tallies_by(workspace, filters, kind)
    # Those with no comments under these dates stay chosen, for when the dates change again.
    asked = address.get_all("compared")[:MOST_SHOWN]
    named = {name or filter_bar.NO_NAME: name for name in everyone}
    st.multiselect(
        terms.kind(kind) if kind in MAIN_KINDS else _("Kept columns"),
        list(dict.fromkeys([*named, *asked])),
        format_func=lambda name: terms.name(named.get(name, str(name))),
        max_selections=MOST_SHOWN,
        select_all=False,
        placeholder=_("All; or choose some"),
        label_visibility="collapsed",
        **address.field("compared", asked, widget_key=f"compared-{kind}"),
    )
    if kind in MAIN_KINDS:
        filter_bar.link(_("Rename or merge"), "names", Filters(), of=kind)
picked = {named[name]: everyone[named[name]] for name in asked if name in named}
ranked = breakdown.worst_first(picked or everyone)
ours = rivals.our_names(workspace, kind)
has_voice = len(everyone) <= MOST_SHOWN and breakdown.collected_alike(workspace, timeline, kind)

panels = layout.panels(2 if has_voice else 1)
with panels[0]:
    above_the_pages = st.container()
    tallies = dict(address.paged(list(ranked.items()), MOST_SHOWN))
    with above_the_pages:
        drilling.chart(drawings.net_ranges(filters, kind, tallies, ours), "net")
    st.caption(
        _(
            "The pale bar is the likely range, and its right end sets the order. Where two "
            "overlap, the gap may be chance. The number of comments is in brackets."
        )
    )
if has_voice:
    with panels[1]:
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
