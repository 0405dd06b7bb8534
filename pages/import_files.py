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
# Not a form, which would hold back the lines added since the last preview.
paste = f"pasted-{st.session_state.setdefault('paste_batch', 0)}"
with from_text:
    pasted = st.text_area(
        _("One comment a line, or cells copied from a spreadsheet"), height=160, key=paste
    )
    if st.button(_("Preview")) and not pasted.strip():
        st.warning(_("There is nothing to import yet. Paste some comments first."))

files = staging.stage(workspace, uploads, pasted, "import", paste)
plans = [plan for file in files if (plan := import_preview.draw(workspace, file))]
if plans:
    label = (
        _("Import and score {count} files", count=len(plans))
        if plans[1:]
        else _("Import and score")
    )
    if st.button(label, type="primary", icon=":material/play_arrow:", key="import-all"):
        st.session_state.just_imported = [plan.start(workspace).import_id for plan in plans]
        st.session_state.upload_batch += 1
        st.session_state.paste_batch += any(plan.file.slot == paste for plan in plans)
        st.rerun()

import_history.draw(workspace)
