"""Backups, the time zone, and deleting a brand."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo, available_timezones

import streamlit as st

from db import backups, figures, settings
from langnghe import importing
from langnghe.ui import downloads, plain, shared
from langnghe.ui.wording import _
from sentiment_core import UserError

workspace = shared.workspace()
if outcome := st.session_state.pop("settings_outcome", None):
    plain.notice(outcome)


def done(message: str) -> None:
    st.session_state.settings_outcome = message
    st.rerun()


with st.card(_("Backup"), icon=":material/backup:"):
    st.text(_("Everything is stored on this computer, in {folder}", folder=workspace.folder))
    name = backups.dated_name("langnghe")
    downloads.button(workspace, _("Download a backup"), name, workspace.back_up, key="backup")
    with st.expander(_("Restore a backup")):
        upload = st.file_uploader(_("A backup file"), type="db")
        st.caption(_("It replaces everything stored now, which is backed up first."))
        if st.button(_("Restore"), disabled=upload is None) and upload:
            try:
                with TemporaryDirectory(dir=workspace.uploads) as scratch:
                    copy = Path(scratch) / "backup.db"
                    copy.write_bytes(upload.getbuffer())
                    kept = workspace.restore(copy)
                done(_("Restored. What was stored before is kept in {path}", path=kept))
            except UserError as error:
                plain.error(error)

with st.card(_("Time zone"), icon=":material/schedule:"):
    zones = sorted(available_timezones())
    zone = st.selectbox(
        _("Days begin and end in this zone"), zones, zones.index(workspace.zone.key)
    )
    if st.button(_("Save"), disabled=zone == workspace.zone.key):
        with workspace.db.write() as connection:
            settings.change_zone(connection, ZoneInfo(zone))
        done(_("The time zone is now {zone}.", zone=zone))

with st.card(_("Delete a brand"), icon=":material/delete:"):
    with workspace.db.read() as connection:
        brands = [brand for brand in figures.names_of(connection, "brand") if brand]
    brand = st.selectbox(_("Brand"), brands, index=None, placeholder=_("Choose a brand"))
    with st.popover(_("Delete"), disabled=brand is None):
        st.write(_("All its comments are erased. This cannot be undone."))
        if st.button(_("Delete this brand for good")) and brand:
            importing.delete_brand(workspace, brand)
            done(_("{brand} and its comments are deleted.", brand=brand))
