"""Bring files in, and see what became of their rows."""

import streamlit as st

from langnghe.language.wording import _
from langnghe.ui import cached, forms
from langnghe.ui.uploads import import_history, import_preview, staging

workspace = cached.workspace()
latest = st.container()

from_files, from_text = st.tabs([_("Files"), _("Paste text")])
with from_files:
    uploads = st.file_uploader(
        _("Reviews from any shop, app store or survey: Excel, CSV, JSON, Parquet or text"),
        accept_multiple_files=True,
        key=forms.key("uploads"),
    )
# Not a form, which would hold back the lines added since the last preview.
paste = forms.key("pasted")
with from_text:
    pasted = st.text_area(
        _("One comment a line, or cells copied from a spreadsheet"), height=160, key=paste
    )
    if st.button(_("Preview")) and not pasted.strip():
        st.warning(_("There is nothing to import yet. Paste some comments first."))

files = staging.stage(workspace, uploads, pasted, "import", paste)
if not files:
    with latest:
        import_history.draw_latest(workspace)
ready = {file.slot: start for file in files if (start := import_preview.draw(workspace, file))}
if ready:
    several = _("Import and score {count} files", count=len(ready))
    label = several if len(ready) > 1 else _("Import and score")
    if st.button(label, type="primary", icon=":material/play_arrow:", key="import-all"):
        st.session_state.just_imported = [start().import_id for start in ready.values()]
        forms.clear("uploads")
        if paste in ready:
            forms.clear("pasted")
        st.rerun()

import_history.draw(workspace)
