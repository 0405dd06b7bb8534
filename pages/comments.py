"""Every comment, worst first."""

from dataclasses import replace

import streamlit as st

from db.comments import Order
from langnghe.ui import comment_list, downloads, filter_bar, notices, sentiments, shared
from langnghe.ui.wording import _
from sentiment_core import LABELS

workspace = shared.workspace()
notices.welcome_if_empty(workspace)
notices.demo_notice(workspace)
shared_filters = filter_bar.draw(workspace)

orders: dict[Order, str] = {
    "worst": _("Worst first"),
    "newest": _("Newest first"),
    "best": _("Best first"),
}
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    search = st.text_input(
        _("Search"),
        placeholder=_("Search, with or without accents"),
        label_visibility="collapsed",
        icon=":material/search:",
        max_chars=200,
        key="search",
        bind="query-params",
    )
    label = st.segmented_control(
        _("Sentiment"),
        LABELS,
        format_func=sentiments.name_of,
        label_visibility="collapsed",
        key="sentiment",
    )
    order = st.selectbox(
        _("Order"),
        orders,
        format_func=orders.__getitem__,
        label_visibility="collapsed",
        width=170,
        key="order",
    )

filters = replace(shared_filters, search=search, label=label)
if count := comment_list.draw_paged(filters, order, "list"):
    with toolbar:
        downloads.comments_menu(workspace, filters, count)
else:
    st.info(_("No comment matches. Try fewer words or fewer filters."))
