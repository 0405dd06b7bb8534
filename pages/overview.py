"""Is it getting better or worse, and which comments need a reply?"""

from dataclasses import replace

import streamlit as st

from langnghe.insights.ratings import Ratings
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.ui import cached, downloads, news
from langnghe.ui.comments import comment_list, drilling
from langnghe.ui.figures import alerts_view, headline, reading_page, trend, worsened_view

SHOWN = 5

news.follow(cached.workspace())
workspace, timeline = reading_page.begin()
with st.session_state.title_bar:
    downloads.report_menu(workspace, timeline.filters)
ratings = Ratings.of(workspace, timeline.filters)
headline.draw(workspace, timeline, ratings)
alerts_view.draw(workspace, timeline.filters, timeline.current())
trend.draw(workspace, timeline, ratings)
falls = st.container()

st.subheader(_("Worst comments"), anchor=False)
recent = timeline.recent_complaints()
unanswered = replace(timeline.filters, view="worrying", status="new")
if recent:
    unanswered = unanswered.during(*recent)
    st.caption(_("From {when}, and not yet handled.", when=wording.period(recent)))
waiting = comment_list.draw_first(unanswered, SHOWN, "worst")
if not waiting:
    st.write(_("No negative comments are waiting here."))
elif waiting > SHOWN:
    drilling.button(_("All {count} that are waiting", count=waiting), unanswered, "waiting")
with falls:  # Last, because just after a start it waits for SciPy.
    worsened_view.draw(workspace, timeline, 3)
