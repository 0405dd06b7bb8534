"""A file as we would read it, with its guessed columns to confirm."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from db import jobs
from db.reviews.imports import Reading
from langnghe.ingest import importing, remembering
from langnghe.ingest.files import (
    Findings,
    Mapping,
    Review,
    Table,
    detail_columns,
    inspect_mapping,
    open_table,
    read_reviews,
    tidy_text,
    with_sheets_alike,
)
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import plain
from langnghe.ui.uploads import import_forecast, typed_names
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace
from sentiment_core import UserError

_PREVIEW_ROWS = 5
_COUNTED_UP_TO = 30_000
_MAIN_ROLES = ("text", "date", "rating", "brand", "product")


@dataclass(frozen=True)
class Plan:
    file: StagedFile
    table: Table
    mapping: Mapping
    brand: str
    source: str
    crawled_on: date | None
    move: bool = False

    def start(self, workspace: Workspace) -> jobs.Job:
        remembering.remember_mapping(workspace, self.table, self.mapping)
        return importing.start_import(
            workspace,
            self.file.path,
            self.table,
            self.mapping,
            brand=self.brand,
            source=self.source,
            crawled_on=self.crawled_on,
            move=self.move,
        )


def draw(workspace: Workspace, file: StagedFile) -> Plan | None:
    """None while the file cannot be imported as it is set."""
    with st.container(border=True):
        plain.heading(file.name)
        try:
            return _confirm(workspace, file, _offer_sheets_alike(file, pick_table(file)))
        except UserError as error:
            plain.error(error)
            return None


def _offer_sheets_alike(file: StagedFile, table: Table) -> Table:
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


def _role_names() -> dict[str, str]:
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


def _confirm(workspace: Workspace, file: StagedFile, table: Table) -> Plan | None:
    key = f"{file.key}-{table.sheet}"
    try:
        mapping = file.once(key, lambda: remembering.propose_mapping(workspace, table))
    except UserError as error:
        # No column looks like comments, but the person may know better.
        plain.error(error)
        st.dataframe(table.sample.head(_PREVIEW_ROWS), hide_index=True)
        text = st.selectbox(
            _("Comment"), table.columns, None, key=f"{key}-pick", placeholder=_("Choose a column")
        )
        if text is None:
            return None
        mapping = remembering.propose_mapping(workspace, table, text=text)
        key += text

    rows_read = key, len(table.more_sheets)
    file_key = file.once((rows_read, "key"), lambda: remembering.file_key(file.path, table))
    before = remembering.earlier(workspace, file_key)
    mapping = remembering.as_before(mapping, before)
    outcome, about_all = st.container(), st.container()
    as_read, as_saved = st.tabs([_("As it will be read"), _("The file")])
    as_saved.dataframe(table.sample.head(_PREVIEW_ROWS), hide_index=True)
    st.caption(
        _(
            "About {count} rows. Check the column that each field is read from.",
            count=file.once(rows_read, lambda: _row_count(table)),
        )
    )
    if len(table.columns) > 1:
        mapping = _pick_columns(table, mapping, key)
        mapping = _pick_details(file, table, mapping, key)
    guessed = replace(mapping, day_first=None, rating_scale=None, details=())
    findings = file.once((rows_read, guessed), lambda: inspect_mapping(table, guessed))
    with about_all:
        fields = st.container(horizontal=True, vertical_alignment="bottom")
        brand, source = _for_all_rows(workspace, fields, file, table, mapping, file_key)
        with fields:
            mapping, crawled_on = _settle_doubts(mapping, findings, before, key, workspace.zone)
    if findings.rating_scale_unknown and not mapping.rating_scale:
        st.warning(
            _(
                "These ratings are not 1 to 5 stars. "
                "Enter the best possible rating, or clear the Stars column."
            )
        )
        return None

    zone = workspace.zone
    now = remembering.counting_back_from(crawled_on, zone, before)
    reviews = file.once(
        (rows_read, mapping, crawled_on),
        lambda: _first_reviews(table, mapping, zone, now),
    )
    as_read.dataframe(_as_frame(reviews, zone), hide_index=True, placeholder="")
    reading = file.once(
        (rows_read, mapping, crawled_on, "reading"),
        lambda: remembering.describe(table, mapping, file_key, None, None, now.timestamp()),
    )
    typed = replace(reading, brand=tidy_text(brand) or None, source=tidy_text(source) or None)
    with outcome:
        move = import_forecast.draw(workspace, file, table, mapping, typed)
    return Plan(file, table, mapping, brand, source, crawled_on, move)


def _row_count(table: Table) -> int:
    """Counted where that is quick, as the guess from a file's size can be a quarter out."""
    if table.size_hint > _COUNTED_UP_TO:
        return table.size_hint
    return sum(len(chunk.rows) for chunk in table.chunks())


def _for_all_rows(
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


def _pick_details(file: StagedFile, table: Table, mapping: Mapping, key: str) -> Mapping:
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
                st.text(column)
    return replace(mapping, details=tuple(ticked))


def _pick_columns(table: Table, mapping: Mapping, key: str) -> Mapping:
    main = st.grid(len(_MAIN_ROLES), min_column_width=140)
    more = st.expander(_("More columns"), type="compact").grid(4, min_column_width=140)
    picked: dict[str, Any] = {}
    for role, label in _role_names().items():
        options = table.columns if role == "text" else [None, *table.columns]
        picked[role] = (main if role in _MAIN_ROLES else more).selectbox(
            label,
            options,
            options.index(getattr(mapping, role)),
            format_func=lambda column: "—" if column is None else column,
            key=f"{key}-{role}",
        )
    return replace(mapping, **picked)


def _settle_doubts(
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


def _first_reviews(table: Table, mapping: Mapping, zone: ZoneInfo, now: datetime) -> list[Review]:
    batches = read_reviews(table, mapping, zone=zone, now=now)
    return next((batch.reviews[:_PREVIEW_ROWS] for batch in batches if batch.reviews), [])


def _as_frame(reviews: list[Review], zone: ZoneInfo) -> pd.DataFrame:
    titles = _role_names()
    rows = [
        {
            titles["text"]: review.text,
            titles["date"]: review.posted_at
            and wording.moment(review.posted_at, zone, review.approximate),
            titles["rating"]: review.rating,
            **{
                titles[role]: getattr(review, role)
                for role in ("brand", "product", "variant", "source")
            },
            **{name: value for name, value in review.details if name not in titles.values()},
        }
        for review in reviews
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")
