"""A question, answered in customers' own words."""

import streamlit as st

from langnghe.asking import answers
from langnghe.language.wording import _
from langnghe.ui import cached, filter_bar, notices, plain
from langnghe.ui.comments import answers_view
from sentiment_core import UserError

EXAMPLES = ["Giao hàng mất mấy ngày?", "Vì sao không đăng nhập được?", "Đóng gói thế nào?"]

workspace = cached.workspace()
notices.welcome_if_empty(workspace)
reader = answers.chosen_reader(workspace)


def use_example() -> None:
    st.session_state.question = st.session_state.example_question
    st.session_state.example_question = None


with st.form("ask", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    question = st.text_input(_("What do you want to know from your customers?"), key="question")
    is_asked = st.form_submit_button(_("Ask"), type="primary") or bool(question)
if not question:
    st.pills(_("Or try an example"), EXAMPLES, key="example_question", on_change=use_example)

with st.container():
    try:
        passages = (
            answers.find_passages(workspace, filter_bar.chosen(), question) if is_asked else []
        )
        if passages and reader:
            with st.spinner(_("Reading the closest comments…")):
                reply = answers.read_answers(cached.answerer(reader), question, passages)
            answers_view.draw_reply(reply, workspace.zone)
        elif passages:
            plain.finding(_("Matches, not answers."), [_("These comments share its words.")])
            answers_view.draw_passages(passages, workspace.zone)
            st.page_link(
                "pages/why.py",
                label=_("For what is said most, see Topics"),
                icon=":material/arrow_forward:",
            )
        elif is_asked:
            plain.finding(_("No answer."), [_("No comment under these filters speaks of it.")])
    except UserError as error:
        plain.error(error)
if not reader:
    answers_view.offer_reader(workspace)
