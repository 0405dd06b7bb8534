"""What became of each import's rows, and the ways to see, correct and undo it."""

from pathlib import Path

import streamlit as st

from db import jobs
from db.analysis import facts
from db.analysis.filters import Filters
from db.reviews import imports
from langnghe.export.spreadsheets import write_table
from langnghe.ingest import correcting, importing
from langnghe.language import wording
from langnghe.language.translation import translate
from langnghe.language.wording import _
from langnghe.ui import address, downloads, filter_bar, plain
from langnghe.ui.uploads import import_editor, import_forecast
from langnghe.workspace import Workspace

_PAGE_SIZE = 10
_NAMED = 3


def _finished(workspace: Workspace) -> list[imports.Import]:
    with workspace.db.read() as connection:
        running = {job.import_id for job in jobs.in_state(connection, "open")}
        return [found for found in imports.history(connection) if found.id not in running]


def draw_latest(workspace: Workspace) -> None:
    """The outcome of the files that this visitor has just sent."""
    sent = st.session_state.get("just_imported", [])
    latest = [found for found in _finished(workspace) if found.id in sent]
    if not latest:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        plain.notice(
            "\n".join(_("Done: {name}.", name=i.name) + " " + _accounting(i.counts) for i in latest)
        )
        if st.button(_("See the overview"), type="primary", icon=":material/monitoring:"):
            del st.session_state.just_imported
            st.switch_page("pages/overview.py", query_params=address.held())


def draw(workspace: Workspace) -> None:
    history = _finished(workspace)
    if not history:
        return
    st.subheader(_("History"), anchor=False)
    body = st.container()
    pages = -(-len(history) // _PAGE_SIZE)
    first = (address.page_number(pages) - 1) * _PAGE_SIZE
    address.pagination(pages)
    for found in history[first : first + _PAGE_SIZE]:
        card = body.container(border=True)
        with card.container(
            horizontal=True, vertical_alignment="center", key=f"imported-{found.id}"
        ):
            with st.container(gap=None):
                plain.heading(
                    {"demo": _("Demo data"), "typed": _("Typed in")}.get(found.origin, found.name)
                )
                held = _holdings(workspace, found.id)
                st.text(_now_holding(held))
                st.caption(
                    " · ".join(
                        [
                            wording.moment(found.created_at, workspace.zone),
                            _accounting(found.counts),
                        ]
                    )
                )
            if held:
                filter_bar.link(_("View"), "overview", Filters(imports=(found.id,)))
            if found.origin != "demo" and st.button(
                _("Edit"), icon=":material/edit:", key=f"edit-{found.id}"
            ):
                import_editor.open_for(workspace, found)
            if found.counts.rejected:
                _rejected_rows_button(workspace, found.id)
            with st.popover(_("Undo"), icon=":material/undo:", key=f"undo-menu-{found.id}"):
                st.write(
                    _(
                        "Its comments are removed with their corrections, "
                        "except those that another import also brought."
                    )
                )
                st.button(
                    _("Undo this import"),
                    key=f"undo-{found.id}",
                    on_click=importing.undo_import,
                    args=[workspace, found.id],
                )
        # An older import's reviews may have been moved on purpose.
        if found is history[0] or found.id in st.session_state.get("just_imported", []):
            with card:
                _offer_to_move(workspace, found, held)


def _holdings(workspace: Workspace, import_id: int) -> list[imports.Holding]:
    """Counted once for each change, as every click in a preview draws the history again."""
    with workspace.db.read() as connection:
        state = facts.revisions(connection)[0], st.session_state.page_visit
        if st.session_state.get("holdings_at") != state:
            st.session_state.update(holdings_at=state, holdings={})
        known: dict[int, list[imports.Holding]] = st.session_state.holdings
        if import_id not in known:
            known[import_id] = imports.holdings(connection, import_id)
    return known[import_id]


def _now_holding(held: list[imports.Holding]) -> str:
    said = []
    for kind in ("brand", "source"):
        names = list(dict.fromkeys(filter(None, (getattr(part, kind) for part in held))))
        more = f" (+{len(names) - _NAMED})" if names[_NAMED:] else ""
        said += [", ".join(map(wording.shortened, names[:_NAMED])) + more] * bool(names)
    said.append(_("Comments now: {count}", count=sum(part.comments for part in held)))
    if ratings := sum(part.ratings for part in held):
        said.append(_("Ratings with no text: {count}", count=ratings))
    return " · ".join(said)


def _offer_to_move(
    workspace: Workspace, found: imports.Import, held: list[imports.Holding]
) -> None:
    for kind, under in correcting.filed_elsewhere(workspace, found, held).items():
        typed = getattr(found.reading, kind)
        with st.container(horizontal=True, vertical_alignment="center"):
            plain.notice(import_forecast.about_elsewhere(under, typed), "warning")
            if st.button(_("Move them"), key=f"move-{found.id}-{kind}"):
                correcting.edit_import(workspace, found.id, **{kind: typed})
                st.rerun()


def _accounting(counts: imports.Counts) -> str:
    said = [_("Rows: {rows}. Added: {added}.", rows=counts.rows, added=counts.added)]
    for count, sentence in (
        (counts.undated, _("Of these, with no date: {count}.", count=counts.undated)),
        (
            counts.duplicates,
            _(
                "Already stored, or listed under several products: {count}.",
                count=counts.duplicates,
            ),
        ),
        (counts.edited, _("Of these, edited: {count}.", count=counts.edited)),
        (counts.deleted, _("Deleted earlier, and left out: {count}.", count=counts.deleted)),
        (counts.empty, _("With no text: {count}.", count=counts.empty)),
        (counts.ratings, _("Of these, added as ratings: {count}.", count=counts.ratings)),
        (counts.rejected, _("Unreadable: {count}.", count=counts.rejected)),
    ):
        said += [sentence] * bool(count)
    return " ".join([*said, *import_forecast.about_changes(counts)])


def _rejected_rows_button(workspace: Workspace, import_id: int) -> None:
    # The file is written outside the session, where its language is no longer known.
    language, header = wording.language(), [_("Line"), _("Reason")]

    def write(path: Path) -> None:
        with workspace.db.read() as connection:
            rows = imports.rejections(connection, import_id)
        write_table(path, header, ((line, translate(language, reason)) for line, reason in rows))

    downloads.button(workspace, _("Rejected rows"), "rejected.csv", write, f"rejected-{import_id}")
