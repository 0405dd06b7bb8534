"""From any figure to the comments behind it, in a drawer beside the page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from db.comments import Order
from db.filters import Filters
from langnghe.insights.timeline import Period
from langnghe.ui import comment_list, labels, plain, sentiments, wording
from langnghe.ui.wording import _

if TYPE_CHECKING:
    from langnghe.ui.charts import Drawing


def open_drawer(filters: Filters) -> None:
    order: Order = "best" if "positive" in (filters.label, filters.topic_label) else "worst"

    @st.dialog(_("Comments"), width=780, position="right", on_dismiss="rerun")
    def drawer() -> None:
        st.session_state.is_drawer_open = True  # Until the next whole run, which closes it.
        if description := describe(filters):
            plain.heading(description)
        comment_list.draw_paged(filters, order, "drawer")

    drawer()


@st.fragment
def button(label: str, filters: Filters, key: str) -> None:
    st.button(
        label,
        icon=":material/arrow_forward:",
        icon_position="right",
        type="tertiary",
        key=key,
        on_click=open_drawer,
        args=[filters],
    )


def describe(filters: Filters) -> str:
    label = filters.topic_label or filters.label
    parts = [
        sentiments.name_of(label) if label else "",
        labels.topic(filters.topic) if filters.topic else "",
        filters.phrase and f"“{filters.phrase}”",
        *map(wording.shortened, [*filters.brands, *filters.products, *filters.sources]),
    ]
    if filters.since and filters.until:
        parts.append(wording.period(Period(filters.since, filters.until)))
    elif filters.since:
        parts.append(_("from {date}", date=wording.day(filters.since)))
    elif filters.until:
        parts.append(_("up to {date}", date=wording.day(filters.until)))
    if filters.skip_noise:
        parts.append(_("without filler and copies"))
    return " · ".join(filter(None, parts))


def on_click(name: str, behind: Callable[[Any], Filters | None]) -> dict[str, Any]:
    """A widget's `key` and callback. A new key after each click clears its selection."""
    key = f"{name}-{st.session_state.setdefault(f'clicks-{name}', 0)}"

    def clicked() -> None:
        st.session_state[f"clicks-{name}"] += 1
        if filters := behind(st.session_state[key]):
            open_drawer(filters)

    return {"key": key, "on_select": clicked}


@st.fragment
def chart(drawing: "Drawing", name: str) -> None:
    def behind(state: Any) -> Filters | None:
        picked = [point for points in state.selection.values() for point in points]
        return drawing.marks[picked[0]["mark"]].behind if picked else None

    st.vega_lite_chart(spec=drawing.spec, width="stretch", **on_click(name, behind))
