"""An opened comment: its reply, its history, what a person can do with it, and its words."""

from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfo

import streamlit as st

from db.reviews import comments
from db.reviews.comments import Comment
from langnghe.inbox.comment_edits import Edit
from langnghe.ingest import importing
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _, language
from langnghe.models import model_choice
from langnghe.ui import cached, person, plain
from langnghe.ui.comments import acting, history_view, remark_mover, reply_draft, writing_box
from sentiment_core import LABELS


def draw(comment: Comment, place: str, zone: ZoneInfo, copy_key: str | None) -> None:
    key = f"{place}-{comment.id}"
    reply, thread = st.columns(2, gap="medium")
    with reply.container(gap="xsmall"):
        reply_draft.draw(comment, place, copy_key)
    with thread.container(gap="xsmall"):
        with st.container(vertical_alignment="center", key=f"heading-notes-{place}"):
            plain.heading(_("Notes and history"))
        history_view.draw(comment.id, zone)
        writing_box.to_save(
            _("A note for your team"),
            _("Add the note"),
            f"note-{comment.match_key}",
            lambda text, once: acting.on_one(comment, Edit(note=text), place, once),
            place=place,
        )
    _draw_controls(comment, place)
    if comment.copies:
        st.caption(
            _(
                "What you do here is done to all its copies. "
                "To see each, choose Filler and copies on the Comments page."
            )
        )
    remark_mover.draw(comment, key)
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


def draw_explanation(comment: Comment) -> None:
    model = model_choice.chosen(cached.workspace())
    if model and comment.positive is not None and not comment.is_foreign:
        # Imported late: a list of closed comments is drawn without the chart library.
        from langnghe.ui.comments import explanation

        with st.spinner(_("Finding the words behind it…")):
            found = cached.explain(model, comment.text)
        # The browser would draw the bars again after each action on the comment.
        explanation.draw(comment.text, found, with_bars=False)
        st.caption(explanation.odds(found.prediction))


def _draw_controls(comment: Comment, place: str) -> None:
    def saving(name: str, edit: Callable[[Any], Edit]) -> dict[str, Any]:
        stored, counter = getattr(comment, name), f"{name}-changes-{place}"
        changes = st.session_state.setdefault(counter, 0)
        key = f"{name}-{place}-{comment.id}-{hash(stored)}-{changes}-{language()}"

        def changed() -> None:
            # The browser goes on sending a replaced field's value, which must not be saved again.
            picked = st.session_state.get(key, stored)
            if picked != stored and st.session_state[counter] == changes:
                st.session_state[counter] += 1
                acting.on_one(comment, edit(picked), place)

        return {"key": key, "on_change": changed}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            _("Status"),
            terms.statuses(),
            required=True,
            default=comment.status,
            format_func=terms.statuses().__getitem__,
            **saving("status", Edit),
        )
        nobody = _("Nobody")
        names = [*person.team(comment.assignee), nobody]
        st.selectbox(
            _("Assigned to"),
            names,
            names.index(comment.assignee) if comment.assignee in names else None,
            placeholder=_("Choose or type a name"),
            accept_new_options=True,
            width=220,
            **saving("assignee", lambda who: Edit(assignee="" if who in (nobody, None) else who)),
        )
        st.segmented_control(
            _("Not right? Correct it"),
            LABELS,
            default=comment.correction,
            format_func=sentiments.name_of,
            **saving("correction", lambda label: Edit(relabel=True, label=label)),
        )
        with st.popover(_("Delete"), icon=":material/delete:", type="tertiary"):
            if st.button(_("Delete this comment for good"), key=f"delete-{place}-{comment.id}"):
                importing.delete_comment(cached.workspace(), comment.id)
                st.rerun()
