"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from dataclasses import replace
from datetime import date
from html import escape
from urllib.parse import urlencode

import streamlit as st

from db.analysis import figures
from db.analysis.filters import Filters
from db.analysis.segments import DETAIL
from db.engines.database import Connection
from db.reviews import imports, names
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import sentences
from langnghe.language.translation import LANGUAGES
from langnghe.language.wording import DATE_LIMITS, _, language
from langnghe.ui import cached, plain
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
        narrowed = Filters(brands, products, sources, details=_pick_details(connection, brands))
        narrowed = replace(narrowed, imports=_pick_imports(connection))
        has_dates = figures.any_dated(connection)
    since, until = None, None
    if has_dates:
        _offer_latest_days(workspace, narrowed)
        since, until = _pick_day(_("From"), "since"), _pick_day(_("To"), "until")
    skip_noise = st.toggle(_("Leave out filler and copies"), key="clean", bind="query-params")
    return replace(narrowed, since=since, until=until, skip_noise=skip_noise)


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
    link(_("See why"), "why", filters)


def link(words: str, page: str, filters: Filters) -> None:
    """Opens a page, and narrows every page to these names and dates.

    A plain link: setting the widgets would leave a step in the browser's history for each, and
    `st.page_link` does not reach widgets that are bound to the URL.
    """
    with cached.workspace().db.read() as connection:
        history = imports.history(connection) if filters.imports else []
    wanted = {
        "brand": [name or _NO_NAME for name in filters.brands],
        "product": [name or _NO_NAME for name in filters.products],
        "source": [name or _NO_NAME for name in filters.sources],
        "detail": [_detail_option(*detail) for detail in filters.details],
        "import": [_import_option(found) for found in history if found.id in filters.imports],
        "since": str(filters.since or ""),
        "until": str(filters.until or ""),
        "clean": "true" * filters.skip_noise,
        "lang": LANGUAGES[language()],
    }
    query = urlencode({key: value for key, value in wanted.items() if value}, doseq=True)
    st.html(f'<a class="ln-link" href="{page}?{escape(query)}">{words} →</a>', width="content")


def _clear() -> None:
    st.session_state.update({key: [] for key in ("brand", "product", "source", "detail", "import")})
    st.session_state.update(since=None, until=None, clean=False)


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


def _pick_details(connection: Connection, brands: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """One field for all kept columns, as a column's own name cannot be a label."""
    details = [
        (kind.removeprefix(DETAIL), value)
        for kind in names.kept_columns(connection)
        for value in names.in_use(connection, kind, brands)
    ]
    offered = {_detail_option(*detail): detail for detail in details}
    return tuple(map(offered.__getitem__, _pick(_("Kept columns"), "detail", list(offered))))


def _detail_option(column: str, value: str) -> str:
    return f"{column}: {value or _NO_NAME}"


def _pick_imports(connection: Connection) -> tuple[int, ...]:
    offered = {_import_option(found): found.id for found in imports.history(connection)}
    if len(offered) < 2 and not st.query_params.get("import"):
        return ()
    return tuple(map(offered.__getitem__, _pick(_("From the import"), "import", list(offered))))


def _import_option(found: imports.Import) -> str:
    return f"#{found.id} {found.name}".strip()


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
