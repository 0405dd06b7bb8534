"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from datetime import date
from html import escape
from urllib.parse import urlencode

import streamlit as st

from db.analysis import figures
from db.analysis.filters import Filters
from db.reviews import names
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import sentences
from langnghe.language.translation import LANGUAGES
from langnghe.language.wording import DATE_LIMITS, _, language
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
        has_dates = figures.any_dated(connection)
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
                on_click=_clear,
            )


def see_why_link(filters: Filters) -> None:
    """Narrows every page to these names and dates.

    A plain link: setting the widgets would leave a step in the browser's history for each, and
    `st.page_link` does not reach widgets that are bound to the URL.
    """
    wanted = {
        "brand": [name or _NO_NAME for name in filters.brands],
        "product": [name or _NO_NAME for name in filters.products],
        "source": [name or _NO_NAME for name in filters.sources],
        "since": str(filters.since or ""),
        "until": str(filters.until or ""),
        "clean": "true" * filters.skip_noise,
        "lang": LANGUAGES[language()],
    }
    words = _("See why")
    query = urlencode({key: value for key, value in wanted.items() if value}, doseq=True)
    st.html(f'<a class="ln-link" href="why?{escape(query)}">{words} →</a>', width="content")


def _clear() -> None:
    st.session_state.update(brand=[], product=[], source=[], since=None, until=None, clean=False)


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
        if days and (latest := Timeline.of(workspace, named).current()):
            st.session_state.since, st.session_state.until = Period.ending(latest.last, days)

    st.segmented_control(
        _("The latest days"), _LATEST_DAYS, key="latest_days", on_change=use, width="stretch"
    )


def _pick_day(label: str, key: str) -> date | None:
    return st.date_input(
        label, None, *DATE_LIMITS, key=key, format="DD/MM/YYYY", bind="query-params"
    )
