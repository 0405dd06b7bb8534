"""From any figure to the comments behind it, in a drawer beside the page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from db.analysis import issues
from db.analysis.filters import Filters
from db.reviews.comments import Order
from langnghe.language import sentences, terms
from langnghe.language.wording import _, shortened
from langnghe.ui import address, cached, filter_bar, forms, layout, outcome, plain
from langnghe.ui.comments import comment_list

if TYPE_CHECKING:
    from langnghe.charts.shapes import Drawing


_WRITTEN = TypeAdapter(Filters)


def open_drawer(filters: Filters) -> None:
    """A widget's callback."""
    address.change(open=_WRITTEN.dump_json(filters, exclude_defaults=True).decode())
    st.rerun("drawer")


def _close_drawer() -> None:
    address.change(open=None, drawer_page=None, drawer_comment=None)
    outcome.pass_to_page("drawer")
    st.rerun("app")  # What was done in it may have changed the figures.


@st.fragment(key="drawer")
def draw_drawer() -> None:
    try:
        filters = _WRITTEN.validate_json(address.get("open"))
    except ValidationError:
        return
    with cached.workspace().db.read() as connection:
        issue = issues.get(connection, filters.issue) if filters.issue else None
    sides = (filters.label, filters.topic_label, issue and issue.label)
    order: Order = "best" if "positive" in sides else "worst"
    about = [terms.issue(issue) if issue else "", sentences.scope(filters)]

    @st.dialog(_("Comments"), width=780, position="right", on_dismiss=_close_drawer)
    def drawer() -> None:
        with layout.row():
            plain.heading(" · ".join(filter(None, about)) or _("All comments"))
            if filters.shared() != filter_bar.chosen():
                filter_bar.link(_("See why"), "why", filters)
        comment_list.CommentList(filters, order, "drawer").draw_paged()

    drawer()


def button(label: str, filters: Filters, key: str, quiet: bool = True) -> None:
    st.button(
        label,
        icon=":material/arrow_forward:",
        icon_position="right",
        type="tertiary" if quiet else "secondary",
        key=key,
        on_click=open_drawer,
        args=[filters],
    )


def on_click(name: str, behind: Callable[[Any], Filters | None]) -> dict[str, Any]:
    """A widget's `key` and callback. A new key after each click clears its selection."""
    key = forms.key(name)

    def clicked() -> None:
        filters = behind(st.session_state[key])
        # A request sent before the chart was drawn anew still carries its last selection.
        if st.session_state.get(f"last-click-on-{name}") == (key, filters):
            return
        st.session_state[f"last-click-on-{name}"] = key, filters
        forms.clear(name)
        if filters:
            open_drawer(filters)

    return {"key": key, "on_select": clicked}


def chart(drawing: "Drawing", name: str) -> None:
    def behind(state: Any) -> Filters | None:
        picked = [point for points in state.selection.values() for point in points]
        return drawing.marks[picked[0]["mark"]].behind if picked else None

    spec = drawing.spec
    if "width" not in spec:
        st.vega_lite_chart(spec=spec, width="stretch", **on_click(name, behind))
        return
    # A heat map scrolls where the screen is narrower, so its rows' names stand outside it.
    spec["encoding"]["y"]["axis"], spec["padding"] = None, {"bottom": 0}
    rows = "".join(
        f'<div style="height: {spec["height"]["step"]}px">{plain.as_html(shortened(row))}</div>'
        for row in dict.fromkeys(mark.row for mark in drawing.marks)
    )
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        st.html(f'<div class="ln-rows">{rows}</div>', width="content")
        with st.container(horizontal=True, wrap=False, key=f"cells-{name}"):
            st.vega_lite_chart(spec=spec, width="content", **on_click(name, behind))
