"""An opened comment: the words behind its sentiment, and what a person can do with it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from db.reviews import comments
from db.reviews.comments import Comment
from langnghe.inbox import comment_edits
from langnghe.ingest import importing
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.models import model_choice
from langnghe.ui import cached
from langnghe.ui.comments import remarks_view
from sentiment_core import LABELS


def draw(comment: Comment, key: str) -> None:
    if comment.remarks:
        st.html(remarks_view.list_html(comment.remarks))
    _draw_controls(comment, key)
    for title, value in (
        (_("Product"), "; ".join(comment.products)),
        (_("Variant"), comment.variant),
        *comment.details,
    ):
        if value:
            st.text(f"{title}: {value}")
    with cached.workspace().db.read() as connection:
        versions = comments.earlier_versions(connection, comment.id)
    for text, rating in versions:
        stars = f" ({wording.number(rating, '0.#')} ★)" if rating else ""
        st.text(_("Before the customer edited it") + f"{stars}: {text}")
    model = model_choice.chosen(cached.workspace())
    if model and comment.positive is not None and not comment.is_foreign:
        # Imported late: a list of closed comments is drawn without the chart library.
        from langnghe.ui.comments import explanation

        with st.spinner(_("Finding the words behind it…")):
            found = cached.explain(model, comment.text)
        explanation.draw(comment.text, found)
        st.caption(explanation.odds(found.prediction))


def _draw_controls(comment: Comment, key: str) -> None:
    """Only the card is drawn again, so it stays under the pointer and a slip can be taken back."""
    workspace = cached.workspace()

    def saving(name: str, save: Callable[..., None]) -> dict[str, Any]:
        own_key, stored = f"{name}-{key}", getattr(comment._replace(note=comment.note or ""), name)
        if st.session_state.get(own_key) != stored:  # At first, or after a change made elsewhere.
            st.session_state[own_key] = stored

        def changed() -> None:
            save(workspace, comment.id, st.session_state[own_key])

        return {"key": own_key, "on_change": changed}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            _("Status"),
            terms.statuses(),
            required=True,
            format_func=terms.statuses().__getitem__,
            **saving("status", comment_edits.set_status),
        )
        st.segmented_control(
            _("Not right? Correct it"),
            LABELS,
            format_func=sentiments.name_of,
            **saving("correction", comment_edits.correct),
        )
        with st.popover(_("Delete"), icon=":material/delete:", type="tertiary"):
            if st.button(_("Delete this comment for good"), key=f"delete-{key}"):
                importing.delete_comment(workspace, comment.id)
                del st.session_state[f"open-{key}"]
                st.rerun()
    st.text_area(
        _("Note"),
        height=68,
        **saving("note", comment_edits.set_note),
    )
