"""The questions about how to read a file: its sheet, its columns and what it leaves unsaid."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from db.reviews.imports import Reading
from langnghe.ingest import remembering
from langnghe.ingest.files import (
    Findings,
    Mapping,
    Table,
    detail_columns,
    open_table,
    with_sheets_alike,
)
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import cached, forms, layout, plain
from langnghe.ui.uploads import import_fields
from langnghe.ui.uploads.staging import StagedFile

_MAIN_ROLES = ("text", "date", "rating", "brand", "product")
_MOST_OFFERED = 3


def pick_table(file: StagedFile) -> Table:
    table = file.once(open_table, file.path, name=file.name)
    if len(table.sheets) < 2:
        return table
    first = table.sheets.index(table.sheet or "")
    sheet = st.selectbox(_("Sheet"), table.sheets, first, key=f"{file.key}-sheet", width=300)
    if sheet == table.sheet:
        return table
    return file.once(open_table, file.path, name=file.name, sheet=sheet)


def offer_sheets_alike(file: StagedFile, table: Table) -> Table:
    whole = file.once(with_sheets_alike, file.path, table)
    label = _("Import all {count} sheets that have these columns", count=len(whole.more_sheets) + 1)
    if whole.more_sheets and st.checkbox(label, True, f"{file.key}-alike"):
        table = whole
    if unread := table.unread_sheets:
        left_out = _(
            "These sheets will not be imported: {sheets}. "
            "To import one, send the file again and choose it.",
            sheets=", ".join(unread),
        )
        plain.notice(left_out, "warning")
    return table


def role_names() -> dict[str, str]:
    return {
        "text": _("Comment"),
        "date": _("Date"),
        "rating": _("Stars"),
        "brand": _("Brand"),
        "product": _("Product"),
        "title": _("Title"),
        "time": _("Time of day"),
        "variant": _("Variant"),
        "source": _("Source"),
        "reference": _("Link or order code"),
        "review_id": _("Review id"),
        "author": _("Author (never stored)"),
        "reply": _("The shop's reply"),
    }


def pick_columns(table: Table, mapping: Mapping, key: str) -> Mapping:
    main = st.grid(len(_MAIN_ROLES), min_column_width=140)
    more = st.expander(_("More columns"), type="compact").grid(4, min_column_width=140)
    picked: dict[str, Any] = {}
    for role, label in role_names().items():
        options = table.columns if role == "text" else [None, *table.columns]
        picked[role] = (main if role in _MAIN_ROLES else more).selectbox(
            label,
            options,
            options.index(getattr(mapping, role)),
            format_func=lambda column: "—" if column is None else terms.column(column),
            key=f"{key}-{role}",
        )
    return replace(mapping, **picked)


def pick_details(file: StagedFile, table: Table, mapping: Mapping, key: str) -> Mapping:
    offered = file.once(detail_columns, table, mapping)
    if offered:
        st.caption(_("Tick a column to keep it, and to filter and compare by it."))
    ticked = []
    with st.container(horizontal=True, gap="medium"):
        for number, column in enumerate(offered, 1):
            # A column's name is not ours, so it stands beside the label and not in it.
            label, is_kept = _("Keep column {number}", number=number), column in mapping.details
            with layout.row(gap="xsmall", width="content"):
                if st.checkbox(
                    label, is_kept, f"{key}-keep-{column}", label_visibility="collapsed"
                ):
                    ticked.append(column)
                st.text(terms.column(column))
    return replace(mapping, details=tuple(ticked))


def for_all_rows(
    fields: DeltaGenerator, file: StagedFile, table: Table, mapping: Mapping, file_key: str
) -> tuple[str, str]:
    """The brand and the source, of those that no column gives."""
    labels = {"brand": _("Brand of the whole file"), "source": _("Source, such as Shopee")}
    typed = dict.fromkeys(labels, "")
    is_filled_in = False
    for kind, label in labels.items():
        if getattr(mapping, kind):
            continue
        with cached.workspace().db.read() as connection:
            earlier, is_sure = remembering.typed_before(connection, table, file_key, kind)
        key, offered = f"{file.slot}-{kind}", earlier[0] if is_sure else ""
        with fields:
            typed[kind] = import_fields.name(label, key, offered, _("Optional"))
        import_fields.offer_spelling(kind, key)
        for name in [] if typed[kind] else earlier[:_MOST_OFFERED]:
            question = _("A file like this came from “{name}”. Does this one?", name=name)
            import_fields.offer_name(question, name, key)
        is_filled_in |= is_sure and typed[kind] == offered
    if is_filled_in:
        st.caption(
            _("Filled in as for the last file like this one. Change it if this one differs.")
        )
    return typed["brand"], typed["source"]


def settle_doubts(
    mapping: Mapping, findings: Findings, before: Reading, key: str, zone: ZoneInfo
) -> tuple[Mapping, date | None]:
    day_first, scale, crawled_on = mapping.day_first, mapping.rating_scale, None
    if findings.day_order_assumed:
        label = _("The file does not show it: is 03/04 …")
        day_first = import_fields.day_first(label, day_first is not False, f"{key}-order")
    if findings.rating_scale_unknown:
        scale = import_fields.rating_scale(scale, f"{key}-scale")
    if findings.relative_dates:
        label, today = _("Count “2 weeks ago” back from"), datetime.now(zone).date()
        offered = remembering.counting_back_from(None, zone, before).date()
        crawled_on = forms.date_input(label, offered, max_value=today, key=f"{key}-day", width=240)
    return replace(mapping, day_first=day_first, rating_scale=scale), crawled_on
