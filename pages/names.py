"""Readable names for products, brands and sources. Giving two the same name merges them."""

import pandas as pd
import streamlit as st

from db.reviews import names
from langnghe.ingest import renaming
from langnghe.ingest.files import open_table
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import address, cached, plain
from langnghe.ui.uploads.staging import StagedFile
from sentiment_core import UserError

workspace = cached.workspace()
saves = st.session_state.setdefault("product_saves", 0)


def save(new_names: dict[str, str]) -> None:
    renaming.rename(workspace, kind, new_names)
    st.session_state.product_saves += 1
    st.session_state.products_renamed = len(new_names)
    st.rerun()


if (renamed := st.session_state.pop("products_renamed", None)) is not None:
    st.success(_("Names saved: {count}.", count=renamed))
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
visit = st.session_state.page_visit, saves, kind
shown: dict[str, str]
samples: dict[str, tuple[int, str]]
read_in, shown, samples = st.session_state.get("product_rows", (None, {}, {}))
if read_in != visit or not shown:
    with workspace.db.read() as connection:
        shown, samples = names.as_shown(connection, kind), names.samples(connection, kind)
    st.session_state.product_rows = visit, shown, samples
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
        key=f"names-{kind}-{saves}",
    )
    if st.button(_("Save"), type="primary"):
        typed = dict(zip(edited["name"], edited["new"].fillna(""), strict=True))
        save({name: new for name, new in typed.items() if new != current[name]})
else:
    st.info(_("No import has brought any yet."))

if kind != "product":
    st.stop()
upload = st.file_uploader(
    _("Or use a file of two columns: the name in your files, and the new name"),
    key=f"product-file-{saves}",
)
if upload:
    try:
        file = StagedFile(workspace, upload.name, upload.getbuffer())
        found = renaming.read_new_names(workspace, open_table(file.path, name=file.name))
        plain.table([_("In your files"), _("New name")], list(found.items())[:10])
        st.caption(_("Names in the file: {count}.", count=len(found)))
        if st.button(_("Use these names"), type="primary"):
            save(found)
    except UserError as error:
        plain.error(error)
