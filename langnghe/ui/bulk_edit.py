"""One status or note for many comments."""

import streamlit as st

from db import comments
from db.filters import Filters
from langnghe.ui import comment_card, labels
from langnghe.ui.wording import _
from langnghe.workspace import Workspace


def draw(workspace: Workspace, filters: Filters, count: int) -> None:
    if (changed := st.session_state.pop("bulk_changed", None)) is not None:
        st.toast(_("Comments updated: {count}.", count=changed))
    with (
        st.popover(_("Update many"), icon=":material/checklist:"),
        st.form("bulk", border=False, clear_on_submit=True),
    ):
        scopes = {False: _("The ticked comments"), True: _("All {count} that match", count=count)}
        everything = st.radio(_("Which"), scopes, format_func=scopes.__getitem__)
        status = st.segmented_control(
            _("Status"), labels.statuses(), format_func=labels.statuses().__getitem__
        )
        note = st.text_input(_("Add a note"), max_chars=2_000).strip()
        if st.form_submit_button(_("Apply"), type="primary"):
            ticked = comment_card.take_ticked()
            with workspace.db.write() as connection:
                ids = comments.ids(connection, filters) if everything else ticked
                if status:
                    comments.set_status(connection, ids, status)
                if note:
                    comments.add_note(connection, ids, note)
            st.session_state.bulk_changed = len(ids) if status or note else 0
            st.rerun()
