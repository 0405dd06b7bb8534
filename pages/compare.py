"""Brands, products, sources or the values of a kept column, side by side."""

import streamlit as st

from db.analysis.segments import MAIN_KINDS
from langnghe.charts import drawings
from langnghe.insights.breakdown import kinds_that_vary, tallies_by
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui.comments import drilling
from langnghe.ui.figures import kind_picker, reading_page, topics_view, worsened_view

MOST_SHOWN = 20

workspace, timeline = reading_page.begin()
filters = timeline.filters
kinds = kinds_that_vary(workspace, filters)
if not kinds:
    st.info(
        _(
            "There is nothing to compare yet. "
            "Import another brand, product or source, or clear the filters."
        )
    )
    st.page_link("pages/import_files.py", label=_("Import a file"), icon=":material/upload_file:")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", key="compared"):
    kind = kind_picker.draw(kinds)
    everyone = tallies_by(workspace, filters, kind)
    picked = st.multiselect(
        terms.kind(kind) if kind in MAIN_KINDS else _("Kept columns"),
        everyone,
        format_func=terms.name,
        max_selections=MOST_SHOWN,
        select_all=False,
        placeholder=_("Those with the most comments; or choose others"),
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
shown = sorted(picked or list(everyone)[:MOST_SHOWN], key=lambda name: -(everyone[name].net or 0))
tallies = {name: everyone[name] for name in shown}

grid = st.grid(2, min_column_width=380, gap="medium")
with grid.container(gap="xsmall"):
    st.subheader(_("Net sentiment"), anchor=False)
    drilling.chart(drawings.net_ranges(filters, kind, tallies), "net")
    st.caption(_("The pale bar is the likely range. Where two overlap, the gap may be chance."))
with grid.container(gap="xsmall"):
    st.subheader(_("Share of voice"), anchor=False)
    drilling.chart(
        drawings.share_of_voice(filters, kind, tallies, timeline.total().comments), "voice"
    )
    st.caption(_("Its part of all the comments under the filters."))
with st.container():
    worsened_view.draw(workspace, timeline, 9, kind)

st.subheader(_("Where the complaints are"), anchor=False)
topics_view.draw_by_name(workspace, filters, kind, tallies)
