"""Adds an issue from a few examples, or a topic from its phrases, showing what each would find."""

from functools import partial

import streamlit as st

from langnghe.language import sentiments, terms
from langnghe.language.wording import _, language
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.ui import cached, forms, outcome, plain, visit
from langnghe.ui.comments import remarks_view
from langnghe.workspace import Workspace
from sentiment_core.topics import TOPICS

_PREVIEWED = 5
_LONGEST_EXAMPLES, _LONGEST_TOPIC_NAME, _LONGEST_PHRASES = 4000, 40, 2000

_live_field = partial(st.text_input, live=True, persist_state="session")


def draw(workspace: Workspace) -> None:
    """Each preview is kept, as it takes a second and each letter typed draws both again."""
    grid = st.grid(2, min_column_width=380, gap="large")
    with grid.container():
        _from_examples(workspace)
    with grid.container():
        _from_phrases(workspace)


def _from_examples(workspace: Workspace) -> None:
    key = partial(forms.key, "new-issue")
    st.subheader(_("Add an issue"), anchor=False)
    st.caption(_("Complaints that are like your examples count under it, however they are worded."))
    with st.container(horizontal=True):
        name = _live_field(
            _("The issue's name"), placeholder="Mã QR dẫn sai trang", key=key("name")
        )
        topic = st.selectbox(
            _("Topic"), TOPICS, TOPICS.index("other"), terms.topic, key(language()), width=220
        )
    typed = st.text_area(
        _("A few complaints as customers write them, one a line"),
        placeholder="mã QR trên hộp dẫn sai trang\nquét mã QR ra trang lạ",
        key=key("examples"),
        persist_state="session",
    )
    if not (forms.fits(name, issue_editing.LONGEST_NAME) and forms.fits(typed, _LONGEST_EXAMPLES)):
        return
    examples = issue_editing.split_examples(typed)
    if st.button(_("Add issue"), type="primary", key=key("add")):
        with plain.showing_errors():
            undo = issue_editing.add(workspace, name, topic, examples)
            forms.clear("new-issue")
            outcome.finish(_("“{name}” is added.", name=name), undo)
    if not examples:
        return
    preview = partial(issue_editing.preview, workspace, examples)
    searched, found = visit.once("issue-preview", examples, preview)
    st.write(
        _("Like {found} of the latest {searched} complaints.", found=len(found), searched=searched)
    )
    for each in found[:_PREVIEWED]:
        span = each.start, each.stop, remarks_view.mark_style("negative")
        st.container(border=True).html(plain.highlighted(each.body, [span]))


def _from_phrases(workspace: Workspace) -> None:
    key = partial(forms.key, "new-topic")
    st.subheader(_("Follow a topic"), anchor=False)
    st.caption(_("Every comment with one of your phrases counts, as a complaint or as praise."))
    name = _live_field(_("The topic's name"), placeholder="Đổi trả", key=key("name"))
    typed = _live_field(
        _("Phrases that customers use for it, with commas between"),
        placeholder="đổi trả, hoàn tiền, trả hàng",
        key=key("phrases"),
    )
    if not (forms.fits(name, _LONGEST_TOPIC_NAME) and forms.fits(typed, _LONGEST_PHRASES)):
        return
    phrases = topic_editing.split_phrases(typed)
    if st.button(_("Add topic"), type="primary", key=key("add")):
        with plain.showing_errors():
            topic_editing.add_topic(workspace, name, phrases, taken=map(terms.topic, TOPICS))
            forms.clear("new-topic")
            outcome.finish(_("“{name}” is added.", name=name))
    if not phrases:
        return
    preview = partial(topic_editing.preview, workspace, cached.compact(), phrases)
    searched, found, examples = visit.once("topic-preview", phrases, preview)
    st.write(
        _("Found in {found} of {searched} stored comments tried.", found=found, searched=searched)
    )
    for text, mentions in examples:
        spans = [(m.start, m.end, remarks_view.mark_style(m.label)) for m in mentions]
        badge = sentiments.badge_html(mentions[0].label)
        st.container(border=True).html(badge + plain.highlighted(text, spans))
