"""The filters that the pages share. They live in the URL, so a view can be bookmarked."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import streamlit as st

from db.analysis import figures
from db.analysis.filters import Filters
from db.analysis.segments import DETAIL
from db.engines.database import Connection
from db.reviews import imports, names
from langnghe.insights import rivals
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import sentences, terms
from langnghe.language.wording import DATE_LIMITS, _
from langnghe.ui import address, cached, forms, layout, plain
from langnghe.workspace import Workspace

KEYS = ("brand", "product", "source", "detail", "import", "since", "until", "clean")
_PERIODS = ("before", "after")
"""What changed compares these, until other dates are chosen."""
_LATEST_DAYS = (7, 30, 90, 365)
NO_NAME = "—"


def draw(workspace: Workspace, with_rivals: bool) -> None:
    """Unless `with_rivals`, the page is of our own brands until another is chosen."""
    st.session_state.update(unknown_names=[], dates_swapped=False)
    implied = Filters() if with_rivals else rivals.without_rivals(workspace, Filters())
    picked = st.session_state.picked_filters = _pick_all(workspace, implied)
    st.session_state.filters = picked if with_rivals else rivals.without_rivals(workspace, picked)


def _pick_all(workspace: Workspace, implied: Filters) -> Filters:
    with workspace.db.read() as connection:
        if not figures.any_comments(connection):
            return Filters()
        unpicked = _("Our brands") if implied.brands else ""
        brands = _pick(_("Brand"), "brand", names.in_use(connection, "brand"), unpicked=unpicked)
        products = _pick(_("Product"), "product", names.in_use(connection, "product", brands))
        sources = _pick(_("Source"), "source", names.in_use(connection, "source"))
        narrowed = Filters(brands, products, sources, details=_pick_details(connection, brands))
        narrowed = replace(narrowed, imports=_pick_imports(connection))
        has_dates = figures.any_dated(connection)
    since, until = None, None
    if has_dates:
        _offer_latest_days(workspace)
        since, until = _pick_day(_("From"), "since"), _pick_day(_("To"), "until")
        if since and until and since > until:
            since, until, st.session_state.dates_swapped = until, since, True
    skip_noise = address.toggle(_("Leave out filler and copies"), "clean")
    return replace(narrowed, since=since, until=until, skip_noise=skip_noise)


def chosen() -> Filters:
    filters: Filters = st.session_state.filters
    return filters


def draw_summary() -> None:
    """In the page itself, because a phone hides the sidebar."""
    if unknown := st.session_state.unknown_names:
        listed = ", ".join(unknown)
        plain.notice(_("Not found, so not used as a filter: {names}.", names=listed), "warning")
    if st.session_state.dates_swapped:
        st.warning(_("From was after To, so the two dates are used the other way round."))
    filters, picked = chosen(), st.session_state.picked_filters
    if filters == Filters() and not unknown:
        return
    with layout.row():
        plain.tag(sentences.scope(filters) or _("All comments"))
        if filters != picked:
            link(_("Compare with the rivals"), "compare", picked)
        if picked != Filters() or unknown:
            st.button(
                _("Clear filters"),
                icon=":material/filter_alt_off:",
                type="tertiary",
                on_click=address.change,
                kwargs=dict.fromkeys((*KEYS, *_PERIODS, "page")),
            )


def link(words: str, page: str, filters: Filters, **view: object) -> None:
    """Opens `pages/PAGE.py` under these filters, with `view` added to its address."""
    workspace = cached.workspace()
    # Our brands go without saying. In the address, they would follow to Compare and empty it.
    if filters.brands and filters == rivals.without_rivals(workspace, filters.only("brand")):
        filters = filters.only("brand")
    with workspace.db.read() as connection:
        history = imports.history(connection) if filters.imports else []
    wanted = {
        "brand": [name or NO_NAME for name in filters.brands],
        "product": [name or NO_NAME for name in filters.products],
        "source": [name or NO_NAME for name in filters.sources],
        "detail": [_detail_option(*detail) for detail in filters.details],
        "import": [_import_option(found) for found in history if found.id in filters.imports],
        "since": filters.since,
        "until": filters.until,
        "clean": filters.skip_noise,
        "lang": address.get("lang"),
    }
    st.page_link(
        f"pages/{page}.py",
        label=words,
        icon=":material/arrow_forward:",
        icon_position="right",
        query_params=address.query(**wanted | view),
    )


def _pick(
    label: str, key: str, offered: list[str], show: Callable[[str], str] = str, unpicked: str = ""
) -> tuple[str, ...]:
    known, asked = {name or NO_NAME: name for name in offered}, address.get_all(key)
    # Unless it says that a bookmark's name is gone, the page would seem to be of that name.
    st.session_state.unknown_names += [name for name in asked if name not in known]
    if not any(offered):
        return ()
    picked = st.multiselect(
        label,
        list(known),
        format_func=show,
        placeholder=unpicked or _("All"),
        select_all=False,
        **address.field(key, [name for name in asked if name in known]),
    )
    return tuple(known[name] for name in picked)


def _pick_details(connection: Connection, brands: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """One field for all kept columns, as a column's own name cannot be a label."""
    details = [
        (kind.removeprefix(DETAIL), value)
        for kind in names.kept_columns(connection)
        for value in names.in_use(connection, kind, brands)
    ]
    offered = {_detail_option(*detail): detail for detail in details}
    picked = _pick(_("Kept columns"), "detail", list(offered), lambda o: terms.detail(*offered[o]))
    return tuple(map(offered.__getitem__, picked))


def _detail_option(column: str, value: str) -> str:
    return f"{column}: {value or NO_NAME}"


def _pick_imports(connection: Connection) -> tuple[int, ...]:
    offered = {_import_option(found): found.id for found in imports.history(connection)}
    if len(offered) < 2 and not address.get("import"):
        return ()
    return tuple(map(offered.__getitem__, _pick(_("From the import"), "import", list(offered))))


def _import_option(found: imports.Import) -> str:
    return f"#{found.id} {found.name}".strip()


def _offer_latest_days(workspace: Workspace) -> None:
    """Counted back from the last comment, as a file is often weeks old."""

    def use() -> None:
        days, st.session_state.latest_days = st.session_state.latest_days, None
        if days and (latest := Timeline.of(workspace, chosen().during(None, None)).current()):
            since, until = Period.ending(latest.last, days)
            address.change(since=since, until=until, **dict.fromkeys((*_PERIODS, "page")))

    st.segmented_control(
        _("The latest days"), _LATEST_DAYS, key="latest_days", on_change=use, width="stretch"
    )


def _pick_day(label: str, key: str) -> date | None:
    asked = address.get(key)
    if (day := read_day(asked)) is None and asked:
        st.session_state.unknown_names.append(asked)
    forms.date_input(label, **address.field(key, day, drops=_PERIODS))
    return day


def read_day(written: str) -> date | None:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return None
    return day if DATE_LIMITS[0] <= day <= DATE_LIMITS[1] else None
