"""A user's own topics, each made from a few phrases."""

import streamlit as st

from db.analysis import topics
from langnghe.language import sentiments, terms
from langnghe.language.wording import _
from langnghe.pipeline import topic_editing
from langnghe.ui import cached, plain
from sentiment_core import UserError
from sentiment_core.topics import TOPICS

workspace = cached.workspace()
with workspace.db.read() as connection:
    own = topics.own(connection)
for topic in own:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            plain.heading(topic.name)
            st.text(", ".join(topic.phrases or []))
        if topic.applied_to is not None:
            st.caption(_("Not yet applied to all comments."), width="content")
        st.button(
            _("Remove"),
            key=f"remove-{topic.id}",
            on_click=topic_editing.remove_topic,
            args=[workspace, topic.id],
        )

st.subheader(_("Add a topic"), anchor=False)
draft = st.session_state.setdefault("topic_draft", 0)
with st.container(horizontal=True, vertical_alignment="bottom", key="new-topic"):
    name = st.text_input(
        _("Name"),
        max_chars=40,
        placeholder="Đổi trả",
        width=220,
        key=f"topic-name-{draft}",
        live=True,
    )
    typed = st.text_input(
        _("Phrases that customers use for it, with commas between"),
        placeholder="đổi trả, hoàn tiền, trả hàng",
        max_chars=2000,
        key=f"topic-phrases-{draft}",
        live=True,
    )
    phrases = topic_editing.split_phrases(typed)
    is_sent = st.button(_("Add topic"), type="primary")
if is_sent:
    try:
        topic_editing.add_topic(workspace, name, phrases, taken=map(terms.topic, TOPICS))
        st.session_state.topic_draft += 1
        st.rerun()
    except UserError as error:
        plain.error(error)

if phrases:
    preview = topic_editing.preview(workspace, cached.compact(), phrases)
    st.write(
        _(
            "Found in {found} of {searched} stored comments tried.",
            found=preview.found,
            searched=preview.searched,
        )
    )
    for text, mentions in preview.examples:
        spans = [
            (m.start, m.end, f"background: {sentiments.tint(sentiments.COLOURS[m.label], 0.3)}")
            for m in mentions
        ]
        with st.container(border=True):
            st.html(sentiments.badge_html(mentions[0].label) + plain.highlighted(text, spans))

st.caption(_("Built in: {names}.", names=" · ".join(map(terms.topic, TOPICS))))
