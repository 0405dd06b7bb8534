"""The inbox: every comment, the most severe first."""

from dataclasses import replace
from functools import partial

import streamlit as st

from db.analysis.filters import Filters
from db.reviews.comments import Order
from langnghe.language import sentiments, terms
from langnghe.language.wording import _
from langnghe.ui import address, cached, downloads, filter_bar, notices
from langnghe.ui.comments import bulk_edit, comment_list
from sentiment_core import LABELS

workspace = cached.workspace()
notices.welcome_if_empty(workspace)
filters = filter_bar.chosen()

views: dict[str, tuple[str, Filters]] = {
    "all": (_("All comments"), filters),
    **{label: (sentiments.name_of(label), replace(filters, label=label)) for label in LABELS},
    "hidden": (_("Complaints with 5 stars"), replace(filters, view="hidden")),
    "corrected": (_("Labels you checked"), replace(filters, view="corrected")),
    "noise": (_("Filler and copies"), replace(filters, view="noise")),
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
        **address.field("search", address.get("search")[:200]),
    )
    choose = partial(address.choose, st.selectbox, label_visibility="collapsed")
    view = choose(_("Show"), {code: name for code, (name, _of) in views.items()}, "view", width=220)
    status = choose(_("Status"), statuses, "status", width=160)
    order = choose(_("Order"), orders, "order", width=160)

filters = replace(views[view][1], search=search, status=status)
bulk_edit.follow_view(filters)
with st.container():
    bulk_edit.draw_outcome(workspace)

if count := comment_list.draw_paged(filters, order, "inbox"):
    with st.session_state.title_bar:
        bulk_edit.draw(workspace, filters, count)
        downloads.comments_menu(workspace, filters, count)
else:
    st.info(_("No comment matches. Try fewer words or fewer filters."))
