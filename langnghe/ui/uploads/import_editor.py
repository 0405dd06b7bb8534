"""Corrects an import in the history: its brand, source, date order and scale."""

from typing import Any

import streamlit as st

from db.reviews.imports import Import
from langnghe.ingest import correcting
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import limits, plain
from langnghe.ui.uploads import typed_names
from langnghe.workspace import Workspace
from sentiment_core import UserError


def open_for(workspace: Workspace, found: Import) -> None:
    visit = st.session_state.editor_visits = st.session_state.get("editor_visits", 0) + 1

    @st.dialog(_("Edit this import"))
    def dialog() -> None:
        plain.heading(found.name)
        changes = _ask(workspace, found, f"edit-{visit}")
        st.caption(_("Statuses, notes and corrections are kept."))
        fit = all(limits.fits(str(value), typed_names.LONGEST) for value in changes.values())
        if st.button(_("Save"), type="primary", key="save-import") and fit:
            try:
                correcting.edit_import(workspace, found.id, **changes)
            except UserError as error:
                plain.error(error)
            else:
                st.rerun()

    dialog()


def _ask(workspace: Workspace, found: Import, key: str) -> dict[str, Any]:
    """Only what a person changed, since saving a brand also moves shared reviews to it."""
    reading = found.reading
    was: dict[str, Any] = {"brand": reading.brand or "", "source": reading.source or ""}
    now: dict[str, Any] = {}
    for kind in was:
        now[kind] = typed_names.field(
            terms.kind(kind), f"{key}-{kind}", was[kind], _("As in the file")
        )
        typed_names.offer_spelling(workspace, kind, f"{key}-{kind}")
    if reading.day_first is not None:
        was["day_first"], orders = reading.day_first, terms.date_orders()
        now["day_first"] = st.segmented_control(
            _("The date 03/04 is"),
            orders,
            default=reading.day_first,
            required=True,
            format_func=orders.__getitem__,
            key=f"{key}-order",
        )
    if reading.rating_scale:
        was["rating_scale"] = reading.rating_scale
        now["rating_scale"] = st.number_input(
            _("Best possible rating"), 2, 1000, reading.rating_scale, key=f"{key}-scale", width=260
        )
    return {name: value for name, value in now.items() if value != was[name]}
