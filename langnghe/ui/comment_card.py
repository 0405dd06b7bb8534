"""One stored comment, which opens in place to show the words behind its sentiment."""

from html import escape

import streamlit as st

from db import comments
from db.comments import Comment
from langnghe import importing, model_choice
from langnghe.ui import explanation, sentiments, shared, wording
from langnghe.ui.plain import as_html
from langnghe.ui.wording import _
from sentiment_core import LABELS

_FOLDED_LENGTH = 420
_NAME_LENGTH = 60


@st.fragment
def draw(comment: Comment, place: str) -> None:
    key = f"{place}-{comment.id}"
    is_open = st.session_state.get(f"open-{key}", False)
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            text = "" if is_open else _shortened(comment.text, _FOLDED_LENGTH)
            st.html(_facts_html(comment) + (text and f'<div class="ln-text">{as_html(text)}</div>'))
            st.button(
                _("Close") if is_open else _("Why?"),
                icon=":material/expand_less:" if is_open else ":material/expand_more:",
                type="tertiary",
                key=f"toggle-{key}",
                on_click=st.session_state.update,
                args=[{f"open-{key}": not is_open}],
            )
        if is_open:
            _details(comment, key)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def _facts_html(comment: Comment) -> str:
    facts = []
    if comment.correction:
        facts.append(_("corrected by you"))
    if comment.rating:
        facts.append(f"{wording.number(comment.rating, '0.#')}★")
    if comment.posted_at is not None:
        facts.append(
            wording.moment(comment.posted_at, shared.workspace().zone, comment.approximate)
        )
    product = _shortened(comment.products[0], _NAME_LENGTH) if comment.products else ""
    if len(comment.products) > 1:
        product += f" (+{len(comment.products) - 1})"
    facts += [comment.brand, product, comment.source]
    line = as_html(" · ".join(filter(None, facts)))
    badge = sentiments.badge_html(comment.sentiment)
    return f'<div class="ln-facts">{badge}<span class="ln-quiet">{line}</span></div>'


def _details(comment: Comment, key: str) -> None:
    workspace = shared.workspace()
    model = model_choice.chosen(workspace)
    if model and comment.positive is not None:
        with st.spinner(_("Finding the words behind it…")):
            found = shared.explain(model, comment.text)
        explanation.draw(comment.text, found)
        st.caption(explanation.odds(found.prediction))
    else:
        st.text(comment.text)
    _whereabouts(comment)
    with st.container(
        horizontal=True, vertical_alignment="bottom", horizontal_alignment="distribute"
    ):
        picked = st.segmented_control(
            _("Not right? Correct it"),
            LABELS,
            default=comment.correction,
            format_func=sentiments.name_of,
            key=f"correct-{key}-{comment.correction}",
        )
        if picked != comment.correction:
            with workspace.db.write() as connection:
                comments.correct(connection, comment.id, picked)
            st.rerun()
        with st.popover(_("Delete"), icon=":material/delete:", type="tertiary"):
            if st.button(_("Delete this comment for good"), key=f"delete-{key}"):
                importing.delete_comment(workspace, comment.id)
                del st.session_state[f"open-{key}"]
                st.rerun()


def _whereabouts(comment: Comment) -> None:
    """What it takes to find the review again and reply."""
    reference = as_html(_shortened(comment.reference or "", 2 * _NAME_LENGTH))
    if comment.reference and comment.reference.startswith(("https://", "http://")):
        target = escape(comment.reference)
        reference = f'<a href="{target}" target="_blank" rel="noreferrer">{reference}</a>'
    facts = {
        _("Product"): as_html("; ".join(comment.products)),
        _("Variant"): as_html(comment.variant or ""),
        _("Link or order code"): reference,
    }
    if lines := [f"<b>{name}:</b> {value}" for name, value in facts.items() if value]:
        st.html(f'<div class="ln-facts">{"<br>".join(lines)}</div>')
