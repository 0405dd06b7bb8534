"""Is it getting better or worse, and which comments need a reply?"""

import streamlit as st

from langnghe.inbox import queues
from langnghe.insights.changes import Move
from langnghe.insights.ratings import Ratings
from langnghe.language import sentences
from langnghe.language.wording import _
from langnghe.ui import downloads, filter_bar, news
from langnghe.ui.comments.comment_list import CommentList
from langnghe.ui.figures import (
    alerts_view,
    figure_page,
    headline,
    rivals_view,
    trend,
    verdict_view,
    worsened_view,
)

SHOWN = 5

news.follow()
workspace, timeline = figure_page.begin()
with st.session_state.title_bar:
    downloads.report_menu(workspace, timeline.filters)
with st.container():
    rivals_view.ask_which_are_ours(workspace, timeline.filters)
ratings, move, is_real = Ratings.of(workspace, timeline.filters), Move.latest(timeline), False
if move:
    verdict = sentences.what_changed(workspace, move)
    is_real = verdict.is_real
    verdict_view.draw(workspace, move, verdict)
else:
    verdict_view.draw_without_a_move(workspace, timeline)
headline.draw(timeline, ratings, move, is_real)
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
