"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from datetime import date

import streamlit as st

from db import figures, names
from db.filters import Filters
from langnghe.ui.wording import DATE_LIMITS, _
from langnghe.workspace import Workspace


def draw(workspace: Workspace) -> Filters:
    with workspace.db.read() as connection:
        if not figures.any_comments(connection):
            return Filters()
        brands = _pick(_("Brand"), "brand", names.in_use(connection, "brand"))
        products = _pick(_("Product"), "product", names.in_use(connection, "product", brands))
        sources = _pick(_("Source"), "source", names.in_use(connection, "source"))
        since, until = _pick_day(_("From"), "since"), _pick_day(_("To"), "until")
        skip_noise = st.toggle(_("Leave out filler and copies"), key="clean", bind="query-params")
        filters = Filters(brands, products, sources, since, until, skip_noise)
        if filters != Filters():
            clear_button("sidebar")
    return filters


def chosen() -> Filters:
    filters: Filters = st.session_state.filters
    return filters


def clear_button(place: str) -> None:
    st.button(
        _("Clear filters"),
        icon=":material/filter_alt_off:",
        key=f"clear-{place}",
        on_click=st.session_state.update,
        args=[
            {"brand": [], "product": [], "source": [], "since": None, "until": None, "clean": False}
        ],
    )


def _pick(label: str, key: str, offered: list[str]) -> tuple[str, ...]:
    if not any(offered):
        return ()
    picked = st.multiselect(
        label,
        offered,
        format_func=lambda name: name or "—",
        placeholder=_("All"),
        select_all=False,
        key=key,
        bind="query-params",
    )
    return tuple(picked)


def _pick_day(label: str, key: str) -> date | None:
    return st.date_input(
        label, None, *DATE_LIMITS, key=key, format="DD/MM/YYYY", bind="query-params"
    )
