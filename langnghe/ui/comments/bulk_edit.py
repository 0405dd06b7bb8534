"""One label, status or note for many comments."""

import streamlit as st

from db.analysis.filters import Filters
from langnghe.inbox import comment_edits
from langnghe.language import sentiments, terms
from langnghe.language.wording import _, language
from langnghe.ui import plain
from langnghe.ui.comments import comment_card
from langnghe.workspace import Workspace
from sentiment_core import LABELS, Label


def draw(workspace: Workspace, filters: Filters, count: int) -> None:
    with (
        st.popover(_("Update many"), icon=":material/checklist:"),
        st.form("bulk", border=False, clear_on_submit=True),
    ):
        scopes = {False: _("The ticked comments"), True: _("All {count} that match", count=count)}
        everything = st.radio(_("Which"), scopes, format_func=scopes.__getitem__, key="bulk-scope")
        status = st.segmented_control(
            _("Status"),
            terms.statuses(),
            format_func=terms.statuses().__getitem__,
            key=f"bulk-status-{language()}",
        )
        choices: dict[str, Label | None] = {sentiments.name_of(label): label for label in LABELS}
        choices[_("The model's")] = None
        label = st.segmented_control(_("Correct the label to"), choices, key="bulk-label")
        note = st.text_input(_("Add a note"), max_chars=2_000, key="bulk-note")
        if st.form_submit_button(_("Apply"), type="primary"):
            ticked = comment_card.take_ticked()
            edit = comment_edits.BulkEdit(status, note, bool(label), choices.get(label or ""))
            edited = comment_edits.edit_many(workspace, filters if everything else ticked, edit)
            if label:
                st.session_state.bulk_undo = edited
            st.session_state.bulk_changed = edited.comments
            st.rerun()


def draw_outcome(workspace: Workspace) -> None:
    """Apart from the menu, which goes when the change leaves no comment in the view."""
    if (changed := st.session_state.pop("bulk_changed", None)) is not None:
        st.toast(_("Comments updated: {count}.", count=changed))
    edited = st.session_state.get("bulk_undo")
    if edited and edited.labels_before:
        with st.container(horizontal=True, vertical_alignment="center"):
            plain.notice(_("Labels changed: {count}.", count=len(edited.labels_before)))
            if st.button(_("Undo"), icon=":material/undo:"):
                comment_edits.undo_labels(workspace, edited)
                del st.session_state.bulk_undo
                st.rerun()


def follow_view(filters: Filters) -> None:
    """A tick that is out of sight must not be acted on, nor an id that may have been reused."""
    visit = st.session_state.page_visit
    was_visit, was_filters = st.session_state.get("bulk_view", (None, None))
    if (visit, filters) != (was_visit, was_filters):
        comment_card.take_ticked()
    if visit != was_visit:
        st.session_state.pop("bulk_undo", None)
    st.session_state.bulk_view = visit, filters
