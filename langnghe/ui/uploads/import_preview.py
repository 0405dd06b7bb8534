"""A file as we would read it, and the import that it would start."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import streamlit as st

from db import jobs
from langnghe.ingest import importing, remembering
from langnghe.ingest.files import Mapping, Review, Table, inspect_mapping, read_reviews, tidy_text
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import forms, layout, plain
from langnghe.ui.uploads import import_fields, import_forecast, reading_form
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace

_PREVIEW_ROWS = 5
_COUNTED_UP_TO = 30_000


Start = Callable[[], jobs.Job]


def draw(workspace: Workspace, file: StagedFile) -> Start | None:
    """Returns the function that imports it, unless it cannot be imported as it is set."""
    with st.container(border=True), plain.showing_errors():
        plain.heading(file.name)
        table = reading_form.offer_sheets_alike(file, reading_form.pick_table(file))
        if proposed := _propose(workspace, file, table):
            return _confirm(workspace, file, table, proposed)
    return None


def _propose(workspace: Workspace, file: StagedFile, table: Table) -> Mapping | None:
    with plain.showing_errors():
        return file.once(remembering.propose_mapping, workspace, table)
    # No column looks like comments, but the person may know better.
    _draw_as_saved(table)
    text = st.selectbox(
        _("Comment"),
        table.columns,
        None,
        terms.column,
        key=f"{file.key}-{table.sheet}-pick",
        placeholder=_("Choose a column"),
    )
    return None if text is None else remembering.propose_mapping(workspace, table, text=text)


def _confirm(
    workspace: Workspace, file: StagedFile, table: Table, proposed: Mapping
) -> Start | None:
    key, zone = f"{file.key}-{table.sheet}-{proposed.text}", workspace.zone
    file_key = file.once(remembering.file_key, file.path, table)
    before = remembering.earlier(workspace, file_key)
    mapping = remembering.as_before(proposed, before)

    # These stand above the choice of columns, on which they depend.
    forecast, about_all = st.container(), st.container()
    as_read, as_saved = st.tabs([_("As it will be read"), _("The file")])
    with as_saved:
        _draw_as_saved(table)
    rows = file.once(_row_count, table)
    st.caption(_("About {count} rows. Check the column that each field is read from.", count=rows))
    if len(table.columns) > 1:
        mapping = reading_form.pick_columns(table, mapping, key)
        mapping = reading_form.pick_details(file, table, mapping, key)

    unsettled = replace(mapping, day_first=None, rating_scale=None, details=())
    findings = file.once(inspect_mapping, table, unsettled)
    with about_all:
        fields = layout.field_row()
        brand, source = reading_form.for_all_rows(fields, file, table, mapping, file_key)
    with fields:
        mapping, crawled_on = reading_form.settle_doubts(mapping, findings, before, key, zone)
    if findings.rating_scale_unknown and not mapping.rating_scale:
        st.warning(
            _(
                "These ratings are not 1 to 5 stars. "
                "Enter the best possible rating, or clear the Stars column."
            )
        )
        return None

    now = file.once(remembering.counting_back_from, crawled_on, zone, before)
    with as_read:
        _draw_as_read(file.once(_first_reviews, table, mapping, zone, now), zone)
    reading = file.once(remembering.describe, table, mapping, file_key, None, None, now.timestamp())
    typed = replace(reading, brand=tidy_text(brand) or None, source=tidy_text(source) or None)
    with forecast:
        move = import_forecast.draw(workspace, file, table, mapping, typed)

    def start() -> jobs.Job:
        remembering.remember_mapping(workspace, table, mapping)
        return importing.start_import(
            workspace,
            file.path,
            table,
            mapping,
            brand=brand,
            source=source,
            crawled_on=crawled_on,
            move=move,
        )

    return start if forms.fits(max(brand, source, key=len), import_fields.LONGEST_NAME) else None


def _row_count(table: Table) -> int:
    """Counted where that is quick, as the guess from a file's size can be a quarter out."""
    if table.size_hint > _COUNTED_UP_TO:
        return table.size_hint
    return sum(len(chunk.rows) for chunk in table.chunks())


def _first_reviews(table: Table, mapping: Mapping, zone: ZoneInfo, now: datetime) -> list[Review]:
    batches = read_reviews(table, mapping, zone=zone, now=now)
    return next((batch.reviews[:_PREVIEW_ROWS] for batch in batches if batch.reviews), [])


def _draw_as_saved(table: Table) -> None:
    columns = (cells[:_PREVIEW_ROWS] for cells in table.sample.values())
    plain.table([*map(terms.column, table.columns)], zip(*columns, strict=True))


def _draw_as_read(reviews: list[Review], zone: ZoneInfo) -> None:
    if not reviews:
        st.warning(_("No comment can be read with these columns."))
        return
    titles = reading_form.role_names()
    rows = [
        {
            titles["text"]: review.text,
            titles["date"]: review.posted_at
            and wording.moment(review.posted_at, zone, review.approximate),
            titles["rating"]: review.rating and wording.number(review.rating, "0.#"),
            **{titles[r]: getattr(review, r) for r in ("brand", "product", "variant", "source")},
            **{terms.column(n): value for n, value in review.details if n not in titles.values()},
        }
        for review in reviews
    ]
    filled = list({title: None for row in rows for title, value in row.items() if value})
    plain.table(filled, ([row.get(title) or "" for title in filled] for row in rows))
