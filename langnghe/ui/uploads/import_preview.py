"""A file as we would read it, and the import that it would start."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import streamlit as st

from db import jobs
from langnghe.ingest import importing, remembering
from langnghe.ingest.files import (
    Mapping,
    Review,
    Table,
    inspect_mapping,
    read_reviews,
    tidy_text,
)
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import limits, plain
from langnghe.ui.uploads import import_forecast, reading_form, typed_names
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace
from sentiment_core import UserError

_PREVIEW_ROWS = 5
_COUNTED_UP_TO = 30_000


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
            return _confirm(
                workspace,
                file,
                reading_form.offer_sheets_alike(file, reading_form.pick_table(file)),
            )
        except UserError as error:
            plain.error(error)
            return None


def _confirm(workspace: Workspace, file: StagedFile, table: Table) -> Plan | None:
    key = f"{file.key}-{table.sheet}"
    try:
        mapping = file.once(key, lambda: remembering.propose_mapping(workspace, table))
    except UserError as error:
        # No column looks like comments, but the person may know better.
        plain.error(error)
        _draw_as_saved(table)
        text = st.selectbox(
            _("Comment"),
            table.columns,
            None,
            terms.column,
            key=f"{key}-pick",
            placeholder=_("Choose a column"),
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
    with as_saved:
        _draw_as_saved(table)
    st.caption(
        _(
            "About {count} rows. Check the column that each field is read from.",
            count=file.once(rows_read, lambda: _row_count(table)),
        )
    )
    if len(table.columns) > 1:
        mapping = reading_form.pick_columns(table, mapping, key)
        mapping = reading_form.pick_details(file, table, mapping, key)
    guessed = replace(mapping, day_first=None, rating_scale=None, details=())
    findings = file.once((rows_read, guessed), lambda: inspect_mapping(table, guessed))
    with about_all:
        fields = st.container(horizontal=True, vertical_alignment="bottom")
        brand, source = reading_form.for_all_rows(workspace, fields, file, table, mapping, file_key)
        with fields:
            mapping, crawled_on = reading_form.settle_doubts(
                mapping, findings, before, key, workspace.zone
            )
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
    with as_read:
        _draw_as_read(reviews, zone)
    reading = file.once(
        (rows_read, mapping, crawled_on, "reading"),
        lambda: remembering.describe(table, mapping, file_key, None, None, now.timestamp()),
    )
    typed = replace(reading, brand=tidy_text(brand) or None, source=tidy_text(source) or None)
    with outcome:
        move = import_forecast.draw(workspace, file, table, mapping, typed)
    fit = limits.fits(max(brand, source, key=len), typed_names.LONGEST)
    return Plan(file, table, mapping, brand, source, crawled_on, move) if fit else None


def _row_count(table: Table) -> int:
    """Counted where that is quick, as the guess from a file's size can be a quarter out."""
    if table.size_hint > _COUNTED_UP_TO:
        return table.size_hint
    return sum(len(chunk.rows) for chunk in table.chunks())


def _first_reviews(table: Table, mapping: Mapping, zone: ZoneInfo, now: datetime) -> list[Review]:
    batches = read_reviews(table, mapping, zone=zone, now=now)
    return next((batch.reviews[:_PREVIEW_ROWS] for batch in batches if batch.reviews), [])


def _draw_as_saved(table: Table) -> None:
    rows = table.sample.head(_PREVIEW_ROWS).fillna("")
    plain.table([*map(terms.column, rows.columns)], rows.itertuples(index=False))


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
