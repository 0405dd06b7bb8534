"""Bring files in, and see what became of their rows."""

import streamlit as st

from langnghe.language.wording import _
from langnghe.ui import cached
from langnghe.ui.uploads import import_history, import_preview, staging

workspace = cached.workspace()
import_history.draw_latest(workspace)

# A new key is the only way to empty the uploader once its files are on their way.
batch = st.session_state.setdefault("upload_batch", 0)
from_files, from_text = st.tabs([_("Files"), _("Paste text")])
with from_files:
    uploads = st.file_uploader(
        _("Reviews from any shop, app store or survey: Excel, CSV, JSON, Parquet or text"),
        accept_multiple_files=True,
        key=f"uploads-{batch}",
    )
with from_text, st.form(f"paste-{batch}", border=False):
    pasted = st.text_area(
        _("One comment a line, or cells copied from a spreadsheet"),
        height=160,
        key=f"pasted-{batch}",
    )
    if st.form_submit_button(_("Preview")) and not pasted.strip():
        st.warning(_("There is nothing to import yet. Paste some comments first."))

files = staging.stage(workspace, uploads, pasted, "import")
go = st.container()
plans = [plan for file in files if (plan := import_preview.draw(workspace, file))]
if plans:
    label = (
        _("Import and score {count} files", count=len(plans))
        if plans[1:]
        else _("Import and score")
    )
    if go.button(label, type="primary", icon=":material/play_arrow:"):
        st.session_state.just_imported = [plan.start(workspace).import_id for plan in plans]
        st.session_state.upload_batch += 1
        st.rerun()

import_history.draw(workspace)
