"""Readable names for products, brands and sources. Giving two the same name merges them."""

import pandas as pd
import streamlit as st

from db.reviews import names
from langnghe.ingest import renaming
from langnghe.ingest.files import open_table
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import address, cached, forms, outcome, plain, visit
from langnghe.ui.uploads.staging import StagedFile

workspace = cached.workspace()


def save(new_names: dict[str, str]) -> None:
    renaming.rename(workspace, kind, new_names)
    forms.clear("names")
    outcome.finish(_("Names saved: {count}.", count=len(new_names)))


def stored_names() -> tuple[dict[str, str], dict[str, tuple[int, str]]]:
    with workspace.db.read() as connection:
        return names.as_shown(connection, kind), names.samples(connection, kind)


st.write(
    _(
        "Give a product, a brand or a source a name that you can read. "
        "Those with the same name are merged, in later imports too."
    )
)
kinds = {kind: terms.kind(kind) for kind in ("product", "brand", "source")}
kind = address.choose(
    st.segmented_control, _("Names"), kinds, "of", required=True, label_visibility="collapsed"
)
# The table keeps an edit by its row's position, so the rows must stay as comments arrive.
table_key = forms.key("names", kind)
shown, samples = visit.once("names", table_key, stored_names)
if shown:
    current = {name: "" if new == name else new for name, new in shown.items()}
    rows = [(name, new, *samples.get(name, (0, ""))) for name, new in current.items()]
    titles = {
        "name": _("In your files"),
        "new": _("New name"),
        "count": _("Comments"),
        "sample": _("One of them"),
    }
    edited = st.data_editor(
        pd.DataFrame(sorted(rows, key=lambda row: -row[2]), columns=list(titles)),
        column_config={
            **titles,
            "name": st.column_config.TextColumn(titles["name"], pinned=True, width=150),
            "new": st.column_config.TextColumn(titles["new"], width="medium"),
        },
        placeholder="",
        disabled=["name", "count", "sample"],
        hide_index=True,
        key=table_key,
    )
    if st.button(_("Save"), type="primary"):
        typed = dict(zip(edited["name"], edited["new"].fillna(""), strict=True))
        save({name: new for name, new in typed.items() if new != current[name]})
else:
    st.info(_("No import has brought any yet."))
    del visit.state()["names"]  # So that the next run looks again.

if kind != "product":
    st.stop()
upload = st.file_uploader(
    _("Or use a file of two columns: the name in your files, and the new name"),
    key=forms.key("names", "file"),
)
if upload:
    with plain.showing_errors():
        file = StagedFile(workspace, upload.name, upload.getbuffer())
        found = renaming.read_new_names(workspace, open_table(file.path, name=file.name))
        plain.table([_("In your files"), _("New name")], list(found.items())[:10])
        st.caption(_("Names in the file: {count}.", count=len(found)))
        if st.button(_("Use these names"), type="primary"):
            save(found)
