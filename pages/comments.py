"""The inbox: every comment, the most severe first."""

from dataclasses import replace

import streamlit as st

from db.comments import Order
from langnghe.language import sentiments, terms
from langnghe.language.wording import _
from langnghe.ui import cached, downloads, filter_bar, notices
from langnghe.ui.comments import bulk_edit, comment_list
from sentiment_core import LABELS

workspace = cached.workspace()
notices.welcome_if_empty(workspace)
filters = filter_bar.chosen()

views = {
    _("All comments"): filters,
    **{sentiments.name_of(label): replace(filters, label=label) for label in LABELS},
    _("Complaints with 5 stars"): replace(filters, view="hidden"),
    _("Labels you checked"): replace(filters, view="corrected"),
    _("Filler and copies"): replace(filters, view="noise"),
}
statuses = {None: _("Any status")} | terms.statuses()
orders: dict[Order, str] = {
    "worst": _("Worst first"),
    "newest": _("Newest first"),
    "best": _("Best first"),
}
with st.container(horizontal=True, key="search-bar"):
    search = st.text_input(
        _("Search"),
        placeholder=_("Search, with or without accents"),
        label_visibility="collapsed",
        icon=":material/search:",
        max_chars=200,
        key="search",
        bind="query-params",
    )
    view = st.selectbox(_("Show"), views, label_visibility="collapsed", width=220)
    status = st.selectbox(
        _("Status"),
        statuses,
        format_func=statuses.__getitem__,
        label_visibility="collapsed",
        width=160,
    )
    order = st.selectbox(
        _("Order"), orders, format_func=orders.__getitem__, label_visibility="collapsed", width=160
    )

filters = replace(views[view], search=search, status=status)
bulk_edit.follow_view(filters)
with st.container():
    bulk_edit.draw_outcome(workspace)

if count := comment_list.draw_paged(filters, order, "inbox"):
    with st.session_state.title_bar:
        bulk_edit.draw(workspace, filters, count)
        downloads.comments_menu(workspace, filters, count)
else:
    st.info(_("No comment matches. Try fewer words or fewer filters."))
