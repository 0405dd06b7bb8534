"""A question, answered with counts and in customers' own words."""

import streamlit as st

from langnghe.asking import answers, reader_answers
from langnghe.asking.question import understand
from langnghe.language.wording import _
from langnghe.ui import address, cached, filter_bar, plain
from langnghe.ui.comments import answers_view, question_view
from sentiment_core import UserError

EXAMPLES = [
    _("What do customers complain about most?"),
    _("What do people say about delivery?"),
    _("Which product is praised most?"),
    _("Are the staff friendly?"),
    _("How many days does delivery take?"),
]

workspace = cached.workspace()
reader = reader_answers.chosen_reader(workspace)
typed = address.get("question")


def use_example() -> None:
    example, st.session_state.example_question = st.session_state.example_question, None
    address.change(question=example, **dict.fromkeys(question_view.KEYS))


with st.container(horizontal=True, vertical_alignment="bottom"):
    field = address.field("question", typed, str.strip, drops=question_view.KEYS)
    st.text_input(_("What do you want to know from your customers?"), **field)
    st.button(_("Ask"), type="primary")  # Leaving the field is what asks.
if not typed:
    st.pills(_("Or try an example"), EXAMPLES, key="example_question", on_change=use_example)

with st.container():
    try:
        if typed:
            question = question_view.draw(understand(workspace, filter_bar.chosen(), typed))
            reply = answers.answer(workspace, question)
            answers_view.draw_reply(reply, question)
            if reader and reply.passages:
                with st.spinner(_("Reading the closest comments…")):
                    answerer = cached.answerer(reader)
                    groups = reader_answers.read_answers(answerer, typed, reply.passages)
                answers_view.draw_readers(groups)
    except UserError as error:
        plain.error(error)
if not reader:
    answers_view.offer_reader(workspace)
