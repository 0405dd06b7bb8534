"""One button that trains, with the bases and settings folded away."""

from typing import Any

import streamlit as st

from db import jobs
from langnghe.access import Access
from langnghe.language.wording import _, explain_error
from langnghe.models import job_requests, model_choice, registry
from langnghe.ui import plain
from langnghe.ui.teaching import curves, label_picker
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.models import catalog, pytorch


def draw(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        running = [job for job in jobs.in_state(connection, "open") if job.kind == "train"]
    with st.card(_("Train a model on your labels"), icon=":material/school:"):
        if refusal := pytorch.unsupported():
            plain.notice(explain_error(refusal))
            return
        if running:
            st.write(_("Training goes on if you close this tab. The verdict will appear here."))
            with st.expander(_("Advanced")):
                curves.follow(workspace, running[0].id)
            return
        with st.container():  # Or its changing length would fold the expander below.
            picked = label_picker.draw(workspace, "train")
        go = st.container(horizontal=True, vertical_alignment="center")
        with st.expander(_("Advanced")):
            base, chosen = _advanced(workspace)
        is_clicked = go.button(_("Train"), type="primary", disabled=picked is None)
        go.caption(_("Nothing changes until you have seen the result and chosen it."))
        if is_clicked and picked:
            try:
                registry.check_visitor_may_name(workspace, base)
                job_requests.train(workspace, picked.examples, picked.source, base, chosen)
                st.rerun()
            except UserError as error:
                with go:
                    plain.error(error)


def _advanced(workspace: Workspace) -> tuple[str, dict[str, Any]]:
    known = [model.name for model in registry.models(workspace) if not model.answers]
    # The model in use comes first, so that training adds to what it knows.
    names = [model_choice.current_name(workspace), *known, *registry.BARE_BASES]
    bases = dict.fromkeys(catalog.split_hybrid(name)[1] for name in names)
    base = st.selectbox(
        _("Start from: a model, a Hugging Face id or a folder"),
        bases,
        accept_new_options=not Access.load().is_shared,
        key="training-base",
    )
    st.caption(
        _(
            "compact takes minutes, PhoBERT far longer, and embedding, a simple baseline that "
            "starts from nothing, seconds. An empty setting takes the value that suits the base."
        )
    )
    with st.container(horizontal=True):
        chosen = {
            "epochs": st.number_input(_("Most epochs"), 1, 100, None, key="epochs"),
            "learning_rate": st.number_input(
                _("Learning rate"), 1e-8, 0.1, None, 1e-5, "%.1e", key="learning-rate"
            ),
            "batch_size": st.number_input(_("Batch size"), 1, 1024, None, key="batch-size"),
            "weight_decay": st.number_input(_("Weight decay"), 0.0, 1.0, None, key="weight-decay"),
            "seed": st.number_input(_("Seed"), 0, 2**31, None, key="seed"),
        }
    return str(base).strip(), {name: value for name, value in chosen.items() if value is not None}
