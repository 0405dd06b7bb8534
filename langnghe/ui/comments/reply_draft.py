"""A reply to adjust and copy, and the brand's template behind it."""

from functools import partial
from html import escape

import streamlit as st

from db.reviews.comments import Comment
from langnghe.inbox import replies
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import cached, layout, outcome, plain
from langnghe.ui.comments import writing_box


def link_html(comment: Comment) -> str:
    if not (comment.reference or "").startswith(("https://", "http://")):
        return ""
    address, words = escape(comment.reference or ""), _("Open the review")
    return f'<a href="{address}" target="_blank" rel="noreferrer">{words} ↗</a>'


def draw(comment: Comment, place: str, shortcut: str | None) -> None:
    draft = replies.draft(cached.workspace(), comment)
    with layout.row(key=f"heading-reply-{place}"):
        plain.heading(_("Reply draft"))
        if link := link_html(comment):
            st.html(f'<div class="ln-facts">{link}</div>', width="content")
        menu_key = f"template-{place}-{comment.id}"
        menu = st.popover(_("Edit the template"), type="tertiary", key=menu_key, on_change="rerun")
    writing_box.to_copy(_("Reply draft"), draft.text, f"reply-{comment.match_key}", shortcut, place)
    if not menu.open:
        return

    def save(typed: str, _key: str) -> bool:
        rewrite = partial(replies.rewrite, cached.workspace(), comment.brand, draft.situation)
        if is_saved := outcome.attempt(_("The template is saved."), rewrite, typed, place=place):
            st.session_state[menu_key] = False
        return is_saved

    with menu.container(width=440):
        about = [comment.brand, terms.issue(draft.issue) if draft.issue else ""]
        st.text(" · ".join(filter(None, about)))
        st.caption(
            _(
                "For this brand's comments like this one. {product} and {brand} are filled in. "
                "Leave it empty to go back to ours.",
                product="`{product}`",
                brand="`{brand}`",
            )
        )
        writing_box.to_save(
            _("Template"),
            _("Save"),
            f"template-{comment.brand}-{draft.situation}",
            save,
            draft.template,
            optional=True,
            place=place,
        )
