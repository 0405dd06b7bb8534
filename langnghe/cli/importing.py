"""Commands that bring files in, and list, correct and undo what they brought."""

import shlex
from collections import Counter
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from langnghe.cli import options
from langnghe.cli.analyzer import announce_fallback
from langnghe.cli.console import notify, print_json, printable, progress_bars
from sentiment_core import UserError

if TYPE_CHECKING:
    from db.jobs import Job
    from db.reviews.imports import Counts, Import
    from langnghe.ingest.files import Mapping, Table
    from langnghe.workspace import Workspace

_ALWAYS_SAID = ("rows", "added", "duplicates", "empty", "rejected", "undated")

history = Typer(help="List, correct and undo imports.", no_args_is_help=True)
Number = Annotated[int, Argument(help="The import's number, from `langnghe imports list`.")]


def _reading(help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Reading the file", **settings)


def import_files(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files of reviews.")],
    brand: Annotated[str | None, Option(help="The brand of every row.")] = None,
    source: Annotated[str | None, Option(help="The shop or site of every row.")] = None,
    model: options.Model = None,
    sheet: options.Sheet = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    date_column: options.DateColumn = None,
    time_column: options.TimeColumn = None,
    rating_column: options.RatingColumn = None,
    brand_column: options.BrandColumn = None,
    product_column: options.ProductColumn = None,
    variant_column: options.VariantColumn = None,
    source_column: options.SourceColumn = None,
    reference_column: options.ReferenceColumn = None,
    id_column: options.IdColumn = None,
    author_column: options.AuthorColumn = None,
    reply_column: options.ReplyColumn = None,
    keep: Annotated[
        list[str] | None,
        _reading("A column to keep, such as the app's version; may be repeated.", metavar="COLUMN"),
    ] = None,
    day_first: Annotated[
        bool | None, _reading("How to read 03/04/2025.", "--day-first/--month-first")
    ] = None,
    rating_scale: Annotated[
        int | None, _reading("The best rating, if not 5.", min=2, max=1000)
    ] = None,
    crawled_on: Annotated[
        datetime | None,
        _reading("The day that '2 tuần trước' counts back from.", formats=options.DATE_FORMATS),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Store and score the reviews in each FILE. Only what is new is added."""
    from langnghe.ingest import importing, remembering
    from langnghe.ingest.files import open_table, with_sheets_alike
    from langnghe.workspace import Workspace

    given = options.given(
        text=text_column,
        title=title_column,
        date=date_column,
        time=time_column,
        rating=rating_column,
        brand=brand_column,
        product=product_column,
        variant=variant_column,
        source=source_column,
        reference=reference_column,
        review_id=id_column,
        author=author_column,
        reply=reply_column,
        details=tuple(keep) if keep else None,
        day_first=day_first,
        rating_scale=rating_scale,
    )
    # Every file is checked before any is stored.
    tables = [open_table(file, sheet=sheet) for file in files]
    if not sheet:
        tables = list(map(with_sheets_alike, files, tables))
        for table in tables:
            options.name_unread_sheets(table)
    workspace = Workspace.open()
    _mention_known_spellings(workspace, brand=brand, source=source)
    mappings = [
        _checked_mapping(workspace, *each, given) for each in zip(files, tables, strict=True)
    ]
    crawl_day = crawled_on.date() if crawled_on else None
    started = [
        importing.start_import(
            workspace, *each, brand=brand, source=source, model=model, crawled_on=crawl_day
        )
        for each in zip(files, tables, mappings, strict=True)
    ]
    _finish(workspace, started)
    for table, mapping in zip(tables, mappings, strict=True) if given else ():
        remembering.remember_mapping(workspace, table, mapping)
    _report(workspace, started, as_json)


def _checked_mapping(
    workspace: "Workspace", file: Path, table: "Table", given: dict[str, Any]
) -> "Mapping":
    from langnghe.ingest import remembering
    from langnghe.ingest.files import inspect_mapping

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


def _finish(workspace: "Workspace", started: "list[Job]") -> None:
    """One file's failure does not stop the others."""
    from langnghe.cli.opening import resume_imports
    from langnghe.jobs.chores import Chore
    from langnghe.jobs.runner import Runner
    from langnghe.models import model_choice
    from langnghe.pipeline import sending

    failures = []
    with progress_bars() as progress, Runner(workspace, progress) as runner:
        for job in started:
            try:
                runner.finish(job.id)
            except UserError as error:
                failures.append(error)
    resume_imports(workspace)
    Chore("Sending alerts", lambda: sending.send_new_alerts(workspace)).attempt()
    if failures:
        raise failures[0]
    announce_fallback(model_choice.fallback_cause(workspace))


def _report(workspace: "Workspace", started: "list[Job]", as_json: bool) -> None:
    from db.reviews import comments, imports

    with workspace.db.read() as connection:
        done = [imports.get(connection, id) for id in {job.import_id: 0 for job in started} if id]
        unscored = comments.count_unscored(connection)
    if unscored:
        notify(f"{unscored:,} stored comments have no score: not Vietnamese, or unreadable.")
    total = Counter[str]()
    for found in done:
        _mention_what_was_left(workspace, found)
        total.update(_figures(found.counts))
        if not as_json:
            print(f"{printable(found.name)}: {_sentence(found.counts)}")
    if as_json:
        print_json(total)


def _mention_known_spellings(workspace: "Workspace", **typed: str | None) -> None:
    from langnghe.ingest.renaming import known_spelling

    for kind, name in typed.items():
        if known := known_spelling(workspace, kind, name or ""):
            notify(
                f"You already have the {kind} {known!r}. If {name!r} is the same, correct it: "
                f"`langnghe imports edit NUMBER --{kind} {shlex.quote(known)}`."
            )


def _mention_what_was_left(workspace: "Workspace", found: "Import") -> None:
    from db.reviews import imports
    from langnghe.ingest.correcting import filed_elsewhere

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


def _figures(counts: "Counts") -> dict[str, int]:
    return {"rows": counts.rows} | asdict(counts)


def _sentence(counts: "Counts") -> str:
    said = {name: n for name, n in _figures(counts).items() if n or name in _ALWAYS_SAID}
    return ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in said.items())


@history.command("list")
def list_imports(as_json: options.AsJson = False) -> None:
    """Show every import, newest first."""
    from db.reviews import imports
    from langnghe.workspace import Workspace

    listed: list[dict[str, object]] = []
    with Workspace.open().db.read() as connection:
        for each in imports.history(connection):
            held = imports.holdings(connection, each.id)
            brands = list(dict.fromkeys(part.brand for part in held if part.brand))
            sources = list(dict.fromkeys(part.source for part in held if part.source))
            count = sum(part.comments for part in held)
            now = {"brands": brands, "sources": sources, "comments": count}
            listed.append({"number": each.id, "name": each.name} | now | _figures(each.counts))
            if not as_json:
                holding = ", ".join([*brands, *sources, f"{count:,} comments now"])
                name = each.name or "typed in"
                print(printable(f"{each.id:>4}  {name} ({holding}): {_sentence(each.counts)}"))
    if as_json:
        print_json(listed)


@history.command()
def edit(
    number: Number,
    brand: Annotated[str | None, Option(help='Its brand; "" for the file\'s own.')] = None,
    source: Annotated[str | None, Option(help='Its shop or site; "" for the file\'s own.')] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2025.")
    ] = None,
    rating_scale: Annotated[int | None, Option(help="The best rating.", min=2, max=1000)] = None,
) -> None:
    """Correct an import in place. Statuses, notes and corrections are kept."""
    from langnghe.cli.opening import resume_imports
    from langnghe.ingest.correcting import edit_import
    from langnghe.workspace import Workspace

    given = options.given(
        brand=brand, source=source, day_first=day_first, rating_scale=rating_scale
    )
    if not given:
        raise UserError("Give --brand, --source, --day-first, --month-first or --rating-scale.")
    workspace = Workspace.open()
    resume_imports(workspace)
    _mention_known_spellings(workspace, brand=brand, source=source)
    edit_import(workspace, number, **given)
    notify(f"Import {number} is corrected.")


@history.command()
def rejected(number: Number) -> None:
    """Show the line and the reason of each row that an import rejected."""
    from db.reviews import imports
    from langnghe.workspace import Workspace

    with Workspace.open().db.read() as connection:
        for line, reason in imports.rejections(connection, imports.get(connection, number).id):
            print(f"line {line}: {reason}")


@history.command()
def undo(number: Number) -> None:
    """Remove an import's comments, but for those that another import also brought."""
    from langnghe.ingest.importing import undo_import
    from langnghe.workspace import Workspace

    undo_import(Workspace.open(), number)
    notify(f"Import {number} is undone.")
