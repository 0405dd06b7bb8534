"""For the manager: what is waiting, how soon it is answered, and the latest changes."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from db.analysis.filters import Filters
from db.team import history
from langnghe.inbox import queues
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import address, filter_bar, layout, outcome, plain
from langnghe.ui.comments import acting, history_view
from langnghe.workspace import Workspace

_LATEST = 10


def draw(workspace: Workspace, filters: Filters) -> None:
    loads = queues.loads(workspace, filters)
    titles = [_("Still open"), _("Overdue"), _("Answered this week"), _("Median time to answer")]
    with st.container(horizontal=True):
        for title, figure in zip(titles, _figures(loads["all"][""]), strict=True):
            st.metric(title, figure, border=True)
    st.caption(
        _(
            "The clock runs from when a comment comes in, and it is overdue after two days. "
            "Old history has no clock. An answer counts for whoever marked it as done."
        )
    )
    people = [
        _row(name or _("Nobody"), load, who=name or filter_bar.NO_NAME)
        for name, load in loads["person"].items()
    ]
    brands = [
        _row(terms.name(name), load, brand=name or filter_bar.NO_NAME)
        for name, load in loads["brand"].items()
    ]
    if people:
        plain.table([_("Person"), *titles], people)
        plain.table([_("Brand"), *titles], brands)
    _draw_latest(workspace)
    outcome.draw("inbox")


def _figures(load: queues.Load) -> list[str]:
    wait = wording.NO_FIGURE if load.median_wait is None else wording.duration(load.median_wait)
    return [*map(wording.number, (load.open, load.overdue, len(load.waits))), wait]


def _row(name: str, load: queues.Load, **narrowed: str) -> list[object]:
    view = {key: address.get_all(key) for key in ("lang", *filter_bar.KEYS)} | narrowed

    def linked(figure: str, queue: str) -> plain.Link:
        return plain.Link(figure, "?" + urlencode(address.query(**view, queue=queue), doseq=True))

    waiting, overdue, *answered = _figures(load)
    return [name, linked(waiting, "reply"), linked(overdue, "overdue"), *answered]


def _draw_latest(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        latest = history.latest_actions(connection, _LATEST)
        sizes = [history.comments_changed(connection, events[0].action) for events in latest]
    if latest:
        st.subheader(_("Latest changes"), anchor=False)
    for events, size in zip(latest, sizes, strict=True):
        action = events[0].action
        with layout.row(wrap=False):
            st.html(history_view.action_html(events, workspace.zone, wording.comment_count(size)))
            outcome.undo_button(str(action), partial(acting.undo, action), "inbox", quiet=True)
