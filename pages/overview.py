"""Is it getting better or worse, and which comments are the worst?"""

from dataclasses import replace

import streamlit as st

from langnghe.insights.timeline import Timeline
from langnghe.ui import comment_list, filter_bar, headline, notices, shared, trend
from langnghe.ui.wording import _

workspace = shared.workspace()
notices.welcome_if_empty(workspace)
notices.demo_notice(workspace)
filters = filter_bar.draw(workspace)
timeline = Timeline.of(workspace, filters)

if not timeline.total().comments:
    st.info(_("No comment matches these filters."))
    filter_bar.clear_button("page")
    st.stop()

headline.draw(timeline)
trend.draw(timeline)

st.subheader(_("Worst comments"), anchor=False)
if timeline.total().negative:
    comment_list.draw_first(replace(filters, label="negative"), 5, "worst")
    st.page_link("pages/comments.py", label=_("All comments"), icon=":material/arrow_forward:")
else:
    st.caption(_("No negative comments here."))
