"""Corrects an import in the history: its brand, source, date order and scale."""

from functools import partial
from typing import Any

import streamlit as st

from db.reviews.imports import Import, Reading
from langnghe.ingest import correcting
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import cached, dialogs, forms, plain
from langnghe.ui.uploads import import_fields


def open_dialog(found: Import) -> None:
    forms.clear("import-edit")
    dialogs.show(_("Edit this import"), partial(_draw, found))


def _draw(found: Import) -> None:
    plain.heading(found.name)
    changes = _ask(found.reading, forms.key("import-edit"))
    st.caption(_("Statuses, notes and corrections are kept."))
    fit = all(forms.fits(str(value), import_fields.LONGEST_NAME) for value in changes.values())
    if st.button(_("Save"), type="primary", key="save-import") and fit:
        with plain.showing_errors():
            correcting.edit_import(cached.workspace(), found.id, **changes)
            dialogs.close()


def _ask(reading: Reading, key: str) -> dict[str, Any]:
    """Only what a person changed, since saving a brand also moves shared reviews to it."""
    changes: dict[str, Any] = {}
    for kind, was in (("brand", reading.brand or ""), ("source", reading.source or "")):
        typed = import_fields.name(terms.kind(kind), f"{key}-{kind}", was, _("As in the file"))
        import_fields.offer_spelling(kind, f"{key}-{kind}")
        if typed != was:
            changes[kind] = typed
    if reading.day_first is not None:
        order = import_fields.day_first(_("The date 03/04 is"), reading.day_first, f"{key}-order")
        if order != reading.day_first:
            changes["day_first"] = order
    if reading.rating_scale:
        scale = import_fields.rating_scale(reading.rating_scale, f"{key}-scale")
        if scale != reading.rating_scale:
            changes["rating_scale"] = scale
    return changes
