"""Backups, sending alerts, the time zone, and deleting a brand."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo, available_timezones

import streamlit as st

from db.reviews import names
from db.upkeep import backups
from langnghe.access import Access
from langnghe.ingest import importing
from langnghe.language.wording import _, language
from langnghe.pipeline import sending
from langnghe.ui import cached, downloads, forms, outcome, plain

workspace = cached.workspace()


def backup_card() -> None:
    with st.card(_("Backup"), icon=":material/backup:"):
        st.text(_("Everything is stored on this computer, in {folder}", folder=workspace.folder))
        name = backups.dated_name("langnghe")
        downloads.button(workspace, _("Download a backup"), name, workspace.back_up, key="backup")
        with st.expander(_("Restore a backup")):
            upload = st.file_uploader(_("A backup file"), type="db")
            st.caption(_("It replaces everything stored now, which is backed up first."))
            if st.button(_("Restore"), disabled=upload is None) and upload:
                with plain.showing_errors():
                    restore(upload.getbuffer())


def restore(backup: memoryview) -> None:
    with TemporaryDirectory(dir=workspace.uploads) as scratch:
        copy = Path(scratch) / "backup.db"
        copy.write_bytes(backup)
        kept = workspace.restore(copy)
    forms.clear("settings")
    outcome.finish(_("Restored. What was stored before is kept in {path}", path=kept))


def sending_card() -> None:
    with st.card(_("Send alerts"), icon=":material/notifications:"):
        st.caption(
            _(
                "Each new alert is sent once, with its brand, product and counts but no comments. "
                "Nothing is sent while this is empty."
            )
        )
        if sending.last_send_failed(workspace):
            st.warning(_("The last alert could not be sent. Check the addresses."))
        typed = st.text_input(
            _("Apprise addresses for Slack, Telegram or e-mail, with spaces between"),
            " ".join(sending.addresses()),
            type="password",
            autocomplete="off",
            placeholder="tgram://TOKEN/CHAT",
            key=forms.key("settings", "addresses"),
        )
        if st.button(_("Save and send a test"), key="send-test"):
            with plain.showing_errors():
                sending.set_addresses(workspace, typed.split(), language())
                if typed.split() and not sending.send(typed.split(), _("Alerts will arrive here.")):
                    st.warning(_("Saved, but the test could not be sent. Check the addresses."))
                else:
                    st.success(_("Saved."))


if Access.load().is_shared:
    # A backup holds models' paths, and an address names a host: neither is a visitor's to choose.
    st.caption(_("On a shared server, its administrator looks after backups and sending alerts."))
else:
    backup_card()
    sending_card()

with st.card(_("Time zone"), icon=":material/schedule:"):
    zones = sorted(available_timezones())
    label, key = _("Days begin and end in this zone"), forms.key("settings", "zone")
    zone = st.selectbox(label, zones, zones.index(workspace.zone.key), key=key)
    if st.button(_("Save"), disabled=zone == workspace.zone.key):
        workspace.change_zone(ZoneInfo(zone))
        outcome.finish(_("The time zone is now {zone}.", zone=zone))

with st.card(_("Delete a brand"), icon=":material/delete:"):
    with workspace.db.read() as connection:
        brands = [brand for brand in names.in_use(connection, "brand") if brand]
    brand = st.selectbox(
        _("Brand"), brands, index=None, placeholder=_("Choose a brand"), key="brand-to-delete"
    )
    with st.popover(_("Delete"), disabled=brand is None):
        st.write(_("All its comments are erased. This cannot be undone."))
        if st.button(_("Delete this brand for good")) and brand:
            importing.delete_brand(workspace, brand)
            outcome.finish(_("{brand} and its comments are deleted.", brand=brand))
