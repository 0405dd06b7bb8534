"""Every model that the workspace knows, to use, measure, download or delete."""

import streamlit as st

from langnghe.access import Access
from langnghe.asking.reader_answers import chosen_reader
from langnghe.language.wording import _, number
from langnghe.models import job_requests, model_choice, registry
from langnghe.models.registry import ListedModel
from langnghe.ui import dialogs, plain
from langnghe.ui.teaching import label_picker
from langnghe.workspace import Workspace
from sentiment_core import UserError


def draw(workspace: Workspace) -> None:
    current = model_choice.chosen(workspace)
    # After a fallback, choosing compact is how a person declines PhoBERT.
    in_use = current.name if current and not model_choice.fallback_cause(workspace) else None
    for place, model in enumerate(registry.models(workspace)):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            size = f"{number(model.size_mb, '#,##0.#')} MB" if model.size_mb else ""
            facts = [_description(model), size, model.licence or _("no stated licence")]
            st.html(
                f'<div class="ln-heading">{plain.as_html(model.name)}</div>'
                f'<div class="ln-facts">{plain.as_html(" · ".join(filter(None, facts)))}</div>'
            )
            with st.container(horizontal=True, width="content"):
                _actions(workspace, model, in_use, f"{place}-{hash(model.name)}")
    st.caption(
        _(
            "After a change, every comment is scored again in the background. "
            "The old scores show until the new ones are complete, and your corrections stay."
        )
    )
    if Access.load().is_shared:
        return
    with st.expander(_("Another model")), st.form("other", border=False):
        other = st.text_input(
            _("A Hugging Face hub id, or a folder on this computer"), key="other-model"
        )
        if st.form_submit_button(_("Add to the list")) and other.strip():
            job_requests.download(workspace, other.strip())
            st.rerun()


def _description(model: ListedModel) -> str:
    if model.record:
        made = {"base": str(model.record.get("base")), "count": model.record.get("examples", 0)}
        return _("Trained from {base} on {count} comments", **made)
    if model.answers:
        return _("Reads answers for the Ask page")
    if not model.classifies:
        return _("Only a base for training")
    return {
        "phobert": _("A large Vietnamese model, downloaded once. The default"),
        "hybrid": _("For large files: compact settles what it is sure of, and PhoBERT the rest"),
        "compact": _("Our own small model. The fastest, and it needs no download"),
    }.get(model.name, "")


def _actions(workspace: Workspace, model: ListedModel, in_use: str | None, key: str) -> None:
    name = model.name
    if model.classifies or model.answers:
        is_chosen = name == (chosen_reader(workspace) if model.answers else in_use)
        label = _("In use") if is_chosen else _("Use this model")
        if st.button(label, key=f"use-{key}", disabled=is_chosen):
            (job_requests.use_reader if model.answers else model_choice.switch)(workspace, name)
            st.rerun()
    is_another = model.classifies and name != model_choice.current_name(workspace)
    if is_another:
        st.button(_("Measure"), f"measure-{key}", on_click=_ask_for_labels, args=[workspace, name])
    if not model.is_here and st.button(_("Download"), key=f"download-{key}"):
        job_requests.download(workspace, name)
        st.rerun()
    is_deletable = name == "phobert" and model.is_here if model.origin == "built in" else True
    if is_deletable and name != in_use:
        with st.popover(_("Delete"), key=f"deleting-{key}"):
            is_theirs = model.origin == "folder"
            label = _("Take it off this list") if is_theirs else _("Delete this model for good")
            if st.button(label, key=f"delete-{key}"):
                try:
                    registry.delete(workspace, name)
                    st.rerun()
                except UserError as error:
                    plain.error(error)


def _ask_for_labels(workspace: Workspace, name: str) -> None:
    def contents() -> None:
        plain.heading(name)
        picked = label_picker.draw(workspace, "measure")
        if st.button(_("Compare them"), type="primary", disabled=picked is None) and picked:
            job_requests.compare(workspace, picked.examples, picked.source, name)
            dialogs.close()

    dialogs.show(_("Measure it beside the current model"), contents, "medium")
