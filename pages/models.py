"""Which model scores the workspace, and teaching it."""

import streamlit as st

from langnghe.language.wording import _
from langnghe.models import model_choice
from langnghe.ui import address, cached, plain
from langnghe.ui.teaching import model_list, review, training_form, verdict

workspace = cached.workspace()
current = model_choice.chosen(workspace)
with workspace.db.read() as connection:
    previous = model_choice.previous(connection)
with st.container(horizontal=True, vertical_alignment="center"):
    if current:
        plain.notice(_("Your comments are scored by {name}.", name=current.name))
    else:
        plain.notice(_("No model is chosen yet. The first import will download PhoBERT."))
    if previous and st.button(_("Go back to the previous model"), icon=":material/undo:"):
        model_choice.switch(workspace, previous)
        st.rerun()
with st.container():
    verdict.draw(workspace)

view, tab = address.tab({"teach": _("Teach it"), "all": _("All models")})
with tab:
    if view == "teach":
        training_form.draw(workspace)
        review.draw(workspace)
    else:
        model_list.draw(workspace)
