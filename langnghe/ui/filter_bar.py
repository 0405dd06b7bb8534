"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from datetime import date, timedelta

import streamlit as st

from db import figures, names
from db.filters import Filters
from langnghe.language import sentences
from langnghe.language.wording import DATE_LIMITS, _
from langnghe.ui import plain
from langnghe.workspace import Workspace

_LATEST_DAYS = (7, 30, 90, 365)
_NO_NAME = "—"


def draw(workspace: Workspace) -> Filters:
    st.session_state.unknown_names = []
    with workspace.db.read() as connection:
        if not figures.any_comments(connection):
            return Filters()
        brands = _pick(_("Brand"), "brand", names.in_use(connection, "brand"))
        products = _pick(_("Product"), "product", names.in_use(connection, "product", brands))
        sources = _pick(_("Source"), "source", names.in_use(connection, "source"))
        has_dates = figures.last_day(connection, Filters()) is not None
    since, until = None, None
    if has_dates:
        _offer_latest_days(workspace, Filters(brands, products, sources))
        since, until = _pick_day(_("From"), "since"), _pick_day(_("To"), "until")
    skip_noise = st.toggle(_("Leave out filler and copies"), key="clean", bind="query-params")
    return Filters(brands, products, sources, since, until, skip_noise)


def chosen() -> Filters:
    filters: Filters = st.session_state.filters
    return filters


def draw_summary() -> None:
    """In the page itself, because a phone hides the sidebar."""
    if unknown := st.session_state.unknown_names:
        listed = ", ".join(unknown)
        plain.notice(_("Not found, so not used as a filter: {names}.", names=listed), "warning")
    if (filters := chosen()) != Filters():
        with st.container(horizontal=True, vertical_alignment="center"):
            plain.tag(sentences.scope(filters))
            st.button(
                _("Clear filters"),
                icon=":material/filter_alt_off:",
                type="tertiary",
                on_click=_apply,
                args=[Filters()],
            )


def see_why_button(filters: Filters, key: str) -> None:
    """Narrows every page to these names and dates, and opens the reasons."""

    def go() -> None:
        _apply(filters)
        st.switch_page("pages/why.py")

    arrow = ":material/arrow_forward:"
    st.button(_("See why"), key, on_click=go, type="tertiary", icon=arrow, icon_position="right")


def _apply(filters: Filters) -> None:
    st.session_state.update(
        brand=[*filters.brands],
        product=[*filters.products],
        source=[*filters.sources],
        since=filters.since,
        until=filters.until,
        clean=filters.skip_noise,
    )


def _pick(label: str, key: str, offered: list[str]) -> tuple[str, ...]:
    # Streamlit drops what a bookmark names if it is gone, and the page would seem to be of it.
    asked = set(st.query_params.get_all(key)) - {*offered, "", _NO_NAME}
    st.session_state.unknown_names += sorted(asked)
    if not any(offered):
        return ()
    picked = st.multiselect(
        label,
        offered,
        format_func=lambda name: name or _NO_NAME,
        placeholder=_("All"),
        select_all=False,
        key=key,
        bind="query-params",
    )
    return tuple(picked)


def _offer_latest_days(workspace: Workspace, named: Filters) -> None:
    """Counted back from the last comment, as a file is often weeks old."""

    def use() -> None:
        days, st.session_state.latest_days = st.session_state.latest_days, None
        with workspace.db.read() as connection:
            last = figures.last_day(connection, named)
        if last and days:
            st.session_state.update(since=last - timedelta(days - 1), until=last)

    st.segmented_control(
        _("The latest days"), _LATEST_DAYS, key="latest_days", on_change=use, width="stretch"
    )


def _pick_day(label: str, key: str) -> date | None:
    return st.date_input(
        label, None, *DATE_LIMITS, key=key, format="DD/MM/YYYY", bind="query-params"
    )
