"""One status, assignee, label or note for many comments."""

from dataclasses import replace

import streamlit as st

from db.analysis.filters import Filters
from db.reviews import storing
from db.reviews.paging import Listed
from langnghe.inbox.comment_edits import Edit
from langnghe.language import sentiments, terms
from langnghe.language.wording import _, language
from langnghe.ui import cached, forms, outcome, person
from langnghe.ui.comments import acting, comment_card, writing_box
from sentiment_core import LABELS, Label

_FIELDS = ("scope", "status", "assignee", "label")


def draw(filters: Filters, listed: Listed) -> None:
    """It acts only on what the person could see: this page's ticks, or what had come in by then."""
    menu = st.popover(_("Update many"), icon=":material/checklist:", key="bulk", on_change="rerun")
    if not menu.open:
        return
    with cached.workspace().db.read() as connection:
        seen = replace(filters, up_to=storing.next_comment_id(connection) - 1)
    # New fields after each change, so that no choice is left over for the next.
    keys = [forms.key("bulk", f"{name}-{language()}") for name in _FIELDS]
    labels: dict[str, Label | None] = {sentiments.name_of(label): label for label in LABELS}
    labels[_("The model's")] = None
    nobody = _("Nobody")

    def apply(note: str, once: str) -> bool:
        everything, status, assignee, label = map(st.session_state.get, keys)
        assignee = "" if assignee == nobody else assignee
        edit = Edit(status, assignee, note.strip(), bool(label), labels.get(label or ""))
        ticked = acting.with_copies(*filter(comment_card.is_ticked, listed.page))
        if not edit.changes() or not (everything or ticked):
            outcome.note(_("Tick some comments, and choose what to change."), None, "inbox")
            return False
        if is_done := acting.on_many(seen if everything else ticked, edit, "inbox", once):
            forms.clear("bulk")
            st.session_state.bulk = False
        return is_done

    with menu:
        scopes = {
            False: _("The ticked comments"),
            True: _("All {count} that match", count=listed.comments),
        }
        st.radio(_("Which"), scopes, format_func=scopes.__getitem__, key=keys[0])
        statuses = terms.statuses()
        st.segmented_control(_("Status"), statuses, format_func=statuses.__getitem__, key=keys[1])
        st.selectbox(
            _("Assigned to"),
            [*person.team(), nobody],
            None,
            placeholder=_("Choose or type a name"),
            accept_new_options=True,
            key=keys[2],
        )
        st.segmented_control(_("Correct the label to"), labels, key=keys[3])
        writing_box.to_save(_("Add a note"), _("Apply"), "bulk", apply, optional=True)
