"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from datetime import date

import streamlit as st

from db import figures
from db.filters import Filters
from langnghe.ui.wording import _
from langnghe.workspace import Workspace

_EARLIEST, _LATEST = date(1990, 1, 1), date(2100, 1, 1)


def draw(workspace: Workspace) -> Filters:
    with st.session_state.sidebar, workspace.db.read() as connection:
        brands = _pick(_("Brand"), "brand", figures.names_of(connection, "brand"))
        offered = (
            figures.products_of(connection, brands)
            if brands
            else figures.names_of(connection, "product")
        )
        products = _pick(_("Product"), "product", offered)
        sources = _pick(_("Source"), "source", figures.names_of(connection, "source"))
        left, right = st.columns(2, gap="xsmall")
        with left:
            since = _pick_day(_("From"), "since")
        with right:
            until = _pick_day(_("To"), "until")
        filters = Filters(brands, products, sources, since, until)
        if filters != Filters():
            clear_button("sidebar")
    return filters


def clear_button(place: str) -> None:
    st.button(
        _("Clear filters"),
        icon=":material/filter_alt_off:",
        key=f"clear-{place}",
        on_click=st.session_state.update,
        args=[{"brand": [], "product": [], "source": [], "since": None, "until": None}],
    )


def _pick(label: str, key: str, names: list[str]) -> tuple[str, ...]:
    if not any(names):
        return ()
    picked = st.multiselect(
        label,
        names,
        format_func=lambda name: name or "—",
        placeholder=_("All"),
        select_all=False,
        key=key,
        bind="query-params",
    )
    return tuple(picked)


def _pick_day(label: str, key: str) -> date | None:
    return st.date_input(
        label, None, _EARLIEST, _LATEST, key=key, format="DD/MM/YYYY", bind="query-params"
    )
