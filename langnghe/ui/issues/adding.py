"""Adds an issue from a few examples, or a topic from its phrases, showing what each would find."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from langnghe.language import sentiments, terms
from langnghe.language.wording import _, language
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.ui import cached, limits, outcome, plain
from langnghe.ui.comments import remarks_view
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.topics import TOPICS

T = TypeVar("T")

_PREVIEWED = 5


def draw(workspace: Workspace) -> None:
    grid = st.grid(2, min_column_width=380, gap="large")
    with grid.container():
        _from_examples(workspace, st.session_state.setdefault("issue_draft", 0))
    with grid.container():
        _from_phrases(workspace, st.session_state.setdefault("topic_draft", 0))


def _kept(preview: Callable[[list[str]], T], typed: list[str], of: str) -> T:
    """A preview takes a second, and each letter typed in any field draws both again."""
    key, asked = f"preview-of-{of}", (typed, st.session_state.page_visit)
    if key not in st.session_state or st.session_state[key][0] != asked:
        st.session_state[key] = asked, preview(typed)
    found: T = st.session_state[key][1]
    return found


def _from_examples(workspace: Workspace, draft: int) -> None:
    st.subheader(_("Add an issue"), anchor=False)
    st.caption(_("Complaints that are like your examples count under it, however they are worded."))
    with st.container(horizontal=True):
        name = st.text_input(
            _("The issue's name"),
            placeholder="Mã QR dẫn sai trang",
            key=f"issue-name-{draft}",
            live=True,
            persist_state="session",
        )
        topic = st.selectbox(
            _("Topic"),
            TOPICS,
            TOPICS.index("other"),
            terms.topic,
            f"issue-topic-{draft}-{language()}",
            width=220,
        )
    typed = st.text_area(
        _("A few complaints as customers write them, one a line"),
        placeholder="mã QR trên hộp dẫn sai trang\nquét mã QR ra trang lạ",
        key=f"issue-examples-{draft}",
        persist_state="session",
    )
    if not (limits.fits(name, issue_editing.LONGEST_NAME) and limits.fits(typed, 4000)):
        return
    examples = issue_editing.split_examples(typed)
    if st.button(_("Add issue"), type="primary", key=f"add-issue-{draft}"):
        try:
            undo = issue_editing.add(workspace, name, topic, examples)
            outcome.note(_("“{name}” is added.", name=name), undo)
            st.session_state.issue_draft += 1
            st.rerun()
        except UserError as error:
            plain.error(error)
    if examples:
        searched, found = _kept(partial(issue_editing.preview, workspace), examples, "examples")
        st.write(
            _(
                "Like {found} of the latest {searched} complaints.",
                found=len(found),
                searched=searched,
            )
        )
        for each in found[:_PREVIEWED]:
            with st.container(border=True):
                style = remarks_view.mark_style("negative")
                st.html(plain.highlighted(each.body, [(each.start, each.stop, style)]))


def _from_phrases(workspace: Workspace, draft: int) -> None:
    st.subheader(_("Follow a topic"), anchor=False)
    st.caption(_("Every comment with one of your phrases counts, as a complaint or as praise."))
    name = st.text_input(
        _("The topic's name"),
        placeholder="Đổi trả",
        key=f"topic-name-{draft}",
        live=True,
        persist_state="session",
    )
    typed = st.text_input(
        _("Phrases that customers use for it, with commas between"),
        placeholder="đổi trả, hoàn tiền, trả hàng",
        key=f"topic-phrases-{draft}",
        live=True,
        persist_state="session",
    )
    if not (limits.fits(name, 40) and limits.fits(typed, 2000)):
        return
    phrases = topic_editing.split_phrases(typed)
    if st.button(_("Add topic"), type="primary", key=f"add-topic-{draft}"):
        try:
            topic_editing.add_topic(workspace, name, phrases, taken=map(terms.topic, TOPICS))
            outcome.note(_("“{name}” is added.", name=name), None)
            st.session_state.topic_draft += 1
            st.rerun()
        except UserError as error:
            plain.error(error)
    if phrases:
        preview = partial(topic_editing.preview, workspace, cached.compact())
        searched, found, examples = _kept(preview, phrases, "phrases")
        st.write(
            _(
                "Found in {found} of {searched} stored comments tried.",
                found=found,
                searched=searched,
            )
        )
        for text, mentions in examples:
            spans = [(m.start, m.end, remarks_view.mark_style(m.label)) for m in mentions]
            with st.container(border=True):
                st.html(sentiments.badge_html(mentions[0].label) + plain.highlighted(text, spans))
