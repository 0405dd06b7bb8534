"""One stored comment, which opens in place to show the words behind its sentiment."""

from html import escape
from zoneinfo import ZoneInfo

import streamlit as st

from db.reviews import comments
from db.reviews.comments import Comment
from langnghe.inbox import comment_edits
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.ui import cached, news
from langnghe.ui.comments import comment_details, remarks_view
from langnghe.ui.plain import as_html

_FOLDED_LENGTH = 420
_NAME_LENGTH = 60


@st.fragment
def draw(comment: Comment, place: str, zone: ZoneInfo) -> None:
    key = f"{place}-{comment.id}"
    is_open = st.session_state.get(f"open-{key}", False)
    if f"open-{key}" in st.session_state:
        # A fragment reruns with the comment that it was first given, which may since be edited.
        with cached.workspace().db.read() as connection:
            comment = next(
                iter(comments.load(connection, [comment.id], comment.products[:1])), comment
            )
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            if place == "inbox":
                _tick_box(comment)
            text = comment.text if is_open else wording.shortened(comment.text, _FOLDED_LENGTH)
            marked = comment.remarks if is_open else []
            st.html(facts_html(comment, zone) + remarks_view.text_html(text, marked))
        with st.container(
            horizontal=True,
            horizontal_alignment="right",
            vertical_alignment="center",
            key=f"footer-{key}",
        ):
            st.html(_footer_html(comment))
            if comment.is_worrying and not is_open:
                _done_button(comment, key)
            st.button(
                _("Close") if is_open else _("Open"),
                icon=":material/expand_less:" if is_open else ":material/expand_more:",
                type="tertiary",
                key=f"toggle-{key}",
                on_click=st.session_state.update,
                args=[{f"open-{key}": not is_open}],
            )
        news.hold_back(key, is_open)
        if is_open:
            comment_details.draw(comment, key)


def _done_button(comment: Comment, key: str) -> None:
    """The card stays where it is until the page is next drawn, so a slip can be taken back."""
    is_done = comment.status == "done"

    def mark() -> None:
        comment_edits.set_status(cached.workspace(), comment.id, "new" if is_done else "done")
        st.session_state[f"open-{key}"] = False

    st.button(
        _("Reopen") if is_done else _("Mark done"),
        icon=":material/undo:" if is_done else ":material/check:",
        type="tertiary",
        key=f"done-{key}",
        on_click=mark,
    )


def take_ticked() -> list[int]:
    """The ticked comments, which are then unticked."""
    ticked: set[int] = st.session_state.pop("ticked", set())
    st.session_state.tick_round = st.session_state.get("tick_round", 0) + 1
    return sorted(ticked)


def _tick_box(comment: Comment) -> None:
    ticked = st.session_state.setdefault("ticked", set())
    key = f"tick-{comment.id}-{st.session_state.get('tick_round', 0)}"
    is_ticked = st.checkbox(_("Select"), comment.id in ticked, key, label_visibility="collapsed")
    (ticked.add if is_ticked else ticked.discard)(comment.id)


def _flags(comment: Comment) -> list[tuple[str, str]]:
    """Why it ranks where it does, and what has been done about it; each with a colour."""
    flags = remarks_view.flags(comment.kind, comment.urgency, comment.reasons, comment.is_foreign)
    if comment.copied:
        flags.append((_("Copy-pasted"), sentiments.COLOURS["neutral"]))
    if comment.answered:
        flags.append((_("The shop has replied"), sentiments.ACCENT))
    if comment.status != "new":
        flags.append((terms.statuses()[comment.status], sentiments.ACCENT))
    return flags


def facts_html(comment: Comment, zone: ZoneInfo, more: str = "") -> str:
    facts = []
    if comment.correction:
        facts.append(_("label set by you"))
    if comment.rating:
        facts.append(f"{wording.number(comment.rating, '0.#')}\N{WORD JOINER}★")
    if comment.posted_at is not None:
        facts.append(wording.moment(comment.posted_at, zone, comment.approximate))
    product = wording.shortened(comment.products[0], _NAME_LENGTH) if comment.products else ""
    if len(comment.products) > 1:
        product += f" (+{len(comment.products) - 1})"
    facts += [comment.brand, product, comment.source]
    line = as_html(" · ".join(filter(None, [*facts, more])))
    badge = sentiments.badge_html(comment.sentiment) + remarks_view.flags_html(_flags(comment))
    return f'<div class="ln-facts">{badge}<span class="ln-quiet">{line}</span></div>'


def _footer_html(comment: Comment) -> str:
    """Its issues and other topics, how to find the review again and reply, and any note."""
    issues = [remark for remark in comment.remarks if remark.issue]
    named = dict.fromkeys(map(remarks_view.name, issues), sentiments.SIGNS["negative"]) | {
        terms.topic(topic): sentiments.SIGNS[label]
        for topic, label in comment.topics.items()
        if all(remark.topic != topic for remark in issues)
    }
    facts = [as_html(f"{sign} {name}") for name, sign in named.items()]
    if comment.reference and comment.reference.startswith(("https://", "http://")):
        words = _("Open the review")
        facts.append(
            f'<a href="{escape(comment.reference)}" target="_blank" rel="noreferrer">{words}</a>'
        )
    elif comment.reference:
        facts.append(as_html(f"#{comment.reference}"))
    if comment.note:
        facts.append(as_html(f"✎ {comment.note}"))
    return f'<div class="ln-facts ln-footer">{" &ensp; ".join(facts)}</div>'
