"""The inbox: its queues, the search and menus that narrow one, and its list."""

from dataclasses import replace
from functools import partial
from typing import Literal

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.queues import QueueName
from db.reviews.comments import Order
from db.reviews.paging import Listed
from langnghe.inbox import queues
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _, language, speaking
from langnghe.ui import address, cached, downloads, filter_bar, forms, news, person
from langnghe.ui.comments import bulk_edit, team_view
from langnghe.ui.comments.comment_list import CommentList
from langnghe.workspace import Workspace
from sentiment_core import LABELS

_LONGEST_SEARCH = 200


@st.fragment
def draw(workspace: Workspace, shared: Filters) -> None:
    address.catch_up()
    with speaking(language()):
        name = _choose_queue(workspace, shared)
        if name == "team":
            team_view.draw(workspace, shared)
            return
        narrowed, order = _choose_more(shared)
        filters = queues.narrow(workspace, narrowed, name, person.current())

        def draw_tools(listed: Listed) -> None:
            if listed.comments:
                bulk_edit.draw(filters, listed)
                downloads.comments_menu(workspace, filters, order, listed.comments)

        if not CommentList(filters, order, "inbox").draw_paged(draw_tools):
            _draw_empty(name, narrowed != shared)
            news.follow()  # Only now, as a list must not move under the pointer.


def _choose_queue(workspace: Workspace, shared: Filters) -> QueueName | Literal["team"]:
    names: dict[QueueName | Literal["team"], str] = {
        "reply": _("Needs a reply"),
        "urgent": _("Urgent"),
        "questions": _("Questions"),
        "suggestions": _("Suggestions"),
        "mine": _("Mine"),
        "overdue": _("Waiting too long"),
        "older": _("Older"),
        "all": _("All"),
        "team": ":material/groups: " + _("Team"),
    }
    for name, size in queues.sizes(workspace, shared, person.current()).items():
        names[name] += f" · {wording.number(size)}" if size else ""
    # Until a queue is chosen, whoever looks for something looks everywhere.
    is_looking = any(map(address.get, ("search", "view", "status")))
    first: QueueName = "all" if is_looking else "reply"
    return address.choose(
        st.pills, _("Queue"), names, "queue", first, required=True, label_visibility="collapsed"
    )


def _choose_more(shared: Filters) -> tuple[Filters, Order]:
    views: dict[str, tuple[str, Filters]] = {
        "all": (_("All comments"), shared),
        **{label: (sentiments.name_of(label), replace(shared, label=label)) for label in LABELS},
        "hidden": (_("Complaints with 5 stars"), replace(shared, view="hidden")),
        "corrected": (_("Labels you checked"), replace(shared, view="corrected")),
        "noise": (_("Filler and copies"), replace(shared, view="noise")),
    }
    statuses = {None: _("Any status")} | terms.statuses()
    people = {None: _("Anyone's"), filter_bar.NO_NAME: _("Nobody's")}
    people |= {name: name for name in person.team(address.get("who")) if name not in people}
    orders: dict[Order, str] = {
        "worst": _("Worst first"),
        "newest": _("Newest first"),
        "best": _("Best first"),
    }
    with st.container(horizontal=True, key="search-bar"):
        search = st.text_input(
            _("Search"),
            placeholder=_("Search comments and notes"),
            label_visibility="collapsed",
            icon=":material/search:",
            **address.field("search", address.get("search")),
        )
        choose = partial(address.choose, st.selectbox, label_visibility="collapsed", width=155)
        view = choose(_("Show"), {code: name for code, (name, _of) in views.items()}, "view")
        status = choose(_("Status"), statuses, "status")
        who = choose(_("Whose"), people, "who")
        order = choose(_("Order"), orders, "order")
    search = search if forms.fits(search, _LONGEST_SEARCH) else ""
    assignee = "" if who == filter_bar.NO_NAME else who
    return replace(views[view][1], search=search, status=status, assignee=assignee), order


def _draw_empty(name: QueueName, is_narrowed: bool) -> None:
    if name == "mine" and not person.current():
        st.info(_("Enter your name above, and the comments assigned to you will be here."))
    elif is_narrowed or name == "all":
        st.info(_("No comment matches. Try fewer words or fewer filters."))
    else:
        st.success(_("Nothing is waiting here."))
    if name != "all":
        st.button(_("Look in all comments"), on_click=partial(address.change, queue="all"))


with st.session_state.title_bar:
    person.draw()
draw(cached.workspace(), filter_bar.chosen())
