"""What became of each import's rows, and the ways to see, correct and undo it."""

from functools import partial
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
from langnghe.language.wording import _, if_any
from langnghe.ui import address, downloads, filter_bar, layout, plain, visit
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
    with layout.row():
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
    cards = st.container()
    for found in address.paged(history, _PAGE_SIZE):
        held = _holdings(workspace, found.id)
        with cards.container(border=True):
            with layout.text_row(f"import-{found.id}"):
                _draw_facts(workspace, found, held)
                _draw_buttons(workspace, found, held)
            # An older import's reviews may have been moved on purpose.
            if found is history[0] or found.id in st.session_state.get("just_imported", []):
                _offer_to_move(workspace, found, held)


def _holdings(workspace: Workspace, import_id: int) -> list[imports.Holding]:
    """Counted once for each change, as every click in a preview draws the history again."""
    with workspace.db.read() as connection:
        count = partial(imports.holdings, connection, import_id)
        return visit.once(f"holdings-{import_id}", facts.revisions(connection)[0], count)


def _draw_facts(workspace: Workspace, found: imports.Import, held: list[imports.Holding]) -> None:
    holding = [
        _some_names([part.brand for part in held]),
        _some_names([part.source for part in held]),
        _("Comments now: {count}", count=sum(part.comments for part in held)),
        if_any("Ratings with no text: {count}", sum(part.ratings for part in held)),
    ]
    title = {"demo": _("Demo data"), "typed": _("Typed in")}.get(found.origin, found.name)
    with st.container(gap=None):
        plain.heading(title)
        st.text(" · ".join(filter(None, holding)))
        when = wording.moment(found.created_at, workspace.zone)
        st.caption(f"{when} · {_accounting(found.counts)}")


def _some_names(repeated: list[str]) -> str:
    names = list(dict.fromkeys(filter(None, repeated)))
    more = f" (+{len(names) - _NAMED})" if names[_NAMED:] else ""
    return ", ".join(map(wording.shortened, names[:_NAMED])) + more


def _draw_buttons(workspace: Workspace, found: imports.Import, held: list[imports.Holding]) -> None:
    if held:
        filter_bar.link(_("View"), "overview", Filters(imports=(found.id,)))
    if found.origin != "demo":
        edit = import_editor.open_dialog
        st.button(
            _("Edit"), f"edit-{found.id}", on_click=edit, args=[found], icon=":material/edit:"
        )
    if found.counts.rejected:
        _rejected_rows_button(workspace, found.id)
    with st.popover(_("Undo"), icon=":material/undo:", key=f"undo-menu-{found.id}"):
        st.write(
            _(
                "Its comments are removed with their corrections, "
                "except those that another import also brought."
            )
        )
        undo = partial(importing.undo_import, workspace, found.id)
        st.button(_("Undo this import"), f"undo-{found.id}", on_click=undo)


def _offer_to_move(
    workspace: Workspace, found: imports.Import, held: list[imports.Holding]
) -> None:
    for kind, under in correcting.filed_elsewhere(workspace, found, held).items():
        typed = getattr(found.reading, kind)
        with layout.row():
            plain.notice(import_forecast.about_elsewhere(under, typed), "warning")
            if st.button(_("Move them"), key=f"move-{found.id}-{kind}"):
                correcting.edit_import(workspace, found.id, **{kind: typed})
                st.rerun()


def _accounting(counts: imports.Counts) -> str:
    said = [
        _("Rows: {rows}. Added: {added}.", rows=counts.rows, added=counts.added),
        if_any("Of these, with no date: {count}.", counts.undated),
        if_any("Already stored, or listed under several products: {count}.", counts.duplicates),
        if_any("Of these, edited: {count}.", counts.edited),
        if_any("Deleted earlier, and left out: {count}.", counts.deleted),
        if_any("With no text: {count}.", counts.empty),
        if_any("Of these, added as ratings: {count}.", counts.ratings),
        if_any("Unreadable: {count}.", counts.rejected),
    ]
    return " ".join(filter(None, said + import_forecast.about_changes(counts)))


def _rejected_rows_button(workspace: Workspace, import_id: int) -> None:
    # The file is written outside the session, where its language is no longer known.
    language, header = wording.language(), [_("Line"), _("Reason")]

    def write(path: Path) -> None:
        with workspace.db.read() as connection:
            rows = imports.rejections(connection, import_id)
        write_table(path, header, ((line, translate(language, reason)) for line, reason in rows))

    downloads.button(workspace, _("Rejected rows"), "rejected.csv", write, f"rejected-{import_id}")
