"""An opened comment: the words behind its sentiment, and what a person can do with it."""

import streamlit as st

from db import comments
from db.comments import Comment
from db.labels import correct
from langnghe import importing, model_choice
from langnghe.ui import labels, plain, sentiments, shared
from langnghe.ui.wording import _
from sentiment_core import LABELS


def draw(comment: Comment, key: str) -> None:
    # Imported late: a list of closed comments is drawn without the chart library.
    from langnghe.ui import explanation

    workspace = shared.workspace()
    model = model_choice.chosen(workspace)
    if model and comment.positive is not None:
        with st.spinner(_("Finding the words behind it…")):
            found = shared.explain(model, comment.text)
        explanation.draw(comment.text, found)
        st.caption(explanation.odds(found.prediction))
    else:
        st.html(plain.highlighted(comment.text, []))
    for title, value in (
        (_("Product"), "; ".join(comment.products)),
        (_("Variant"), comment.variant),
    ):
        if value:
            st.text(f"{title}: {value}")

    # Keyed by what is stored, so that a change made elsewhere is not written back.
    version = f"{key}-{hash((comment.status, comment.correction, comment.note))}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        status = st.segmented_control(
            _("Status"),
            labels.statuses(),
            default=comment.status,
            required=True,
            format_func=labels.statuses().__getitem__,
            key=f"status-{version}",
        )
        correction = st.segmented_control(
            _("Not right? Correct it"),
            LABELS,
            default=comment.correction,
            format_func=sentiments.name_of,
            key=f"correct-{version}",
        )
        with st.popover(_("Delete"), icon=":material/delete:", type="tertiary"):
            if st.button(_("Delete this comment for good"), key=f"delete-{key}"):
                importing.delete_comment(workspace, comment.id)
                del st.session_state[f"open-{key}"]
                st.rerun()
    note = st.text_area(_("Note"), comment.note or "", 68, key=f"note-{version}").strip()
    if (status, correction, note) != (comment.status, comment.correction, comment.note or ""):
        with workspace.db.write() as connection:
            if status != comment.status:
                comments.set_status(connection, [comment.id], status)
            if correction != comment.correction:
                correct(connection, {comment.id: correction})
            if note != (comment.note or ""):
                comments.set_note(connection, comment.id, note)
        # Only a new label moves the page's figures, and a full rerun would close the drawer.
        moves_page = correction != comment.correction and not key.startswith("drawer")
        st.rerun(scope="app" if moves_page else "fragment")
