"""Is it getting better or worse, and which comments need a reply?"""

import streamlit as st

from langnghe.inbox import queues
from langnghe.insights.ratings import Ratings
from langnghe.language.wording import _
from langnghe.ui import cached, downloads, filter_bar, news
from langnghe.ui.comments.comment_list import CommentList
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


@st.fragment
def draw_worst() -> None:
    unanswered = queues.narrow(workspace, timeline.filters, "reply")
    if waiting := CommentList(unanswered, "worst", "worst", SHOWN).draw_first():
        words = _("All {count} that are waiting", count=waiting)
        filter_bar.link(words, "comments", timeline.filters)
    else:
        st.write(_("Nothing is waiting here."))


draw_worst()
with falls:  # Last, because just after a start it waits for SciPy.
    worsened_view.draw(workspace, timeline, 3)
