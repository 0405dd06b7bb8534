"""Classify one comment as it is typed."""

import streamlit as st

from db.analysis.remarks import Placed
from db.analysis.scores import Model
from db.reviews import names
from langnghe.ingest import importing
from langnghe.ingest.files import MAX_COMMENT_CHARS
from langnghe.language import sentiments, terms
from langnghe.language.wording import _
from langnghe.models import model_choice
from langnghe.ui import cached, forms, layout
from langnghe.ui.comments import explanation, remarks_view

EXAMPLES = [
    "Vải mềm mát, đường may chắc chắn, sẽ mua thêm",
    "Đặt hai tuần mới tới mà hộp thì móp hết",
    "app lag qua, dang nhap hoai ko dc",
    "Shop ơi còn màu xanh size M không?",
]

workspace = cached.workspace()
model = model_choice.chosen(workspace)
if model is None:
    if not st.session_state.get("model_asked_for") or st.button(_("Get the model ready")):
        st.session_state.model_asked_for = True
        model_choice.catch_up(workspace)
        st.rerun()
    st.caption(_("You can try a comment as soon as the model is ready."))
    st.stop()


def use_example() -> None:
    st.session_state.typed = st.session_state.example
    st.session_state.example = None


def draw_reading(model: Model, text: str) -> None:
    with st.spinner(_("Finding the words behind it…")):
        found = cached.explain(model, text)
    said = found.prediction
    badge = sentiments.badge_html(said.label if said.readable else None)
    flags = remarks_view.flags(said.kind, said.urgency, said.reasons, not said.readable)
    st.html(f'<div class="ln-verdict">{badge}{remarks_view.flags_html(flags)}</div>')
    if said.readable:
        st.caption(explanation.odds(said))
    else:
        st.caption(
            _("The model reads only Vietnamese, so this would count in no sentiment figure.")
        )
    if remarks := [*map(Placed.by_model, said.remarks)]:
        st.html(remarks_view.text_html(text, remarks) + remarks_view.list_html(text, remarks))
    explanation.draw(text, found)


def offer_saving(text: str) -> None:
    with layout.field_row(), workspace.db.read() as reader:
        brand, product = (
            st.selectbox(
                terms.kind(kind),
                filter(None, names.in_use(reader, kind)),
                index=None,
                placeholder=_("Optional"),
                accept_new_options=True,
                key=f"saved-{kind}",
            )
            for kind in ("brand", "product")
        )
        is_asked = st.form_submit_button(_("Save this comment"), icon=":material/save:")
    if is_asked and st.session_state.get("saved") != text:  # A double click saves it once.
        importing.save_typed_comment(workspace, text, brand or "", product or "")
        st.session_state.saved = text
        st.rerun()  # To show the job that counts it.
    if st.session_state.get("saved") == text:
        st.success(_("Saved with today's date. It now counts in your figures."))


# One form, so that either button takes the text that is in the box.
with st.form("try", border=False):
    text = st.text_area(_("Type or paste a comment in Vietnamese"), key="typed", height=72)
    asked = st.form_submit_button(_("Analyse"), type="primary")
    if text.strip() and forms.fits(text, MAX_COMMENT_CHARS):
        with st.container(border=True):
            draw_reading(model, text)
        offer_saving(text)
    elif asked and not text.strip():
        st.warning(_("The comment is blank. Type a few words."))
st.pills(_("Or try an example"), EXAMPLES, key="example", on_change=use_example, wrap=True)
