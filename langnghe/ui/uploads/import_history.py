"""What became of each import's rows, with its rejected rows and its undo."""

from pathlib import Path

import streamlit as st

from db import jobs
from db.reviews import imports
from langnghe.export.spreadsheets import write_table
from langnghe.ingest import importing
from langnghe.language import wording
from langnghe.language.translation import translate
from langnghe.language.wording import _
from langnghe.ui import downloads, plain
from langnghe.workspace import Workspace

_PAGE_SIZE = 10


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
            st.switch_page("pages/overview.py")


def draw(workspace: Workspace) -> None:
    history = _finished(workspace)
    if not history:
        return
    st.subheader(_("History"), anchor=False)
    body = st.container()
    pages = -(-len(history) // _PAGE_SIZE)
    first = (st.pagination(pages) - 1) * _PAGE_SIZE if pages > 1 else 0
    for found in history[first : first + _PAGE_SIZE]:
        with body.container(border=True, horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                plain.heading(
                    {"demo": _("Demo data"), "typed": _("Typed in")}.get(found.origin, found.name)
                )
                st.caption(
                    " · ".join(
                        [
                            wording.moment(found.created_at, workspace.zone),
                            _accounting(found.counts),
                        ]
                    )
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
                st.button(
                    _("Undo this import"),
                    key=f"undo-{found.id}",
                    on_click=importing.undo_import,
                    args=[workspace, found.id],
                )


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
        (counts.empty, _("With no text: {count}.", count=counts.empty)),
        (counts.rejected, _("Unreadable: {count}.", count=counts.rejected)),
    ):
        said += [sentence] * bool(count)
    return " ".join(said)


def _rejected_rows_button(workspace: Workspace, import_id: int) -> None:
    # The file is written outside the session, where its language is no longer known.
    language, header = wording.language(), [_("Line"), _("Reason")]

    def write(path: Path) -> None:
        with workspace.db.read() as connection:
            rows = imports.rejections(connection, import_id)
        write_table(path, header, ((line, translate(language, reason)) for line, reason in rows))

    downloads.button(workspace, _("Rejected rows"), "rejected.csv", write, f"rejected-{import_id}")
