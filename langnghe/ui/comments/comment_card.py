"""One stored comment in a list: its words, where it stands, and its buttons."""

import time
from collections.abc import Callable
from typing import NamedTuple
from zoneinfo import ZoneInfo

import streamlit as st

from db.reviews.comments import Comment
from langnghe.inbox.comment_edits import Edit
from langnghe.inbox.queues import OVERDUE_AFTER
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.ui import forms, layout
from langnghe.ui.comments import acting, remarks_view, reply_draft
from langnghe.ui.plain import as_html

# Digits, as Vietnamese keyboards combine letters.
COPY_KEY, DONE_KEY, NEXT_KEY = "123"
_FOLDED_LENGTH = 420
NAME_LENGTH = 60
_NOTE_LENGTH = 120


class Card(NamedTuple):
    comment: Comment
    place: str
    is_open: bool
    toggle: Callable[[], None]
    open_next: Callable[[], None] | None

    def key(self, shortcut: str) -> str | None:
        """Only one card on a page can have the keyboard."""
        return shortcut if self.is_open and self.place == "inbox" else None


def draw(card: Card, zone: ZoneInfo, issue: str | None) -> None:
    """The remarks under `issue` are marked even while it is closed."""
    comment, is_open, key = card.comment, card.is_open, f"{card.place}-{card.comment.id}"

    def finish() -> None:
        if comment.status != "done":
            acting.on_one(comment, Edit("done"), card.place)

    with st.container(horizontal=True, wrap=False):
        if card.place == "inbox":
            st.checkbox(_("Select"), key=_tick(comment), label_visibility="collapsed")
        marked = [r for r in comment.remarks if is_open or r.issue.code == issue]
        shown = max([_FOLDED_LENGTH, *(remark.end + 1 for remark in marked)])
        text = comment.text if is_open else wording.shortened(comment.text, shown)
        st.html(_facts_html(comment, zone) + remarks_view.text_html(text, marked))
    with layout.row(key=f"text-row-{key}", horizontal_alignment="right"):
        st.html(_footer_html(comment, is_open))
        if is_open or comment.is_worrying or comment.kind == "request":
            # It never turns into the opposite, which a second click would hit. Nor is it
            # disabled, which would take the keyboard's focus out of a drawer.
            words = _("Mark done")
            st.button(
                f":gray[{words}]" if comment.status == "done" else words,
                icon=":material/check:",
                type="tertiary",
                key=f"done-{key}",
                on_click=finish,
                shortcut=card.key(DONE_KEY),
            )
        if is_open and card.open_next:
            st.button(
                _("Next comment"),
                type="tertiary",
                key=f"next-{key}",
                on_click=card.open_next,
                shortcut=card.key(NEXT_KEY),
            )
        st.button(
            _("Close") if is_open else _("Open"),
            icon=":material/expand_less:" if is_open else ":material/expand_more:",
            type="tertiary",
            key=f"toggle-{key}",
            on_click=card.toggle,
        )


def _tick(comment: Comment) -> str:
    """Streamlit forgets a box that is no longer drawn, so no tick is ever out of sight."""
    return "tick-" + forms.key("bulk", comment.id)


def is_ticked(comment: Comment) -> bool:
    return bool(st.session_state.get(_tick(comment)))


def _flags(comment: Comment) -> list[tuple[str, str]]:
    """Why it ranks where it does, and what has been done about it; each with a colour."""
    flags = remarks_view.flags(comment.kind, comment.urgency, comment.reasons, comment.is_foreign)
    if comment.copied:
        flags.append(remarks_view.copies_flag(len(comment.ids)))
    if comment.answered:
        flags.append((_("The shop has replied"), sentiments.ACCENT))
    if comment.status != "new":
        flags.append((terms.statuses()[comment.status], sentiments.ACCENT))
    if comment.assignee:
        flags.append((f"→ {wording.shortened(comment.assignee)}", sentiments.ACCENT))
    waited = time.time() - comment.waiting_since if comment.waiting_since else 0
    if comment.status != "done" and waited > OVERDUE_AFTER:
        words = _("Waiting for {time}", time=wording.duration(waited))
        flags.append((words, sentiments.COLOURS["negative"]))
    return flags


def _facts_html(comment: Comment, zone: ZoneInfo) -> str:
    facts = []
    if comment.correction:
        facts.append(_("label set by you"))
    if comment.rating:
        facts.append(f"{wording.number(comment.rating, '0.#')}\N{WORD JOINER}★")
    if comment.posted_at is not None:
        facts.append(wording.moment(comment.posted_at, zone, comment.approximate))
    product = wording.shortened(comment.products[0], NAME_LENGTH) if comment.products else ""
    if len(comment.products) > 1:
        product += f" (+{len(comment.products) - 1})"
    facts += [comment.brand, product, comment.source]
    line = as_html(" · ".join(filter(None, facts)))
    badge = sentiments.badge_html(comment.sentiment) + remarks_view.flags_html(_flags(comment))
    return f'<div class="ln-facts">{badge}<span class="ln-quiet">{line}</span></div>'


def _footer_html(comment: Comment, is_open: bool) -> str:
    """Its issues and other topics, how to find the review again and reply, and the latest note."""
    named = {terms.issue(issue): sentiments.SIGNS["negative"] for issue in comment.issues}
    for topic, label in comment.topics.items():
        if all(issue.topic != topic for issue in comment.issues):
            named[terms.topic(topic)] = sentiments.SIGNS[label]
    facts = [as_html(f"{sign} {name}") for name, sign in named.items()]
    if link := reply_draft.link_html(comment):
        if not is_open:  # An opened comment has it beside the reply.
            facts.append(link)
    elif comment.reference:
        facts.append(as_html(f"#{comment.reference}"))
    if comment.note and not is_open:
        latest = wording.shortened(comment.note.rpartition("\n")[2], _NOTE_LENGTH)
        facts.append(as_html(f"✎ {latest}"))
    return f'<div class="ln-facts ln-footer">{" &ensp; ".join(facts)}</div>'
