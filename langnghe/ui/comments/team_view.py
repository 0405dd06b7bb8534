"""For the manager: what is waiting, how soon it is answered, and the latest changes."""

from functools import partial
from html import escape
from urllib.parse import urlencode

import streamlit as st

from db.analysis.filters import Filters
from db.team import history
from langnghe.inbox import queues
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import address, filter_bar, outcome
from langnghe.ui.comments import acting, history_view
from langnghe.ui.plain import as_html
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
    for first, rows in ((_("Person"), people), (_("Brand"), brands)):
        if rows:
            head = "".join(f"<th>{title}</th>" for title in (first, *titles))
            st.html(f'<table class="ln-workload"><tr>{head}</tr>{"".join(rows)}</table>')
    _draw_latest(workspace)
    outcome.draw("inbox")


def _figures(load: queues.Load) -> list[str]:
    wait = wording.NO_FIGURE if load.median_wait is None else wording.duration(load.median_wait)
    return [*map(wording.number, (load.open, load.overdue, len(load.waits))), wait]


def _row(name: str, load: queues.Load, **narrowed: str) -> str:
    cells = _figures(load)
    shared = {key: address.get_all(key) for key in ("lang", *filter_bar.KEYS)}
    for at, queue in enumerate(("reply", "overdue")):
        query = urlencode(address.query(**shared | narrowed, queue=queue), doseq=True)
        cells[at] = f'<a href="?{escape(query)}">{cells[at]}</a>'
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in (as_html(name), *cells))}</tr>"


def _draw_latest(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        latest = history.latest_actions(connection, _LATEST)
        sizes = [history.comments_changed(connection, events[0].action) for events in latest]
    if latest:
        st.subheader(_("Latest changes"), anchor=False)
    zone = workspace.zone
    for events, size in zip(latest, sizes, strict=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(history_view.action_html(events, zone, wording.comment_count(size)))
            st.button(
                _("Undo"),
                icon=":material/undo:",
                type="tertiary",
                key=f"undo-action-{events[0].action}",
                on_click=outcome.take_back,
                args=[partial(acting.undo, events[0].action), "inbox"],
            )
