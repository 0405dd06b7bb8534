"""Brings files in."""

import shlex
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from db.jobs import Job
from db.reviews import comments, imports
from langnghe.cli import options
from langnghe.cli.analyzer import announce_fallback
from langnghe.cli.console import name_unread_sheets, notify, print_json, show
from langnghe.cli.imports import figures_of, mention_known_spellings, sentence_of
from langnghe.cli.opening import finish, resume_imports
from langnghe.cli.options import column, reading
from langnghe.ingest import remembering
from langnghe.ingest.correcting import filed_elsewhere
from langnghe.ingest.files import Mapping, Table, inspect_mapping, open_table, with_sheets_alike
from langnghe.ingest.importing import start_import
from langnghe.jobs.chores import Chore
from langnghe.models import model_choice
from langnghe.pipeline import sending
from langnghe.workspace import Workspace
from sentiment_core import UserError


def import_files(
    context: Context,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files of reviews.")],
    brand: Annotated[str | None, Option(help="The brand of every row.")] = None,
    source: Annotated[str | None, Option(help="The shop or site of every row.")] = None,
    model: options.Model = None,
    sheet: options.Sheet = None,
    # Each of these is named for the field of `Mapping` that it sets.
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    date_column: Annotated[str | None, column("the review's date")] = None,
    time_column: Annotated[str | None, column("the time of day, if it stands apart")] = None,
    rating_column: Annotated[str | None, column("the stars")] = None,
    brand_column: Annotated[str | None, column("the brand")] = None,
    product_column: Annotated[str | None, column("the product")] = None,
    variant_column: Annotated[str | None, column("the product's variant")] = None,
    source_column: Annotated[str | None, column("the shop or site")] = None,
    reference_column: Annotated[str | None, column("the review's link or order code")] = None,
    review_id_column: Annotated[str | None, column("the review's id", "--id-column")] = None,
    author_column: Annotated[str | None, column("the author")] = None,
    reply_column: Annotated[str | None, column("the shop's reply")] = None,
    keep: Annotated[
        list[str] | None,
        reading("A column to keep, such as the app's version; may be repeated.", metavar="COLUMN"),
    ] = None,
    day_first: Annotated[
        bool | None, reading("How to read 03/04/2025.", "--day-first/--month-first")
    ] = None,
    rating_scale: Annotated[
        int | None, reading("The best rating, if not 5.", min=2, max=1000)
    ] = None,
    crawled_on: Annotated[
        datetime | None,
        reading("The day that '2 tuần trước' counts back from.", formats=options.DATE_FORMATS),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    # A day's grace, as the workspace's zone may be ahead of this computer's.
    if crawled_on and not datetime(1990, 1, 1) <= crawled_on <= datetime.now() + timedelta(days=1):
        raise UserError("--crawled-on should be a day between 1990 and today.")
    typed = context.params.items()
    columns = {name.removesuffix("_column"): value for name, value in typed if "_column" in name}
    details = tuple(keep) if keep else None
    given = options.given(
        **columns, details=details, day_first=day_first, rating_scale=rating_scale
    )
    # Every file is checked before any is stored.
    tables = [_open(file, sheet) for file in files]
    workspace = Workspace.open()
    mention_known_spellings(workspace, brand=brand, source=source)
    checked = [
        (file, table, _checked_mapping(workspace, file, table, given))
        for file, table in zip(files, tables, strict=True)
    ]
    crawl_day = crawled_on.date() if crawled_on else None
    started = [
        start_import(
            workspace, *each, brand=brand, source=source, model=model, crawled_on=crawl_day
        )
        for each in checked
    ]
    _finish_all(workspace, started)
    if given:
        for _, table, mapping in checked:
            remembering.remember_mapping(workspace, table, mapping)
    _report(workspace, started, as_json)


def _open(file: Path, sheet: str | None) -> Table:
    table = open_table(file, sheet=sheet)
    if not sheet:
        table = with_sheets_alike(file, table)
        name_unread_sheets(table.unread_sheets)
    return table


def _checked_mapping(
    workspace: Workspace, file: Path, table: Table, given: dict[str, Any]
) -> Mapping:
    before = remembering.earlier(workspace, remembering.file_key(file, table))
    mapping = remembering.as_before(remembering.propose_mapping(workspace, table, **given), before)
    findings = inspect_mapping(table, mapping)
    if findings.rating_scale_unknown:
        raise UserError(
            "The ratings in {name} (column {column}) are not 1 to 5 stars. "
            "Give the best possible rating with --rating-scale.",
            name=table.name,
            column=mapping.rating,
        )
    if findings.day_order_assumed:
        notify(
            f"{table.name}: dates are read day first. "
            "If they are not, correct it with `langnghe imports edit NUMBER --month-first`."
        )
    return mapping


def _finish_all(workspace: Workspace, started: list[Job]) -> None:
    """One file's failure does not stop the others."""
    failures = []
    for job in started:
        try:
            finish(workspace, job)
        except UserError as error:
            failures.append(error)
    resume_imports(workspace)
    Chore("Sending alerts", lambda: sending.send_new_alerts(workspace)).attempt()
    for failure in failures[:-1]:
        notify(f"Error: {failure}")
    if failures:
        raise failures[-1]
    announce_fallback(model_choice.fallback_cause(workspace))


def _report(workspace: Workspace, started: list[Job], as_json: bool) -> None:
    numbers = dict.fromkeys(job.import_id for job in started)  # A file named twice is one import.
    with workspace.db.read() as connection:
        done = [imports.get(connection, number) for number in numbers if number]
        unscored = comments.count_unscored(connection)
    if unscored:
        notify(f"{unscored:,} stored comments have no score: not Vietnamese, or unreadable.")
    total = Counter[str]()
    for found in done:
        _mention_what_was_left(workspace, found)
        total.update(figures_of(found.counts))
        if not as_json:
            show(f"{found.name}: {sentence_of(found.counts)}")
    if as_json:
        print_json(total)


def _mention_what_was_left(workspace: Workspace, found: imports.Import) -> None:
    if found.counts.rejected:
        notify(f"{found.name}: see its rejected rows with `langnghe imports rejected {found.id}`.")
    if skipped := found.counts.changes_skipped:
        notify(
            f"{found.name}: {skipped:,} changed rows were not applied, as their comments "
            "have changed since the export."
        )
    if not (found.reading.brand or found.reading.source):
        return
    with workspace.db.read() as connection:
        held = imports.holdings(connection, found.id)
    for kind, under in filed_elsewhere(workspace, found, held).items():
        typed = shlex.quote(getattr(found.reading, kind))
        notify(
            f"{found.name}: {under.total():,} reviews are already in under the {kind} "
            f"{', '.join(map(repr, under))}, and stay there. To move them: "
            f"`langnghe imports edit {found.id} --{kind} {typed}`."
        )
