"""Which model scores the workspace."""

import streamlit as st

from langnghe import model_choice
from langnghe.ui import plain, shared
from langnghe.ui.wording import _, number
from sentiment_core import catalog

workspace = shared.workspace()
current = model_choice.chosen(workspace)
has_fallen_back = model_choice.fallback_cause(workspace) is not None
if current:
    plain.notice(_("Your comments are scored by {name}.", name=current.name))
else:
    st.info(_("No model is chosen yet. The first import will download PhoBERT."))

offers = {
    "phobert": ("PhoBERT", _("A large Vietnamese model, downloaded once. The default.")),
    "hybrid": (
        "Hybrid",
        _(
            "Compact settles the comments it is sure of, and PhoBERT gets the rest. "
            "For large files."
        ),
    ),
    "compact": ("Compact", _("Our own small model. The fastest, and it needs no download.")),
}
grid = st.grid(3, min_column_width=220)
for name, (title, description) in offers.items():
    with grid.card(title):
        record = catalog.BUILT_IN[name]
        st.write(description)
        st.caption(f"{number(record.size_mb)} MB · {record.licence}")
        # After a fallback, choosing compact is how a person declines PhoBERT.
        in_use = current is not None and current.name == name and not has_fallen_back
        label = _("In use") if in_use else _("Use this model")
        if st.button(label, key=f"use-{name}", disabled=in_use):
            model_choice.switch(workspace, name)
            st.rerun()
st.caption(
    _(
        "After a change, every comment is scored again in the background. "
        "The old scores show until the new ones are complete, and your corrections stay."
    )
)

with st.expander(_("Another model")), st.form("other", border=False):
    other = st.text_input(_("A Hugging Face hub id, or a folder on this computer"))
    if st.form_submit_button(_("Use this model")) and other.strip():
        model_choice.switch(workspace, other.strip())
        st.rerun()
