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
from langnghe.ui import cached, forms, layout, person, plain
from langnghe.ui.comments import acting, history_view, remark_mover, reply_draft, writing_box
from langnghe.ui.comments.comment_card import COPY_KEY, NAME_LENGTH, Card
from sentiment_core import LABELS


def draw(card: Card, zone: ZoneInfo) -> None:
    comment, place = card.comment, card.place
    reply, thread = st.columns(2, gap="medium")
    with reply.container(gap="xsmall"):
        reply_draft.draw(comment, place, card.key(COPY_KEY))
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
    with layout.field_row():
        _draw_controls(comment, place)
        with st.popover(_("Delete"), icon=":material/delete:", type="tertiary"):
            if st.button(_("Delete this comment for good"), key=f"delete-{place}-{comment.id}"):
                importing.delete_comment(cached.workspace(), comment.id)
                card.toggle()
                st.rerun()
    if comment.copies:
        st.caption(
            _(
                "What you do here is done to all its copies. "
                "To see each, choose Filler and copies on the Comments page."
            )
        )
    remark_mover.draw(comment, place)
    _draw_particulars(comment)
    _offer_explanation(comment, place)


def _draw_particulars(comment: Comment) -> None:
    """What the line above the comment has no room for."""
    products = "; ".join(comment.products)
    is_cut = len(comment.products) > 1 or len(products) > NAME_LENGTH
    listed = [(_("Product"), products if is_cut else ""), (_("Variant"), comment.variant)]
    lines = [f"{title}: {value}" for title, value in [*listed, *comment.details] if value]
    with cached.workspace().db.read() as connection:
        for text, rating in comments.earlier_versions(connection, comment.id):
            stars = f" ({wording.number(rating, '0.#')} ★)" if rating else ""
            lines.append(_("Before the customer edited it") + f"{stars}: {text}")
    if lines:
        st.text("\n".join(lines))


def _offer_explanation(comment: Comment, place: str) -> None:
    """Folded, as the model and the charts take longer than all the rest."""
    model = model_choice.chosen(cached.workspace())
    if model is None or comment.positive is None or comment.is_foreign:
        return
    label, key = _("The words behind its label"), f"explained-{place}-{comment.id}"
    fold = st.expander(label, type="compact", key=key, on_change="rerun")
    if fold.open:
        from langnghe.ui.comments import explanation  # It brings the chart library.

        with fold:
            with st.spinner(_("Finding the words behind it…")):
                found = cached.explain(model, comment.text)
            st.caption(explanation.odds(found.prediction))
            explanation.draw(comment.text, found)


def _draw_controls(comment: Comment, place: str) -> None:
    def saving(name: str, edit: Callable[[Any], Edit]) -> dict[str, Any]:
        stored, form = getattr(comment, name), f"{name}-{place}"
        field = f"{comment.id}-{hash(stored)}-{language()}"
        key = forms.key(form, field)

        def changed() -> None:
            # The browser goes on sending a replaced field's value, which must not be saved again.
            picked = st.session_state.get(key, stored)
            if picked != stored and key == forms.key(form, field):
                forms.clear(form)
                acting.on_one(comment, edit(picked), place)

        return {"key": key, "on_change": changed}

    st.segmented_control(
        _("Status"),
        terms.statuses(),
        required=True,
        default=comment.status,
        size="large",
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
        size="large",
        format_func=sentiments.name_of,
        **saving("correction", lambda label: Edit(relabel=True, label=label)),
    )
