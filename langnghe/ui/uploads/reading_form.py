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
from langnghe.ui import plain
from langnghe.ui.uploads import typed_names
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace

_MAIN_ROLES = ("text", "date", "rating", "brand", "product")


def pick_table(file: StagedFile) -> Table:
    def opened(sheet: str | None) -> Table:
        return file.once(
            ("table", sheet), lambda: open_table(file.path, name=file.name, sheet=sheet)
        )

    table = opened(None)
    if len(table.sheets) < 2:
        return table
    sheet = st.selectbox(
        _("Sheet"),
        table.sheets,
        table.sheets.index(table.sheet or ""),
        key=f"{file.key}-sheet",
        width=300,
    )
    return table if sheet == table.sheet else opened(sheet)


def offer_sheets_alike(file: StagedFile, table: Table) -> Table:
    whole = file.once(("alike", table.sheet), lambda: with_sheets_alike(file.path, table))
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
    offered = file.once((key, "details", mapping), lambda: detail_columns(table, mapping))
    if offered:
        st.caption(_("Tick a column to keep it, and to filter and compare by it."))
    ticked = []
    with st.container(horizontal=True, gap="medium"):
        for number, column in enumerate(offered, 1):
            # A column's name is not ours, so it stands beside the label and not in it.
            with st.container(
                horizontal=True, gap="xsmall", vertical_alignment="center", width="content"
            ):
                label = _("Keep column {number}", number=number)
                is_kept = column in mapping.details
                if st.checkbox(
                    label, is_kept, f"{key}-keep-{column}", label_visibility="collapsed"
                ):
                    ticked.append(column)
                st.text(terms.column(column))
    return replace(mapping, details=tuple(ticked))


def for_all_rows(
    workspace: Workspace,
    fields: DeltaGenerator,
    file: StagedFile,
    table: Table,
    mapping: Mapping,
    file_key: str,
) -> tuple[str, str]:
    """The brand and the source, of those that no column gives."""
    with workspace.db.read() as connection:
        last_time = remembering.last_typed(connection, table, file_key)
    labels = {"brand": _("Brand of the whole file"), "source": _("Source, such as Shopee")}
    typed = dict.fromkeys(labels, "")
    for (kind, label), offered in zip(labels.items(), last_time, strict=True):
        if not getattr(mapping, kind):
            with fields:
                typed[kind] = typed_names.field(
                    label, f"{file.slot}-{kind}", offered, _("Optional")
                )
            typed_names.offer_spelling(workspace, kind, f"{file.slot}-{kind}")
    if any(now and now == last for now, last in zip(typed.values(), last_time, strict=True)):
        st.caption(
            _("Filled in as for the last file like this one. Change it if this one differs.")
        )
    return typed["brand"], typed["source"]


def settle_doubts(
    mapping: Mapping, findings: Findings, before: Reading, key: str, zone: ZoneInfo
) -> tuple[Mapping, date | None]:
    day_first, scale, crawled_on = mapping.day_first, mapping.rating_scale, None
    if findings.day_order_assumed:
        orders = terms.date_orders()
        day_first = st.segmented_control(
            _("The file does not show it: is 03/04 …"),
            orders,
            default=mapping.day_first is not False,
            required=True,
            format_func=orders.__getitem__,
            key=f"{key}-order",
        )
    if findings.rating_scale_unknown:
        scale = st.number_input(
            _("Best possible rating"), 2, 1000, mapping.rating_scale, key=f"{key}-scale", width=200
        )
    if findings.relative_dates:
        crawled_on = st.date_input(
            _("Count “2 weeks ago” back from"),
            remembering.counting_back_from(None, zone, before).date(),
            max_value=datetime.now(zone).date(),
            format="DD/MM/YYYY",
            key=f"{key}-crawled",
            width=240,
        )
    return replace(mapping, day_first=day_first, rating_scale=scale), crawled_on
