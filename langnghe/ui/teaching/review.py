"""The review queue: doubtful labels to confirm or correct."""

import streamlit as st

from db.reviews import comments
from langnghe.inbox import comment_edits
from langnghe.language import sentiments, wording
from langnghe.language.wording import _
from langnghe.models.review_queue import Doubtful, next_to_review
from langnghe.ui import person, plain
from langnghe.workspace import Workspace
from sentiment_core import LABELS

_AT_ONCE = 10


def draw(workspace: Workspace) -> None:
    passed = st.session_state.setdefault("review_passed", set())
    # The batch stays as it is until the next is asked for, so that rows never move under a click.
    if not st.session_state.get("review_batch"):
        st.session_state.review_batch = next_to_review(workspace, _AT_ONCE, passed)
    batch: list[Doubtful] = st.session_state.review_batch
    with workspace.db.read() as connection:
        found = comments.load(connection, [item.comment.comment_id for item in batch])
    stored = {(comment.id, comment.text): comment for comment in found}
    st.subheader(_("Labels worth a check"), anchor=False)
    st.caption(
        _("Pick the right label, even where the model has it right. Click it again to undo.")
        if batch
        else _("There are no more labels to check.")
    )
    for item in batch:
        if comment := stored.get((item.comment.comment_id, item.comment.text)):
            _row(workspace, item, comment)
    if batch and st.button(_("Next ten"), icon=":material/arrow_forward:", icon_position="right"):
        passed.update(item.comment.comment_id for item in batch)
        st.session_state.review_batch = None
        st.rerun()


def _row(workspace: Workspace, item: Doubtful, comment: comments.Comment) -> None:
    key = f"review-{comment.id}-{comment.correction}"

    def save() -> None:
        edit = comment_edits.Edit(relabel=True, label=st.session_state[key])
        comment_edits.act(workspace, person.current(), [comment.id], edit)

    why = _("the model is unsure")
    if item.against_stars:
        why = _("but it has {stars}★", stars=wording.number(comment.rating or 0, "0.#"))
    with st.container(border=True):
        text, choice = st.columns([2, 1], vertical_alignment="center")
        text.html(
            f'<div class="ln-facts">{sentiments.badge_html(item.comment.label)}'
            f'<span class="ln-quiet">{why}</span></div>' + plain.highlighted(comment.text, [])
        )
        choice.segmented_control(
            _("The right label"),
            LABELS,
            default=comment.correction,
            format_func=sentiments.name_of,
            label_visibility="collapsed",
            key=key,
            on_change=save,
            width="stretch",
        )
